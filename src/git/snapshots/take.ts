import { constants } from 'node:fs';
import { chmod, copyFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Site } from '../../core/locations.ts';
import { overlookedChanges } from '../content.ts';
import { openRepository, type Repository } from '../run.ts';
import { onDisk, type RawName, readable, type Status, statusOf } from '../status.ts';
import { type Budget, entryAt, foldersOf, type Gathering, gatherIn, inBatches, spend } from './gather.ts';
import { type Manifest, type Snapshot, shelve } from './store.ts';

/** The limits for what a command is seen to threaten, and for the other uncommitted work around it. */
export const AT_STAKE: Readonly<Budget> = { files: 20_000, bytes: 200 * 2 ** 20 };
const AROUND: Readonly<Budget> = { files: 1000, bytes: 20 * 2 ** 20 };

/** What a command threatens in one checkout, or in a folder that is in none. */
export interface Threat {
  readonly root: string;
  readonly agent: string;
  readonly command: string;
  /** Places whose changed and untracked files are at stake. The empty name is the root. */
  readonly changes: readonly RawName[];
  /** Places where the ignored files are at stake too. */
  readonly everything: readonly RawName[];
  /** Names to keep whatever git thinks of them, even if nothing is there. */
  readonly exactly?: readonly RawName[];
  readonly stashes?: boolean;
  /** Tells ignored files that are not worth keeping, by their path from the root. */
  readonly isBuildOutput?: (name: string) => boolean;
}

const NO_STATUS: Status = { changed: [], untracked: [], ignored: [] };

