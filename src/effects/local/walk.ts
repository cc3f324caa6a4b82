import type { World } from '../../core/world.ts';

/** The most names that one walk looks at. */
const MAX_NAMES = 10_000;

/** Most of a project, and never a secret outside a folder of secrets. */
const SOURCE_FILE =
  /\.(?:[cm]?[jt]sx?|go|rs|py|rb|java|kt|swift|cs|[ch](?:pp)?|php|vue|s?css|html|mdx?|png|jpg|svg|map|snap|class|o)$/;

type Entries = ReturnType<World['entries']>;

const notable = new WeakMap<Entries, Entries>();

export function isSourceName(name: string): boolean {
  return SOURCE_FILE.test(name);
}

/** A folder's entries without the plain source files, which need no closer look when secrets or links are sought. */
export function notableIn(entries: Entries): Entries {
  const kept =
    notable.get(entries) ??
    entries.filter((entry) => entry.isDirectory() || entry.isSymbolicLink() || !isSourceName(entry.name));
  notable.set(entries, kept);
  return kept;
}

export interface Found {
  readonly path: string;
  readonly name: string;
  readonly type: 'file' | 'folder' | 'link';
  /** 1 for the names in the root. */
  readonly depth: number;
}

/**
 * Visits what lies under a folder, nearest first, without following links. `visit` says whether to go into a folder,
 * or to stop, and `among` which of a folder's entries to visit. Returns whether all was seen.
 */
export function walk(
  root: string,
  world: World,
  visit: (found: Found) => 'enter' | 'skip' | 'stop',
  among = (entries: Entries) => entries,
): boolean {
  const queue = [{ path: root === '/' ? '' : root, depth: 0 }];
  let budget = MAX_NAMES;
  for (const folder of queue) {
    for (const entry of among(world.entries(folder.path || '/'))) {
      const type = entry.isDirectory() ? 'folder' : entry.isSymbolicLink() ? 'link' : 'file';
      const found: Found = { path: `${folder.path}/${entry.name}`, name: entry.name, type, depth: folder.depth + 1 };
      const next = budget-- > 0 ? visit(found) : 'stop';
      if (next === 'stop') return false;
      if (next === 'enter' && type === 'folder') queue.push(found);
    }
  }
  return true;
}
