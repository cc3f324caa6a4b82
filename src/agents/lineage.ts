import { rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import * as z from 'zod';
import { agentMeta, agentTranscript } from '../claude/transcript-files.ts';
import type { Agent } from '../core/call.ts';
import { statOf } from '../core/file-cache.ts';
import { sha256 } from '../core/hash.ts';
import type { Locations } from '../core/locations.ts';
import { readStored, writeStored } from '../core/stored.ts';

/** Where a session's agents are on record: beside the client's transcript, and in hookgate's own notes. */
export interface Records {
  readonly locations: Locations;
  /** The session's transcript. */
  readonly transcript?: string;
}

interface Lineage {
  /** 0 for the main agent, 1 for its subagents. */
  readonly depth: number;
  /** The subagents above this one, nearest first. */
  readonly ancestors: readonly Agent[];
}

const note = z.object({ version: z.literal(1), id: z.string(), type: z.string().optional() });

/** A transcript keeps its name for the whole session, though it moves when the session enters a worktree. */
function notesFolder({ locations, transcript = '' }: Records): string {
  return join(locations.state, 'parents', sha256(basename(transcript)).slice(0, 32));
}

function noteFile(id: string, records: Records): string {
  return join(notesFolder(records), `${sha256(id).slice(0, 32)}.json`);
}

/** Notes who started a subagent. No payload says so, and the client's own record may be late or missing. */
export function noteParent(id: string, parent: Agent, records: Records): void {
  const file = noteFile(id, records);
  if (parent.id) writeStored(file, { version: 1, ...parent });
  else rmSync(file, { force: true });
}

export function forgetParents(records: Records): void {
  rmSync(notesFolder(records), { recursive: true, force: true });
}

/** An agent's place among the others. A subagent that is on no record counts as the main agent's. */
export function lineageOf({ id }: Agent, records: Records): Lineage {
  if (!id) return { depth: 0, ancestors: [] };
  const ancestors: Agent[] = [];
  const own = placeOf(id, records);
  for (let { parent } = own; parent?.id; { parent } = placeOf(parent.id, records)) {
    if (ancestors.some((seen) => seen.id === parent?.id)) break;
    ancestors.push(parent);
  }
  return { depth: own.depth ?? ancestors.length + 1, ancestors };
}

function placeOf(id: string, records: Records): { depth?: number; parent?: Agent } {
  const { transcript } = records;
  const metaOf = (agentId: string) => (transcript ? agentMeta(agentTranscript(transcript, agentId)) : undefined);
  const { depth, parent } = metaOf(id) ?? {};
  if (parent) return { depth, parent: { id: parent, type: metaOf(parent)?.type } };
  const file = depth === 1 ? undefined : noteFile(id, records);
  return { depth, parent: file && statOf(file) ? readStored(file, note) : undefined };
}
