import { join } from 'node:path';
import { globTest } from '../../core/glob.ts';
import type { World } from '../../core/world.ts';
import { type Found, notableIn, walk } from './walk.ts';

/** The most names that are looked at to expand one glob. */
const MAX_NAMES = 20_000;
const WILDCARD = /[*?[]/;

export function hasWildcard(text: string): boolean {
  return WILDCARD.test(text);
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
      if (!paths.every((root) => walk(root, world, (found) => descend(found, folders), notableIn))) return undefined;
      paths = folders;
      continue;
    }
    const fits = globTest(part);
    const matched: string[] = [];
    for (const folder of paths) {
      const entries = world.entries(folder);
      budget -= entries.length + 1;
      if (budget < 0) return undefined;
      for (const { name } of entries)
        if ((name[0] !== '.' || part[0] === '.') && fits(name)) matched.push(`${folder === '/' ? '' : folder}/${name}`);
    }
    paths = matched;
  }
  return hasWildcard(pattern.slice(pattern.lastIndexOf('/'))) ? paths : paths.filter((path) => world.kind(path));
}
