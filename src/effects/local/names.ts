import { LRUCache } from 'lru-cache';
import { fileUnder, flatMap } from '../../core/lists.ts';
import { isWithin } from '../../core/paths.ts';
import { fitsWildcard } from '../../core/wildcard.ts';
import { places } from '../../generated/places.ts';

interface Pattern {
  readonly names: readonly string[];
  readonly coversInside: boolean;
}

interface Entry extends Pattern {
  readonly is: string;
  readonly except: readonly Pattern[];
}

/** An entry, and which of its names it is filed under. */
interface Filed {
  readonly entry: Entry;
  readonly offset: number;
}

function parse(pattern: string): Pattern {
  return { names: pattern.replace(/\/$/, '').split('/'), coversInside: pattern.endsWith('/') };
}

const ENTRIES: readonly Entry[] = places.flatMap(({ is, paths, except }) => {
  const exceptions = except.map(parse);
  return paths.map((path) => ({ ...parse(path), is, except: exceptions }));
});

/** A pattern is filed under its last plain name, or else under its extension, so that a path meets few of them. */
const FILED = new Map<string, Filed[]>();
for (const entry of ENTRIES) {
  const plain = entry.names.findLastIndex((name) => !name.includes('*'));
  const offset = plain < 0 ? entry.names.length - 1 : plain;
  const name = entry.names[offset] ?? '';
  const key = plain >= 0 ? name : /\.[\w-]+$/.test(name) ? extensionKey(name) : startKey(name);
  fileUnder(FILED, key, { entry, offset });
}

const candidates = new LRUCache<string, Filed[]>({ max: 1000 });

/** The entries that a name fits. Most names of a path were in the last one too, and fit none. */
function candidatesFor(name: string): readonly Filed[] {
  let fitting = candidates.get(name);
  if (!fitting) {
    const filed = flatMap([name, extensionKey(name), startKey(name)], (key) => FILED.get(key) ?? []);
    fitting = filed.filter(({ entry, offset }) => fitsWildcard(entry.names[offset] ?? '', name));
    candidates.set(name, fitting);
  }
  return fitting;
}

function extensionKey(name: string): string {
  return `*${name.slice(name.lastIndexOf('.'))}`;
}

function startKey(name: string): string {
  return `${name[0]}*`;
}

/** The names along a path. The first is `~` in anyone's home and empty elsewhere; macOS's /private is left out. */
function namesOf(path: string, home: string): string[] {
  if (home !== '/' && isWithin(path, home)) return `~${path.slice(home.length).toLowerCase()}`.split('/');
  return path
    .toLowerCase()
    .replace(/^\/(?:(?:home|users)\/[^/]+|root|var\/root)(?=\/|$)/, '~')
    .replace(/^\/private(?=\/(?:etc|var)(?:\/|$))/, '')
    .split('/');
}

function fitsAt(pattern: Pattern, names: readonly string[], start: number): boolean {
  const end = start + pattern.names.length;
  if (start < 0 || end > names.length || (end < names.length && !pattern.coversInside)) return false;
  return pattern.names.every((name, at) => fitsWildcard(name, names[start + at] ?? ''));
}

/**
 * What policies/places/ says of a path, absolute or not. With each trait comes the number of names at the path's end
 * that lie below the outermost match: 1 for `output` in `dist/app.js`.
 */
export function namedTraits(path: string, home: string): Map<string, number> {
  const names = namesOf(path, home);
  const found = new Map<string, number>();
  names.forEach((name, at) => {
    for (const { entry, offset } of candidatesFor(name)) {
      if (found.has(entry.is) || !fitsAt(entry, names, at - offset)) continue;
      if (entry.except.some((pattern) => names.some((_, start) => fitsAt(pattern, names, start)))) continue;
      found.set(entry.is, names.length - (at - offset + entry.names.length));
    }
  });
  return found;
}

/** The file names that the patterns of secrets spell out, for trying a glob against. */
export const SECRET_NAMES: readonly string[] = [
  ...new Set(ENTRIES.filter(({ is }) => is === 'secret').map(({ names }) => names.at(-1)?.replace(/\*$/, '') ?? '')),
].filter((name) => !name.includes('*'));
