import type { GitQuestions } from './git-questions.ts';
import type { TestQuestions } from './test-questions.ts';

/** Facts that take time to find out. Arguments are plain JSON values. */
export type Questions = GitQuestions & TestQuestions;

/** All that judging a call may know about the machine. Paths are absolute. */
export interface World {
  /** What is at a path, with links followed. */
  kind(path: string): 'file' | 'folder' | 'other' | undefined;
  /** A path with its links resolved as far as it exists. */
  realPath(path: string): string;
  /** The text of a regular file, or nothing if it is missing, unreadable or over the size limit. */
  text(file: string): string | undefined;
  /** The names in a folder. */
  list(folder: string): readonly string[];
  /** What is in a folder, with links not followed. */
  entries(folder: string): readonly { readonly name: string; isDirectory(): boolean; isSymbolicLink(): boolean }[];
  /**
   * A slow fact. `undefined` means not known, which proves nothing: take the cautious side. The judge fetches what
   * was asked and judges again, so it is final only when git is missing, slow or not to be consulted.
   */
  ask<Q extends keyof Questions>(question: Q, ...args: Parameters<Questions[Q]>): ReturnType<Questions[Q]> | undefined;
}

/** Finds the answers to questions. A rejection leaves the fact unknown. */
export type Answers<Asked = Questions> = {
  [Q in keyof Asked]: Asked[Q] extends (...args: infer Args) => infer Answer
    ? (...args: Args) => Promise<Answer>
    : never;
};
