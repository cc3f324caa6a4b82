import type { Input, Word } from '../shell/word.ts';
import type { Destroy, Effect, FileEffect, Network, Push, Run } from './effect.ts';
import type { Scene } from './scene.ts';

/** How a command that another one starts differs from it. What is left out is inherited. */
export interface Launch {
  readonly cwd?: Word;
  readonly env?: Readonly<Record<string, Word>>;
  /** `null` cuts the input off. */
  readonly stdin?: Input | null;
  readonly remote?: string;
  /** An extra link for the chain, such as `cleanup.py:12`. */
  readonly via?: string;
}

export interface Touch {
  readonly recursive?: boolean;
  readonly traits?: readonly string[];
}

/** One run, and the means to say what it does. Relative paths start from the run's working folder. */
export interface Step {
  readonly run: Run;
  readonly scene: Scene;
  /** The effects of the call so far, in order. */
  readonly earlier: readonly Effect[];
  /** Gives the run traits. */
  mark(...traits: string[]): void;
  /** Returns one effect for each path that the word may name. */
  file(kind: FileEffect['kind'], path: Word, how?: Touch): readonly FileEffect[];
  network(host: string, sends: boolean, traits?: readonly string[]): Network;
  destroy(traits: readonly string[], more?: Pick<Destroy, 'detail' | 'paths'>): void;
  push(traits: readonly string[], push: Pick<Push, 'checkout' | 'tips' | 'pending' | 'detail'>): void;
  unknown(why: string, traits?: readonly string[]): void;
  /** The run starts a program with these words. */
  start(words: readonly Word[], how?: Launch): void;
  /** The run hands text to a new shell. */
  shell(code: Word | Input, how?: Launch): void;
  /** Says what the run prints, for a pipe or a substitution. Each text is one possibility. */
  prints(...texts: string[]): void;
  /** The text that a file has by now: what the call wrote there earlier, or else what is on disk. */
  contents(path: Word): Input | undefined;
}

/** Says what a program with a language of its own does. All other programs are described in policies/programs/. */
export type Reader = (step: Step) => void;
