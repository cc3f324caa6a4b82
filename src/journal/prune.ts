import { rmSync, statSync } from 'node:fs';
import { everSeen, fileNameOf, sessionFiles } from './files.ts';
import { indexFile, listSessions } from './sessions.ts';

interface Pruned {
  /** File names. */
  readonly sessions: string[];
  readonly bytes: number;
}

/** Deletes each session whose last record is older than a time, with all that was derived from it. */
export async function prune(state: string, before: number, dryRun = false): Promise<Pruned> {
  const ends = new Map((await listSessions(state)).map(({ id, ended }) => [fileNameOf(id), ended]));
  const sessions: string[] = [];
  let bytes = 0;
  for (const name of everSeen(state)) {
    const files = Object.values(sessionFiles(state, name));
    const stats = files.flatMap((file) => statSync(file, { throwIfNoEntry: false }) ?? []);
    if ((ends.get(name) ?? stats[0]?.mtimeMs ?? 0) >= before) continue;
    sessions.push(name);
    bytes += stats.reduce((sum, { size }) => sum + size, 0);
    if (!dryRun) for (const file of [...files, indexFile(state)]) rmSync(file, { force: true });
  }
  return { sessions, bytes };
}
