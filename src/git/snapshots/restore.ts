import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { chmod, mkdir, readFile, rm, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { someOf } from '../../core/lists.ts';
import type { Site } from '../../core/locations.ts';
import { causeOf } from '../../core/problem.ts';
import { commitOf } from '../refs.ts';
import { openRepository, type Repository } from '../run.ts';
import { onDisk, type RawName, readable } from '../status.ts';
import { entryAt, foldersOf } from './gather.ts';
import type { Entry, Snapshot } from './store.ts';
import { hasBlob, stashesOf, takeSnapshot } from './take.ts';

export interface Restored {
  /** From the snapshot's root. */
  readonly files: readonly string[];
  readonly stashes: number;
  /** The snapshot of what was there before. */
  readonly saved?: string;
  /** The commit that was checked out then, if another is now. */
  readonly formerHead?: string;
}

/** What to take from a snapshot. */
interface Choice {
  isChosen(entry: Entry): boolean;
  readonly stashes: boolean;
}

/** Puts the chosen part of a snapshot back. Nothing is touched unless all that it would replace has been saved. */
export async function restoreSnapshot(snapshot: Snapshot, choice: Choice, site: Site): Promise<Restored> {
  const { root, entries, folder } = snapshot;
  const copies = new Map(entries.map((entry, at) => [entry, join(folder, String(at))]));
  const copyOf = (entry: Entry) => copies.get(entry) ?? '';
  const chosen = entries.filter(
    (entry) => choice.isChosen(entry) && (entry.kind !== 'file' || existsSync(copyOf(entry))),
  );
  const names = new Set(chosen.map(({ name }) => name));
  const staged = snapshot.staged.filter(({ name }) => names.has(name));
  await mkdir(root, { recursive: true });
  const { steps, replaced } = await plan(snapshot, chosen, copyOf);

  const threat = { root, agent: 'user', command: `hookgate undo ${snapshot.id}`, changes: [], everything: [] };
  const saved =
    steps.length + staged.length > 0 ? await takeSnapshot({ ...threat, exactly: replaced }, site) : undefined;
  if (saved?.leftOut.length)
    throw new Error(`nothing was restored, since what is there now could not be saved: ${someOf(saved.leftOut)}.`);
  try {
    for (const entry of steps) await put(root, entry, copyOf(entry));
    for (const entry of steps.toReversed())
      if (entry.kind === 'folder') await chmod(onDisk(root, entry.name), entry.mode);

    const files = steps.filter(({ kind }) => kind !== 'folder').map(({ name }) => readable(name));
    const repository = await openRepository(root, site.env);
    if (repository?.root !== root) return { files, stashes: 0, saved: saved?.id };
    await restoreIndex(repository, staged, folder);
    const isMoved = snapshot.head !== undefined && snapshot.head !== (await commitOf(repository, 'HEAD'));
    return {
      files,
      stashes: choice.stashes ? await restoreStashes(repository, snapshot) : 0,
      saved: saved?.id,
      formerHead: isMoved ? snapshot.head : undefined,
    };
  } catch (error) {
    const wayBack = saved ? `\n\`hookgate undo ${saved.id}\` brings back what was there before.` : '';
    throw new Error(`not all was restored: ${causeOf(error)}${wayBack}`);
  }
}

/** The entries to put in place, each folder before what is in it, and the names whose present content that replaces. */
async function plan({ root, entries, staged }: Snapshot, chosen: readonly Entry[], copyOf: (entry: Entry) => string) {
  const stagedNames = new Set(staged.map(({ name }) => name));
  const kinds = new Map(entries.map(({ name, kind }) => [name, kind]));
  // Git still lists the files of a folder that has become a file or a link.
  const isInFolders = ({ name, kind }: Entry) =>
    foldersOf(name).every((folder) => kinds.get(folder) === 'folder' || (kind === 'absent' && !kinds.has(folder)));
  const wanted = new Set(
    chosen.filter(isInFolders).flatMap(({ name, kind }) => [name, ...(kind === 'absent' ? [] : foldersOf(name))]),
  );
  const steps: Entry[] = [];
  const replaced: RawName[] = [];
  for (const entry of entries.filter(({ name }) => wanted.has(name))) {
    const isReachable = await leadsThroughFolders(root, entry.name);
    const now = isReachable ? await entryAt(root, entry.name, true) : { ...entry, kind: 'absent' as const };
    // A file whose place in the index changes is replaced even if it is the same, so that both are saved.
    const isDue = stagedNames.has(entry.name) && (entry.kind === 'file' || entry.kind === 'link');
    if (now && !isDue && (await isSame(root, now, entry, copyOf(entry)))) continue;
    steps.push(entry);
    if (isReachable) replaced.push(entry.name);
  }
  return { steps, replaced };
}

async function isSame(root: string, now: Entry, entry: Entry, copy: string): Promise<boolean> {
  if (now.kind === 'link' && entry.kind === 'link') return now.target === entry.target;
  if (now.kind !== 'file' || entry.kind !== 'file') return now.kind === entry.kind;
  if (now.mode !== entry.mode || now.size !== entry.size) return false;
  const present = await readFile(onDisk(root, now.name)).catch(() => undefined);
  return !!present?.equals(await readFile(copy));
}

/** A link that has taken a folder's place must not be followed: what it leads to was never part of the snapshot. */
async function leadsThroughFolders(root: string, name: RawName): Promise<boolean> {
  for (const folder of foldersOf(name)) {
    if ((await entryAt(root, folder, false))?.kind !== 'folder') return false;
  }
  return true;
}

async function put(root: string, entry: Entry, copy: string): Promise<void> {
  const path = onDisk(root, entry.name);
  await rm(path, { recursive: true, force: true });
  if (entry.kind === 'folder') await mkdir(path, { mode: 0o700 });
  else if (entry.kind === 'link') await symlink(Buffer.from(entry.target, 'latin1'), path);
  else if (entry.kind === 'file') {
    await pipeline(createReadStream(copy), createWriteStream(path, { flags: 'wx', mode: 0o600 }));
    await chmod(path, entry.mode);
  }
}

async function restoreIndex(repository: Repository, chosen: Snapshot['staged'], folder: string): Promise<void> {
  if (chosen.length === 0) return;
  const copies = chosen.filter(hasBlob).map(({ blob }) => `${join(folder, blob)}\n`);
  await repository.bytes(['hash-object', '-w', '--no-filters', '--stdin-paths'], copies.join(''));
  const lines = chosen.map(({ name, mode, blob }) => `${mode} ${blob}\t${name}\0`);
  await repository.bytes(['update-index', '-z', '--index-info'], Buffer.from(lines.join(''), 'latin1'));
}

async function restoreStashes(repository: Repository, { stashes }: Snapshot): Promise<number> {
  const present = new Set((await stashesOf(repository)).map(({ id }) => id));
  const dropped = stashes.filter(({ id }) => !present.has(id));
  const gone: string[] = [];
  for (const { id, message } of dropped.toReversed()) {
    if (await commitOf(repository, id))
      await repository.bytes(['stash', 'store', '--quiet', `--message=${message}`, id]);
    else gone.push(`"${message}"`);
  }
  if (gone.length > 0) throw new Error(`git has since deleted the stash ${someOf(gone)}. All else is back.`);
  return dropped.length;
}
