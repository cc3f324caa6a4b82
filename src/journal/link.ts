import * as z from 'zod';
import { sha256 } from '../core/hash.ts';

/** The end of a chain: the last record's number and hash, and the journal's size in bytes after it. */
export const headSchema = z.object({ version: z.literal(1), seq: z.number(), hash: z.string(), size: z.number() });
export type Head = z.infer<typeof headSchema>;

export const EMPTY_HEAD: Head = { version: 1, seq: 0, hash: '', size: 0 };

/** What chains a record of any type to the one before. */
export const linkSchema = z.object({ seq: z.number(), prev: z.string() });

/** The first 128 bits of the SHA-256 of a line without its line break. */
export function hashOf(line: string | Buffer): string {
  return sha256(line).slice(0, 32);
}
