import { mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type * as z from 'zod';

/** One of hookgate's own JSON files, or nothing if it is missing, damaged or in a format that this release lacks. */
export function readStored<T>(file: string, schema: z.ZodType<T>): T | undefined {
  try {
    return parseStored(readFileSync(file, 'utf8'), schema);
  } catch {
    return undefined;
  }
}

/** One line of JSON as a value of its schema, or nothing if it is torn or of another kind. */
export function parseStored<T>(json: string, schema: z.ZodType<T>): T | undefined {
  try {
    return schema.safeParse(JSON.parse(json)).data;
  } catch {
    return undefined;
  }
}

/** Replaces one of hookgate's own JSON files in one step. Only the user can read it. */
export function writeStored<T extends { readonly version: number }>(file: string, data: T): void {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileAtomic.sync(file, JSON.stringify(data), { mode: 0o600, fsync: false });
}
