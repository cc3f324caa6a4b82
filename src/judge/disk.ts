import { readFileSync, type Stats } from 'node:fs';
import { kindIn, statOf, unlessUnreadable } from '../core/file-cache.ts';
import { entryAt, realPath } from '../core/real-path.ts';
import type { World } from '../core/world.ts';
import { entriesOf } from './listings.ts';

const LARGEST_TEXT = 2 * 2 ** 20;
const decoder = new TextDecoder();

/** The files as they are now, with no question answered. Each path is looked at once. */
export function diskWorld(): World {
  const looks = { entryAt: remembered(entryAt), realPath: remembered((path): string => realPath(path, looks)) };
  const followed = (path: string): Stats | undefined => {
    const entry = looks.entryAt(path);
    return entry?.isSymbolicLink() ? statOf(path) : entry;
  };
  const entries = remembered((folder) => unlessUnreadable(() => entriesOf(folder, followed(folder))) ?? []);
  return {
    kind: (path) => kindIn(followed(path)),
    realPath: looks.realPath,
    text: remembered((file) => {
      const stats = followed(file);
      if (!stats?.isFile() || stats.size > LARGEST_TEXT) return undefined;
      return unlessUnreadable(() => decoder.decode(readFileSync(file)));
    }),
    list: (folder) => entries(folder).map(({ name }) => name),
    entries,
    ask: () => undefined,
  };
}

function remembered<Value>(look: (path: string) => Value): (path: string) => Value {
  const seen = new Map<string, Value>();
  return (path) => {
    let value = seen.get(path);
    if (value !== undefined || seen.has(path)) return value as Value;
    value = look(path);
    seen.set(path, value);
    return value;
  };
}
