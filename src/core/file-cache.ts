import { readdirSync, readFileSync, type Stats, statSync } from 'node:fs';
import { dirname } from 'node:path';

const LARGEST_FILE = 4 * 2 ** 20;

/** File times move in ticks, so a file this fresh could change again and look the same. */
export const TICK_MS = 20;

/** Reads files, and remembers which, so that a change to any of them is noticed. */
export interface Files {
  /** A file's text with no BOM or CRLF, or nothing if it is missing. Throws if it cannot be read. */
  text(file: string): string | undefined;
  /** The sorted names in a folder, or none if there is no such folder. */
  list(folder: string): string[];
  isFolder(path: string): boolean;
}

/** What a look at the disk gives, or nothing if it fails. */
export function unlessUnreadable<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** What is at a path, or nothing if it is missing or out of reach. */
export function statOf(path: string): Stats | undefined {
  return unlessUnreadable(() => statSync(path, { throwIfNoEntry: false }));
}

/** The kind of thing at a path, with links followed. */
export function kindOf(path: string): 'file' | 'folder' | 'other' | undefined {
  return kindIn(statOf(path));
}

export function kindIn(stats: Stats | undefined): ReturnType<typeof kindOf> {
  return stats && (stats.isFile() ? 'file' : stats.isDirectory() ? 'folder' : 'other');
}

/** A file's text as its author meant it, whatever editor saved it. */
export function readText(file: string): string {
  return new TextDecoder().decode(readFileSync(file)).replace(/\r\n?/g, '\n');
}

/** A value that is computed from files, and computed again when one of them has changed. A hit costs one stat a path. */
export function fromFiles<Value>(compute: (files: Files) => Value): () => Value {
  let cached: { value: Value; checks: (() => boolean)[] } | undefined;
  return () => {
    if (cached?.checks.every((holds) => holds())) return cached.value;
    const checks = new Map<string, () => boolean>();
    const look = (path: string) => {
      const stats = statOf(path);
      const isSettled = !stats || Math.abs(Date.now() - stats.ctimeMs) >= TICK_MS;
      const watched = stats ? path : firstMissing(path);
      if (!checks.has(watched)) checks.set(watched, () => isSettled && isUnchanged(stats, statOf(watched)));
      return stats;
    };
    const value = compute({
      text(file) {
        const stats = look(file);
        if (stats && !stats.isFile()) throw new Error('it is not a regular file');
        if (stats && stats.size > LARGEST_FILE) throw new Error(`it is larger than ${LARGEST_FILE / 2 ** 20} MB`);
        return stats && readText(file);
      },
      list: (folder) => (look(folder)?.isDirectory() ? readdirSync(folder).sort() : []),
      isFolder: (path) => look(path)?.isDirectory() ?? false,
    });
    cached = { value, checks: [...checks.values()] };
    return value;
  };
}

/** The outermost missing folder on the way to a missing file, if there is one: a look at it does for all that is in it. */
function firstMissing(path: string): string {
  const folder = dirname(path);
  return folder === path || statOf(folder) ? path : firstMissing(folder);
}

/** Whether two looks at a path have seen the same. */
export function isUnchanged(before: Stats | undefined, now: Stats | undefined): boolean {
  return before?.ino === now?.ino && before?.ctimeMs === now?.ctimeMs && before?.size === now?.size;
}
