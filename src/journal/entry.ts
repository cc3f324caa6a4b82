import { excerpt } from './excerpt.ts';
import type { CommonField, JournalRecord } from './record.ts';

type Without<Union, Key extends PropertyKey> = Union extends unknown ? Omit<Union, Key> : never;

/** What other parts hand to the journal, which adds the time, the agent and the chain, and redacts. */
export type Entry = Without<JournalRecord, CommonField>;

/** Whose record it is. */
export type Origin = Pick<JournalRecord, 'session' | 'project' | 'agent' | 'transcript'>;

/** A record that is safe to store and has no place in a chain yet. */
export type Draft = Without<JournalRecord, 'version' | 'seq' | 'prev'>;

/** Where records go. */
export interface Journal {
  /** Stores a record before it returns. It never throws. */
  append(origin: Origin, entry: Entry): void;
  /** Why the latest record could not be stored, if it could not. */
  readonly failure: string | undefined;
  close(): void;
}

/** Fields that hold hookgate's own words or an id, and no text of the user's. */
const VERBATIM = new Set(['type', 'callId', 'tool', 'decision', 'layer', 'status']);
const MAX_ITEMS = 100;

export function draft(origin: Origin, entry: Entry): Draft {
  const { type, callId }: { type: string; callId?: string } = entry;
  // The type and the call's id stand side by side, so that a byte search finds a call's records.
  return Object.assign({ time: Date.now(), type, callId }, storable(entry), origin) as Draft;
}

function storable(value: unknown): unknown {
  if (typeof value === 'string') return excerpt(value);
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.slice(0, MAX_ITEMS).map(storable);
  const copy: Record<string, unknown> = {};
  for (const [key, field] of Object.entries(value)) copy[key] = VERBATIM.has(key) ? field : storable(field);
  return copy;
}
