import { randomBytes } from 'node:crypto';
import { mkdir, readdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { readStored, writeStored } from '../../core/stored.ts';

const KEPT_MS = 14 * 86_400_000;
const MOST_KEPT = 500;
const MOST_BYTES_KEPT = 2 ** 30;
/** A snapshot that is still not whole after this long was cut off by a crash. */
const ABANDONED_MS = 3_600_000;

/** Stays inside the checkout. Like every name here, it has one character for each byte. */
const name = z.string().refine((text) => !text.split('/').some((part) => part === '' || part === '..'));

/** `atStake` marks what the command was seen to threaten, as against other work that was lying around. */
const entry = z.intersection(
  z.object({ name, atStake: z.boolean() }),
  z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('file'), mode: z.int(), size: z.int() }),
    z.object({ kind: z.literal('folder'), mode: z.int() }),
    z.object({ kind: z.literal('link'), target: z.string() }),
    z.object({ kind: z.literal('absent') }),
  ]),
);

const manifest = z.object({
  version: z.literal(1),
  root: z.string(),
  /** The repository's common folder, which tells whose a worktree was after it is gone. */
  repository: z.string().optional(),
  agent: z.string(),
  command: z.string(),
  head: z.string().optional(),
  /** A file's bytes are beside the manifest, named by its place in this list. */
  entries: z.array(entry),
  /** The index entries that differed from HEAD. A blob's bytes are beside the manifest, named by its id. */
  staged: z.array(z.object({ name, mode: z.string().regex(/^\d{6}$/), blob: z.string().regex(/^[0-9a-f]+$/) })),
  /** The stashes that the command may drop, newest first. Their content stays in the repository. */
  stashes: z.array(z.object({ id: z.string().regex(/^[0-9a-f]+$/), message: z.string() })),
  /** What was at stake and did not fit. */
  leftOut: z.array(z.string()),
});

export type Entry = z.infer<typeof entry>;
export type Manifest = z.infer<typeof manifest>;

/** What a snapshot's folder tells by its name alone, so that expiry opens no file. */
interface Shelved {
  readonly id: string;
  readonly time: number;
  /** Missing until the snapshot is whole. */
  readonly bytes?: number;
  readonly folder: string;
}

export type Snapshot = Manifest & Shelved;

/** Makes a folder for `fill` to copy into. The snapshot is listed only once all of it is there. */
export async function shelve(
  state: string,
  fill: (folder: string) => Promise<{ manifest: Manifest; bytes: number }>,
): Promise<Snapshot> {
  const [time, id] = [Date.now(), randomBytes(4).toString('hex')];
  const draft = join(state, 'snapshots', `${time}-${id}`);
  await mkdir(draft, { recursive: true, mode: 0o700 });
  try {
    const { manifest: written, bytes } = await fill(draft);
    writeStored(join(draft, 'manifest.json'), written);
    const folder = `${draft}-${bytes}`;
    await rename(draft, folder);
    return { ...written, id, time, bytes, folder };
  } catch (error) {
    await rm(draft, { recursive: true, force: true });
    throw error;
  }
}

/** Newest first. */
export async function listSnapshots(state: string): Promise<Snapshot[]> {
  return (await shelf(state)).flatMap((shelved) => {
    const stored = shelved.bytes !== undefined && readStored(join(shelved.folder, 'manifest.json'), manifest);
    return stored ? [{ ...stored, ...shelved }] : [];
  });
}

/** Deletes the snapshots that are too old, and the oldest ones where there are too many or they take too much room. */
export async function expireSnapshots(state: string, now = Date.now()): Promise<void> {
  let total = 0;
  for (const [rank, { time, bytes, folder }] of (await shelf(state)).entries()) {
    total += bytes ?? 0;
    const isDue =
      now - time > (bytes === undefined ? ABANDONED_MS : KEPT_MS) || rank >= MOST_KEPT || total > MOST_BYTES_KEPT;
    if (isDue) await rm(folder, { recursive: true, force: true });
  }
}

async function shelf(state: string): Promise<Shelved[]> {
  const names = await readdir(join(state, 'snapshots')).catch(() => []);
  return names
    .flatMap((each) => {
      const [, time, id, bytes] = /^(\d+)-([0-9a-f]+)(?:-(\d+))?$/.exec(each) ?? [];
      const folder = join(state, 'snapshots', each);
      return id ? [{ id, time: Number(time), bytes: bytes ? Number(bytes) : undefined, folder }] : [];
    })
    .sort((a, b) => b.time - a.time);
}
