import { readdirSync, readFileSync, type Stats, statSync } from 'node:fs';

const LARGEST_FILE = 4 * 2 ** 20;

/** File times move in ticks, so a file this fresh could change again and look the same. */
const TICK_MS = 20;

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
  const stats = statOf(path);
  return stats && (stats.isFile() ? 'file' : stats.isDirectory() ? 'folder' : 'other');
}

/** A file's text as its author meant it, whatever editor saved it. */
export function readText(file: string): string {
  return new TextDecoder().decode(readFileSync(file)).replace(/\r\n?/g, '\n');
}

/** A value that is computed from files, and computed again when one of them has changed. A hit costs one stat a path. */
export function fromFiles<Value>(compute: (files: Files) => Value): () => Value {
  let cached: { value: Value; seen: [path: string, stamp: string][] } | undefined;
  return () => {
    if (cached?.seen.every(([path, stamp]) => stampOf(statOf(path)) === stamp)) return cached.value;
    const seen = new Map<string, string>();
    const look = (path: string) => {
      const stats = statOf(path);
      seen.set(path, stats && Math.abs(Date.now() - stats.ctimeMs) < TICK_MS ? 'unsettled' : stampOf(stats));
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
    cached = { value, seen: [...seen] };
    return value;
  };
}

/** Differs once the file or folder has changed. */
export function stampOf(stats: Stats | undefined): string {
  return stats ? `${stats.ino} ${stats.ctimeMs} ${stats.size}` : '';
}
