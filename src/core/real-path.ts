import { existsSync, lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';

const MOST_LINKS = 40;
const LONGEST_PATH = 4096;

/**
 * A path with its links resolved as far as it exists. A dangling link gives its target, as a write would follow it.
 * `above` resolves the folder of a missing file, for a caller that remembers its answers.
 */
export function realPath(path: string, above?: (folder: string) => string, linksLeft = MOST_LINKS): string {
  if (path.length > LONGEST_PATH || path === dirname(path)) return path;
  let isLink = false;
  try {
    if (existsSync(path)) return realpathSync.native(path);
    isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
  } catch {
    // Out of reach: go on from the folder above.
  }
  const folder = above ? above(dirname(path)) : realPath(dirname(path), undefined, linksLeft);
  if (isLink && linksLeft > 0) return realPath(resolve(folder, readlinkSync(path)), undefined, linksLeft - 1);
  return join(folder, basename(path));
}
