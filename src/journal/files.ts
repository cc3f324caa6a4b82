import { mkdirSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '../core/hash.ts';

/** A session's id as a file name. An id that is not plain gets a hash, so that no two share a file. */
export function fileNameOf(session: string): string {
  if (/^\w[\w-]{0,99}$/.test(session)) return session;
  const digest = sha256(session).slice(0, 16);
  return `${session.slice(0, 40).replace(/\W/g, '_')}~${digest}`;
}

/** All that is stored about the session with this file name. */
export function sessionFiles(state: string, name: string) {
  return {
    journal: `${state}/journal/${name}.jsonl`,
    head: `${state}/journal/${name}.head`,
    summary: `${state}/summaries/${name}.json`,
    tally: `${state}/tallies/${name}.json`,
    cursor: `${state}/exported/${name}.json`,
  };
}

/** Where a session's summary is written. */
export function summaryPath(state: string, session: string): string {
  return sessionFiles(state, fileNameOf(session)).summary;
}

/** The file names of the recorded sessions. With `.head`, of those that have a head. */
export function sessionNames(state: string, extension = '.jsonl'): string[] {
  return filesIn(join(state, 'journal'), extension).map((file) => file.slice(0, -extension.length));
}

/** The file names of the sessions of which a journal or a head is left. */
export function everSeen(state: string): string[] {
  return [...new Set([...sessionNames(state), ...sessionNames(state, '.head')])];
}

/** The names in a folder that end in a certain way. A folder that is not there has none. */
export function filesIn(folder: string, extension: string): string[] {
  return ifPresent(() => readdirSync(folder))?.filter((name) => name.endsWith(extension)) ?? [];
}

/** The result of reading something, or nothing if it does not exist. Other errors are thrown. */
function ifPresent<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw error;
  }
}

/** A file that is not there has no bytes. */
export function sizeOf(file: string): number {
  return statSync(file, { throwIfNoEntry: false })?.size ?? 0;
}

export function makeFolder(folder: string): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
}
