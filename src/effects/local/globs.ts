import { join } from 'node:path';
import picomatch from 'picomatch';
import type { World } from '../../core/world.ts';
import { type Found, walk } from './walk.ts';

/** The most names that are looked at to expand one glob. */
const MAX_NAMES = 20_000;
const WILDCARD = /[*?[]/;

export function hasWildcard(text: string): boolean {
  return WILDCARD.test(text);
}

/** Whether a name fits a shell pattern. The time taken is at most the product of their lengths. */
export function fitsGlob(pattern: string, name: string): boolean {
  return globTest(pattern)(name);
}

/** The same test, made once for many names. */
export function globTest(pattern: string): (name: string) => boolean {
  const parts = (pattern.match(/\[[!^]?(?:\[:\w{1,9}:\]|[^[]){1,64}?\]|./gsu) ?? []).map((part) => {
    if (part === '*') return part;
    if (part.length > 2) return picomatch(part, { dot: true, posix: true });
    return (letter: string) => part === '?' || part === letter;
  });
  return (name) => {
    const letters = [...name];
    let [part, at, star, resume] = [0, 0, -1, 0];
    while (at < letters.length) {
      const test = parts[part];
      if (test === '*') [star, resume] = [part++, at];
      else if (test?.(letters[at] ?? '')) [part, at] = [part + 1, at + 1];
      else if (star < 0) return false;
      else [part, at] = [star + 1, ++resume];
    }
    return parts.slice(part).every((rest) => rest === '*');
  };
}

function descend({ name, path, type }: Found, folders: string[]): 'enter' | 'skip' {
  if (type !== 'folder' || name[0] === '.' || name === 'node_modules') return 'skip';
  folders.push(path);
  return 'enter';
}

/** The paths that an absolute glob matches now, with `**` at any depth as in zsh, or nothing if there are too many to look at. */
export function expandGlob(pattern: string, world: World): string[] | undefined {
  let paths = ['/'];
  let budget = MAX_NAMES;
  for (const part of pattern.replace(/\*\*$/, '**/*').split('/')) {
    if (!hasWildcard(part)) {
      paths = paths.map((folder) => join(folder, part));
      continue;
    }
    if (part === '**') {
      const folders = [...paths];
      if (!paths.every((root) => walk(root, world, (found) => descend(found, folders)))) return undefined;
      paths = folders;
      continue;
    }
    const fits = globTest(part);
    const matched: string[] = [];
    for (const folder of paths) {
      const names = world.list(folder);
      budget -= names.length + 1;
      if (budget < 0) return undefined;
      for (const name of names)
        if ((name[0] !== '.' || part[0] === '.') && fits(name)) matched.push(join(folder, name));
    }
    paths = matched;
  }
  return hasWildcard(pattern.slice(pattern.lastIndexOf('/'))) ? paths : paths.filter((path) => world.kind(path));
}
