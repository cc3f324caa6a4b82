import { lstat, readdir, readlink } from 'node:fs/promises';
import { onDisk, type RawName, readable } from '../status.ts';
import type { Entry } from './store.ts';

/** How much may still be taken. */
export interface Budget {
  files: number;
  bytes: number;
}

/** The entries of one snapshot as they are chosen. What comes first has the first claim on a budget. */
export interface Gathering {
  readonly entries: Map<RawName, Entry>;
  /** Adds what is at some names, and all inside those that are folders. Gives the names that did not fit. */
  add(
    names: readonly RawName[],
    atStake: boolean,
    budget: Budget,
    skips?: (name: string) => boolean,
  ): Promise<RawName[]>;
}

/** Enough to keep the disk busy, and few enough to let other calls through. */
const AT_ONCE = 64;

/** Runs `work` on all items, a few at a time. */
export async function inBatches<Item>(items: readonly Item[], work: (item: Item) => Promise<unknown>): Promise<void> {
  for (let at = 0; at < items.length; at += AT_ONCE) await Promise.all(items.slice(at, at + AT_ONCE).map(work));
}

export function gatherIn(root: string): Gathering {
  const entries = new Map<RawName, Entry>();
  const add: Gathering['add'] = async (names, atStake, budget, skips) => {
    const leftOut: RawName[] = [];
    // Level by level, so that one deep folder cannot use up the budget before its neighbours are seen.
    for (let level = names; level.length > 0; ) {
      const inside: RawName[][] = [];
      await inBatches(level, async (name) => {
        const known = entries.get(name);
        if (known && known.kind !== 'folder') return;
        try {
          if (budget.files-- <= 0) throw new RangeError('too many files');
          const entry = known ?? (await entryAt(root, name, atStake));
          if (entry?.kind === 'file') spend(budget, entry.size);
          if (entry && name !== '') entries.set(name, entry);
          if (entry?.kind === 'folder') inside.push(await namesIn(root, name));
        } catch {
          leftOut.push(name);
        }
      });
      level = inside.flat().filter((name) => !skips?.(readable(name)));
    }
    return leftOut;
  };
  return { entries, add };
}

/** Takes bytes out of a budget, or throws if they do not fit. */
export function spend(budget: Budget, bytes: number): void {
  if (bytes > budget.bytes) throw new RangeError('too many bytes');
  budget.bytes -= bytes;
}

/** What is at a name now. Sockets, pipes and devices hold no work, and have no entry. */
export async function entryAt(root: string, name: RawName, atStake: boolean): Promise<Entry | undefined> {
  const path = onDisk(root, name);
  const found = await lstat(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT' && error.code !== 'ENOTDIR') throw error;
  });
  if (!found) return { name, atStake, kind: 'absent' };
  const mode = found.mode & 0o7777;
  if (found.isFile()) return { name, atStake, kind: 'file', mode, size: found.size };
  if (found.isDirectory()) return { name, atStake, kind: 'folder', mode };
  return found.isSymbolicLink() ? { name, atStake, kind: 'link', target: await readlink(path, 'latin1') } : undefined;
}

async function namesIn(root: string, folder: RawName): Promise<RawName[]> {
  const names = await readdir(onDisk(root, folder), 'latin1');
  return names.map((name) => (folder === '' ? name : `${folder}/${name}`));
}

/** The folders that lead to a name, outermost first. */
export function foldersOf(name: RawName): RawName[] {
  return [...name.matchAll(/\//g)].map(({ index }) => name.slice(0, index));
}