/** Copies the uncommitted work of a checkout into the state folder. Gives nothing if there is none. */
export async function takeSnapshot(threat: Threat, { env, locations }: Site): Promise<Snapshot | undefined> {
  const { root, agent, command } = threat;
  const repository = await openRepository(root, env);
  const [status, overlooked, stashes] = await Promise.all([
    repository ? statusOf(repository, { untracked: 'all', ignored: threat.everything.length > 0 }) : NO_STATUS,
    repository ? overlookedChanges(repository) : [],
    repository && threat.stashes ? stashesOf(repository) : [],
  ]);
  const gathering = gatherIn(root);
  const budget = { ...AT_STAKE };
  const leftOut = await choose(
    gathering,
    threat,
    repository && { ...status, untracked: [...status.untracked, ...overlooked] },
    budget,
  );
  if (gathering.entries.size + stashes.length + leftOut.length === 0) return undefined;

  for (const folder of new Set([...gathering.entries.keys()].flatMap(foldersOf))) {
    const entry = gathering.entries.get(folder) ?? (await entryAt(root, folder, false));
    if (entry?.kind === 'folder') gathering.entries.set(folder, entry);
  }
  return shelve(locations.state, async (folder) => {
    const entries = [...gathering.entries.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
    let bytes = 0;
    await inBatches([...entries.entries()], async ([at, entry]) => {
      if (entry.kind !== 'file') return;
      const copy = join(folder, String(at));
      try {
        await copyFile(onDisk(root, entry.name), copy, constants.COPYFILE_FICLONE);
        await chmod(copy, 0o600);
        bytes += entry.size;
      } catch (error) {
        if (!/^(ENOENT|EACCES)$/.test((error as NodeJS.ErrnoException).code ?? '')) throw error;
        if (entry.atStake) leftOut.push(entry.name);
      }
    });
    const wanted = status.changed.flatMap(({ name, staged }) => (staged ? [{ name, ...staged }] : []));
    const before = budget.bytes;
    const staged = repository ? await copyStaged(repository, wanted, folder, budget) : [];
    const notStaged = wanted.filter((each) => !staged.includes(each) && gathering.entries.get(each.name)?.atStake);
    const missing = [...new Set([...leftOut, ...notStaged.map(({ name }) => name)])].slice(0, 100).map(readable);
    const manifest = {
      version: 1 as const,
      root,
      agent,
      command,
      repository: repository?.commonDir,
      head: status.head,
      entries,
      staged,
      stashes,
      leftOut: missing,
    };
    return { manifest, bytes: bytes + before - budget.bytes };
  });
}

/** Picks the files, the most precious first, and gives those at stake that did not fit. */
async function choose(
  { add }: Gathering,
  threat: Threat,
  status: Status | undefined,
  budget: Budget,
): Promise<RawName[]> {
  const { changes, everything, exactly = [], isBuildOutput } = threat;
  const leftOut = await add(exactly, true, budget);
  if (!status) return [...leftOut, ...(await add([...changes, ...everything], true, budget, isBuildOutput))];

  const isInside = placeTest([...changes, ...everything]);
  const isOwnFile = (name: RawName) => !name.endsWith('/');
  const work = [
    ...status.changed.flatMap(({ name, isSubmodule }) => (isSubmodule ? [] : [name])),
    ...status.untracked.filter(isOwnFile),
  ];
  leftOut.push(...(await add(work.filter(isInside), true, budget)));

  // Git lists an ignored folder or a nested repository whole, so a place may hold it or lie inside it.
  const whole = [...status.ignored, ...status.untracked.filter((name) => !isOwnFile(name))].map((name) =>
    name.replace(/\/$/, ''),
  );
  const hidden = [...whole.filter(placeTest(everything)), ...everything.filter(placeTest(whole))];
  leftOut.push(
    ...(await add(
      hidden.filter((name) => !isBuildOutput?.(readable(name))),
      true,
      budget,
      isBuildOutput,
    )),
  );

  const spare = { ...AROUND };
  await add(
    work.filter((name) => !isInside(name)),
    false,
    spare,
  );
  // Git has the rest of a deleted folder, but with it an undo brings the folder back whole.
  await add(
    everything.filter((name) => name !== ''),
    true,
    spare,
    isBuildOutput,
  );
  return leftOut;
}

/** A test for whether a name is one of some places, or lies under one. A place may have lost its odd bytes on the way. */
export function placeTest(places: readonly RawName[]): (name: RawName) => boolean {
  const set = new Set(places.map(readable));
  return (name) => ['', ...foldersOf(name), name].some((each) => set.has(readable(each)));
}

/** Staged content can differ from both HEAD and the disk, and git may delete it once the index lets go of it. */
async function copyStaged(
  repository: Repository,
  wanted: Manifest['staged'],
  folder: string,
  budget: Budget,
): Promise<Manifest['staged']> {
  const blobs = [...new Set(wanted.filter(hasBlob).map(({ blob }) => blob))].slice(0, AT_STAKE.files);
  if (blobs.length === 0) return wanted;
  const sizes = (await repository.text(['cat-file', '--batch-check=%(objectsize)'], `${blobs.join('\n')}\n`)).split(
    '\n',
  );
  // They come in one piece, which has to fit in memory.
  const room = { files: 0, bytes: Math.min(budget.bytes, AROUND.bytes * 2) };
  const fitting = blobs.flatMap((blob, at) => {
    const size = Number(sizes[at]);
    if (!(size <= room.bytes)) return [];
    for (const each of [room, budget]) spend(each, size);
    return [{ blob, size }];
  });
  const output = await repository.bytes(['cat-file', '--batch'], fitting.map(({ blob }) => `${blob}\n`).join(''));
  let end = -1;
  await inBatches(fitting, ({ blob, size }) => {
    const start = output.indexOf('\n', end + 1) + 1;
    end = start + size;
    return writeFile(join(folder, blob), output.subarray(start, end), { mode: 0o600 });
  });
  const copied = new Set(fitting.map(({ blob }) => blob));
  return wanted.filter((each) => !hasBlob(each) || copied.has(each.blob));
}

/** A staged removal and a submodule's commit have no content in this repository. */
export function hasBlob({ mode }: { mode: string }): boolean {
  return mode !== '000000' && mode !== '160000';
}

/** Newest first. */
export async function stashesOf(repository: Repository): Promise<Manifest['stashes']> {
  const listing = await repository.text([
    'log',
    '--walk-reflogs',
    '--ignore-missing',
    '--format=%H %gs',
    'refs/stash',
    '--',
  ]);
  return [...listing.matchAll(/^(\w+) (.*)$/gm)].map(([, id = '', message = '']) => ({ id, message }));
}
