import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { LRUCache } from 'lru-cache';
import { sha256 } from '../core/hash.ts';
import { makePrivate, shortFolder } from './address.ts';

/** Notes what the user was last told on a topic, and says whether this is something else. */
export type IsNews = (topic: string, text: string) => boolean;

export function toldInMemory(): IsNews {
  const told = new LRUCache<string, string>({ max: 2000 });
  return (topic, text) => {
    if ((told.get(topic) ?? '') === text) return false;
    told.set(topic, text);
    return true;
  };
}

/** For a process that answers one event. That happens when the state folder is unusable, so the notes go elsewhere. */
export function toldOnDisk(state: string): IsNews {
  return (topic, text) => {
    if (!text) return false;
    try {
      makePrivate(shortFolder(state));
      // An empty file can be made even on a full disk.
      writeFileSync(join(shortFolder(state), sha256(topic + text)), '', { flag: 'wx', mode: 0o600 });
      return true;
    } catch (error) {
      return (error as NodeJS.ErrnoException).code !== 'EEXIST';
    }
  };
}
