import { type Dirent, readdirSync, type Stats } from 'node:fs';
import { LRUCache } from 'lru-cache';
import { isUnchanged, statOf } from '../core/file-cache.ts';

/** The coarsest file times in use. A folder that changed more recently could change again and look the same. */
const SETTLED_MS = 2000;
const MAX_NAMES = 200_000;

const listings = new LRUCache<string, { stats: Stats; entries: Dirent[] }>({
  maxSize: MAX_NAMES,
  sizeCalculation: ({ entries }) => entries.length + 1,
});

/**
 * What is in a folder. Every recursive search looks through the same ones, so a folder that has not changed costs one
 * stat, and gives the same array again. Throws if it cannot be read.
 */
export function entriesOf(folder: string, stats = statOf(folder)): readonly Dirent[] {
  if (!stats?.isDirectory()) return [];
  const known = listings.get(folder);
  if (known && isUnchanged(known.stats, stats)) return known.entries;
  const isSettled = Date.now() - stats.ctimeMs > SETTLED_MS;
  const entries = readdirSync(folder, { withFileTypes: true });
  if (isSettled) listings.set(folder, { stats, entries });
  return entries;
}
