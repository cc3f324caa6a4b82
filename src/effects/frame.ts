import { posix } from 'node:path';
import { type Budget, spend } from '../shell/limits.ts';
import { type Input, isLiteral, type Word } from '../shell/word.ts';
import type { Effect, FileEffect, Run, Script } from './effect.ts';
import { targetsOf } from './local/files.ts';
import type { Scene } from './scene.ts';
import type { Touch } from './step.ts';

/** What a call has put into a file. */
interface Written {
  readonly content: Input;
  /** A file whose text on disk comes before the content: the same one after `>>`, or the source of a copy. */
  readonly after?: string;
}

/** What has been worked out about one call so far. */
interface Analysis {
  readonly scene: Scene;
  readonly effects: Effect[];
  readonly budget: Budget;
  /** The text that the call has put into files and pipes, by `fileKey`. */
  readonly written: Map<string, Written>;
}

/** Where in a call something happens: inside which programs and scripts, and on which machine. */
export interface Frame {
  readonly analysis: Analysis;
  readonly chain: readonly string[];
  readonly by?: Run;
  readonly scripts: readonly Script[];
  readonly remote?: string;
  readonly typed: boolean;
  readonly depth: number;
}

const LONGEST_LINK = 160;

/** The names of a program's standard input. */
export const INPUT = /^\/(dev\/stdin|dev\/fd\/0|proc\/self\/fd\/0)$/;

/** A frame with some fields changed. It is spelled out, so that all frames have one shape in V8. */
export function inside({ analysis, chain, by, scripts, remote, typed, depth }: Frame, changes: Partial<Frame>): Frame {
  return Object.assign({ analysis, chain, by, scripts, remote, typed, depth }, changes);
}

export function linked(chain: readonly string[], link: string): string[] {
  return [...chain, link.length > LONGEST_LINK ? `${link.slice(0, LONGEST_LINK)}…` : link];
}

export function withLink(frame: Frame, link: string | undefined): Frame {
  return link === undefined ? frame : inside(frame, { chain: linked(frame.chain, link) });
}

/** The fields that all effects of a frame share. */
export function common({ chain, by, scripts, remote }: Frame, traits: readonly string[] = []) {
  return { chain, by, scripts, remote, traits: new Set(traits) };
}

export function record<Made extends Effect>({ analysis }: Frame, effect: Made): Made {
  // Readers look back over the earlier effects, so each one costs a little more than the last.
  spend(analysis.budget, 0.2 + analysis.effects.push(effect) / 150);
  return effect;
}

export function recordUnknown(frame: Frame, detail: string, traits?: readonly string[]): void {
  record(frame, { kind: 'unknown', ...common(frame, traits), detail });
}

/** Records one effect for each path that a word may name. */
export function recordFiles(
  frame: Frame,
  kind: FileEffect['kind'],
  path: Word,
  cwd: string | undefined,
  { recursive = false, traits = [] }: Touch = {},
): FileEffect[] {
  const { scene, effects } = frame.analysis;
  if (kind === 'write' && INPUT.test(path.text))
    recordUnknown(frame, 'It writes to the file that its input comes from.');
  const { chain, by, scripts, remote } = frame;
  return targetsOf(path, { kind, recursive, cwd, remote, traits, earlier: effects }, scene).map(
    ({ path, real, glob, traits, detail }) =>
      record(frame, { kind, chain, by, scripts, remote, traits, detail, path, real, glob, recursive }),
  );
}

/** The one absolute path that a word names, if that is known. */
export function absolute(path: Word, cwd: string | undefined): string | undefined {
  if (!isLiteral(path) || (cwd === undefined && !path.text.startsWith('/'))) return undefined;
  return posix.resolve(cwd ?? '/', path.text);
}
