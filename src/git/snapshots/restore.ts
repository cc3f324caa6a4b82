import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { chmod, mkdir, rm, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { someOf } from '../../core/lists.ts';
import type { Site } from '../../core/locations.ts';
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

/** Puts the chosen entries of a snapshot back. Nothing is touched unless all that it would replace has been saved. */
export async function restoreSnapshot(
  snapshot: Snapshot,
  isChosen: (entry: Entry) => boolean,
  site: Site,
): Promise<Restored> {
  const { root, entries, folder } = snapshot;
  const copyOf = new Map(entries.map((entry, at) => [entry, join(folder, String(at))]));
  const chosen = entries.filter(
    (entry) => isChosen(entry) && (entry.kind !== 'file' || existsSync(copyOf.get(entry) ?? '')),
  );
  await mkdir(root, { recursive: true });
  const { steps, replaced } = await plan(snapshot, chosen);

  const command = `hookgate undo ${snapshot.id}`;
  const saved = await takeSnapshot(
    { root, agent: 'user', command, changes: [], everything: [], exactly: replaced },
    site,
  );
  if (saved?.leftOut.length)
    throw new Error(`Nothing was restored, since what is there now could not be saved: ${someOf(saved.leftOut)}.`);
  for (const entry of steps) await put(root, entry, copyOf.get(entry) ?? '');
  for (const entry of steps.toReversed())
    if (entry.kind === 'folder') await chmod(onDisk(root, entry.name), entry.mode);

  const files = steps.filter(({ kind }) => kind !== 'folder').map(({ name }) => readable(name));
  const repository = await openRepository(root, site.env);
  if (repository?.root !== root) return { files, stashes: 0, saved: saved?.id };
  await restoreIndex(repository, snapshot, new Set(chosen.map(({ name }) => name)));
  const isMoved = snapshot.head !== undefined && snapshot.head !== (await commitOf(repository, 'HEAD'));
  return {
    files,
    stashes: await restoreStashes(repository, snapshot),
    saved: saved?.id,
    formerHead: isMoved ? snapshot.head : undefined,
  };
}

/** The entries to put in place, each folder before what is in it, and the names whose present content that replaces. */
async function plan({ root, entries }: Snapshot, chosen: readonly Entry[]) {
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
    const now = isReachable ? (await entryAt(root, entry.name, true))?.kind : 'absent';
    if (now === entry.kind && (now === 'folder' || now === 'absent')) continue;
    steps.push(entry);
    if (isReachable) replaced.push(entry.name);
  }
  return { steps, replaced };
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

async function restoreIndex(
  repository: Repository,
  { staged, folder }: Snapshot,
  names: ReadonlySet<RawName>,
): Promise<void> {
  const chosen = staged.filter(({ name }) => names.has(name));
  if (chosen.length === 0) return;
  const copies = chosen.filter(hasBlob).map(({ blob }) => `${join(folder, blob)}\n`);
  await repository.bytes(['hash-object', '-w', '--no-filters', '--stdin-paths'], copies.join(''));
  const lines = chosen.map(({ name, mode, blob }) => `${mode} ${blob}\t${name}\0`);
  await repository.bytes(['update-index', '-z', '--index-info'], Buffer.from(lines.join(''), 'latin1'));
}

async function restoreStashes(repository: Repository, { stashes }: Snapshot): Promise<number> {
  const present = new Set((await stashesOf(repository)).map(({ id }) => id));
  const dropped = stashes.filter(({ id }) => !present.has(id));
  for (const { id, message } of dropped.toReversed()) {
    if (!(await commitOf(repository, id))) throw new Error(`git has since deleted the stash "${message}".`);
    await repository.bytes(['stash', 'store', '--quiet', `--message=${message}`, id]);
  }
  return dropped.length;
}
