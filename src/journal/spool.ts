import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { causeOf } from '../core/problem.ts';
import { writeStored } from '../core/stored.ts';
import { type Draft, draft, type Journal } from './entry.ts';
import { filesIn } from './files.ts';

/** The session of what the user does in their own terminal. */
export const TERMINAL_SESSION = 'terminal';

let dropped = 0;

/** Leaves a record in a file of its own, for the journal's writer to take in. Names sort by time. */
export function drop(state: string, record: Draft): void {
  const spool = `${record.time}-${process.pid}-${String(dropped++).padStart(6, '0')}`;
  writeStored(join(state, 'spool', `${spool}.json`), { version: 1, seq: 0, ...record, spool, prev: '' });
}

/** The files that wait in the spool, oldest first. */
export function spooled(state: string): string[] {
  const folder = join(state, 'spool');
  const names = existsSync(folder) ? filesIn(folder, '.json') : [];
  return names.sort().map((name) => join(folder, name));
}

/** The journal of a process that is not the daemon. */
export function openSpool(state: string): Journal {
  const spool = {
    failure: undefined as string | undefined,
    append(...record: Parameters<Journal['append']>) {
      try {
        drop(state, draft(...record));
        spool.failure = undefined;
      } catch (error) {
        spool.failure = causeOf(error);
      }
    },
    close() {},
  };
  return spool;
}
