import { lstatSync, readlinkSync, realpathSync, type Stats } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { unlessUnreadable } from './file-cache.ts';
import { under } from './paths.ts';

const MOST_LINKS = 40;
const LONGEST_PATH = 4096;

/** The looks that resolving a path takes, for a caller that remembers their answers. */
interface Looks {
  entryAt(path: string): Stats | undefined;
  realPath(folder: string): string;
}

/** An absolute path without `.`, `..` or spare slashes. Most have none, which is much quicker to see than to mend. */
export function tidy(path: string): string {
  return /\/\.{0,2}(?:\/|$)/.test(path) ? resolve(path) : path;
}

/** What is at a path, with a link at its end not followed, or nothing if it is missing or out of reach. */
export function entryAt(path: string): Stats | undefined {
  return unlessUnreadable(() => lstatSync(path, { throwIfNoEntry: false }));
}

/** A path with its links resolved as far as it exists. A dangling link gives its target, as a write would follow it. */
export function realPath(path: string, looks?: Looks, linksLeft = MOST_LINKS): string {
  if (path.length > LONGEST_PATH || path === '/' || path === '.') return path;
  const entry = (looks?.entryAt ?? entryAt)(path);
  const real = entry && unlessUnreadable(() => realpathSync.native(path));
  if (real) return real;
  const folder = looks?.realPath(dirname(path)) ?? realPath(dirname(path), undefined, linksLeft);
  if (entry?.isSymbolicLink() && linksLeft > 0)
    return realPath(resolve(folder, readlinkSync(path)), undefined, linksLeft - 1);
  return tidy(under(folder, basename(path)));
}
