import { readdirSync, rmSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { statOf } from '../core/file-cache.ts';
import { sha256 } from '../core/hash.ts';
import type { Locations } from '../core/locations.ts';
import { readStored, writeStored } from '../core/stored.ts';
import { testRunSchema } from './lifecycle.ts';
import { OUTPUT_LIMIT } from './output.ts';

/** A call that the user refused never ends, so its note is dropped after this long. */
const ABANDONED_MS = 24 * 3_600_000;

const runningSchema = z.object({
  version: z.literal(1),
  run: testRunSchema,
  /** Redacted. */
  command: z.string(),
  agent: z.object({ id: z.string().optional(), type: z.string().optional() }),
  startedAt: z.number(),
});

/** A test run that has started. It waits on disk, since another process may be the one to see it end. */
export type Running = Omit<z.infer<typeof runningSchema>, 'version'>;

const folderOf = ({ state }: Locations) => join(state, 'tests', 'running');
const fileOf = (locations: Locations, call: string) => join(folderOf(locations), `${sha256(call)}.json`);

export function keepRunning(locations: Locations, call: string, running: Running): void {
  writeStored(fileOf(locations, call), { version: 1, ...running });
}

/** Drops the notes of runs that never ended. */
export function dropAbandoned(locations: Locations): void {
  const folder = folderOf(locations);
  for (const name of statOf(folder) ? readdirSync(folder) : []) {
    const file = join(folder, name);
    if (Date.now() - Number(statOf(file)?.mtimeMs) > ABANDONED_MS) rmSync(file, { force: true });
  }
}

/** The run that a call started. It is handed out once. */
export function takeRunning(locations: Locations, call: string): Running | undefined {
  const file = fileOf(locations, call);
  const running = statOf(file) && readStored(file, runningSchema);
  if (running) rmSync(file, { force: true });
  return running;
}

/** The end of the file in which the client kept a background command's output. A character takes up to four bytes. */
export async function backgroundOutput(file: string | undefined): Promise<string> {
  const stats = file === undefined ? undefined : statOf(file);
  if (!file || !stats?.isFile()) return '';
  const size = Number(stats.size);
  const handle = await open(file);
  try {
    const length = Math.min(size, 4 * OUTPUT_LIMIT);
    const { buffer, bytesRead } = await handle.read(Buffer.alloc(length), 0, length, size - length);
    return buffer.toString('utf8', 0, bytesRead);
  } finally {
    await handle.close();
  }
}
