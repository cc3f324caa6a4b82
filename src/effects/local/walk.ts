import type { World } from '../../core/world.ts';

/** The most names that one walk looks at. */
const MAX_NAMES = 10_000;

export interface Found {
  readonly path: string;
  readonly name: string;
  readonly type: 'file' | 'folder' | 'link';
  /** 1 for the names in the root. */
  readonly depth: number;
}

/**
 * Visits what lies under a folder, nearest first, without following links. `visit` says whether to go into a folder,
 * or to stop. Returns whether all was seen.
 */
export function walk(root: string, world: World, visit: (found: Found) => 'enter' | 'skip' | 'stop'): boolean {
  const queue = [{ path: root === '/' ? '' : root, depth: 0 }];
  let budget = MAX_NAMES;
  for (const folder of queue) {
    for (const entry of world.entries(folder.path || '/')) {
      const type = entry.isDirectory() ? 'folder' : entry.isSymbolicLink() ? 'link' : 'file';
      const found: Found = { path: `${folder.path}/${entry.name}`, name: entry.name, type, depth: folder.depth + 1 };
      const next = budget-- > 0 ? visit(found) : 'stop';
      if (next === 'stop') return false;
      if (next === 'enter' && type === 'folder') queue.push(found);
    }
  }
  return true;
}
