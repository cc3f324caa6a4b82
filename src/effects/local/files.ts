import { resolve } from 'node:path';
import type { Word } from '../../shell/word.ts';
import type { Effect, FileEffect } from '../effect.ts';
import type { Scene } from '../scene.ts';

/** How a path is touched, and from where. */
export interface Access {
  readonly kind: FileEffect['kind'];
  readonly recursive: boolean;
  readonly cwd: string | undefined;
  readonly remote?: string;
  /** Traits that the program gives the access. */
  readonly traits: readonly string[];
  /** The effects of the call so far. */
  readonly earlier: readonly Effect[];
}

export type Target = Pick<FileEffect, 'path' | 'real' | 'glob' | 'traits' | 'detail'>;

/** UNBUILT. The paths that a word may name, each with the traits of its place. */
export function targetsOf(word: Word, access: Access, _scene: Scene): Target[] {
  const path = resolve(access.cwd ?? '/\0', word.text);
  return [{ path, real: path, glob: word.glob ?? false, traits: new Set(access.traits) }];
}
