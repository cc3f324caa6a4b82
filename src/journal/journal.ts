import { readFileSync, renameSync, rmSync } from 'node:fs';
import { LRUCache } from 'lru-cache';
import { causeOf } from '../core/problem.ts';
import { Chain } from './chain.ts';
import { type Draft, draft, type Entry, type Journal, type Origin } from './entry.ts';
import { fileNameOf } from './files.ts';
import { Lock } from './lock.ts';
import { parseRecord } from './record.ts';
import { drop, spooled } from './spool.ts';

const OPEN_SESSIONS = 32;
/** Every append takes the spool in first, so a record's twin lies at most one burst of calls back. */
const TWIN_SEARCH_BYTES = 2 << 20;
const ONCE_PER_CALL = new Set<Draft['type']>(['call', 'call-ended', 'task-ended', 'tests']);

/** What one intake knows: the end of each journal as it found it, and what it has added since. */
interface Batch {
  readonly tails: Map<string, Buffer>;
  readonly seen: Set<string>;
}

/** The daemon's journal, which appends to the sessions' chains. It touches no file before the first record. */
export function openJournal(state: string): Writer {
  return new Writer(state);
}

class Writer implements Journal {
  failure: string | undefined;
  readonly #state: string;
  readonly #lock: Lock;
  readonly #chains = new LRUCache<string, Chain>({ max: OPEN_SESSIONS, dispose: (chain) => chain.close() });
  /** What the fallback answered while this process was too slow, and which may yet arrive here as well. */
  readonly #answered = new LRUCache<string, true>({ max: 1000 });

  constructor(state: string) {
    this.#state = state;
    this.#lock = new Lock(state);
  }

  append(origin: Origin, entry: Entry): void {
    try {
      const record = draft(origin, entry);
      if (!this.takeIn()) drop(this.#state, record);
      else if (!this.#answered.delete(record.session + callMark(record))) this.#chainOf(record).append(record);
      this.failure = undefined;
    } catch (error) {
      this.failure = causeOf(error);
    }
  }

  /**
   * Moves the spool into the journals, each record once. False if another process is writing. A record that cannot be
   * moved stays where it is, and holds up no other.
   */
  takeIn(): boolean {
    if (!this.#lock.take()) return false;
    const batch: Batch = { tails: new Map(), seen: new Set() };
    for (const file of spooled(this.#state)) {
      this.#lock.take();
      try {
        this.#move(file, batch);
      } catch (error) {
        this.failure = causeOf(error);
      }
    }
    return true;
  }

  close(): void {
    this.#chains.clear();
    this.#lock.release();
  }

  #move(file: string, { tails, seen }: Batch): void {
    const text = readFileSync(file, 'utf8');
    if (!parseRecord(text)) {
      renameSync(file, `${file}.unreadable`);
      return;
    }
    // The schema would reorder the fields, and drop those of a later release.
    const { version: _version, seq: _seq, prev: _prev, ...fields } = JSON.parse(text);
    const record: Draft = fields;
    const chain = this.#chainOf(record);
    const tail = tails.get(record.session) ?? chain.tail(TWIN_SEARCH_BYTES);
    tails.set(record.session, tail);
    const mark = callMark(record) ?? `"spool":"${record.spool}"`;
    const key = record.session + mark;
    if (!seen.has(key) && !hasWholeLine(tail, mark)) {
      chain.append(record);
      this.#answered.set(key, true);
    }
    seen.add(key);
    rmSync(file, { force: true });
  }

  #chainOf({ session }: Draft): Chain {
    const open = this.#chains.get(session);
    if (open && !open.gone) return open;
    const chain = new Chain(this.#state, fileNameOf(session));
    this.#chains.set(session, chain);
    return chain;
  }
}

/** The bytes that a record shares with any other record of the same event of the same call. */
function callMark(record: Draft): string | undefined {
  if (!ONCE_PER_CALL.has(record.type) || !('callId' in record) || !record.callId) return undefined;
  return `"type":"${record.type}","callId":${JSON.stringify(record.callId)}`;
}

function hasWholeLine(tail: Buffer, mark: string): boolean {
  const at = tail.lastIndexOf(mark);
  if (at < 0) return false;
  const end = tail.indexOf('\n', at);
  return !!parseRecord(tail.toString('utf8', tail.lastIndexOf('\n', at) + 1, end < 0 ? tail.length : end));
}
