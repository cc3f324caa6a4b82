import { posix } from 'node:path';
import { CHARACTERS_PER_STEP, spend, spendOn } from '../shell/limits.ts';
import { concat, derive, EMPTY, HOLE, type Input, UNKNOWN, type Word } from '../shell/word.ts';
import type { FileEffect, Run } from './effect.ts';
import { absolute, type Frame } from './frame.ts';
import { hasOption } from './programs/arguments.ts';

const COPIERS = new Set(['cp', 'mv', 'ln', 'install', 'rsync']);

/** Paths with holes get keys too: a file written as `"$out"` and then run as `"$out"` is the same file. */
export function fileKey({ remote = '' }: Frame, path: string, cwd?: string): string {
  const resolved = posix.resolve(path.startsWith(HOLE) ? '/' : (cwd ?? `/${HOLE}`), path);
  return remote + resolved.replace(/^\/proc\/self\/fd\//, '/dev/fd/');
}

function writtenTo(frame: Frame, path: string, cwd?: string) {
  const { written } = frame.analysis;
  return written.size === 0 ? undefined : written.get(fileKey(frame, path, cwd));
}

export function rememberWrite({ analysis, remote }: Frame, key: string, content: Input, appends: boolean): void {
  const before = appends
    ? (analysis.written.get(key) ?? { content: EMPTY, after: remote ? undefined : key })
    : undefined;
  if (before) spendOn(analysis.budget, before.content);
  analysis.written.set(key, before ? { ...before, content: concat([before.content, content]) } : { content });
}

/** Notes what a program has put into the files that it writes, as far as its effects tell. */
export function rememberWritesOf(run: Run, files: readonly FileEffect[], frame: Frame): void {
  const { written } = frame.analysis;
  let source: FileEffect | undefined;
  for (const file of files) {
    if (file.kind === 'read') source = file;
    if (file.kind !== 'write') continue;
    const key = fileKey(frame, file.path);
    if (run.program === 'tee') {
      rememberWrite(frame, key, run.stdin ?? UNKNOWN, hasOption(run.args, '-a', '--append'));
    } else if (source && COPIERS.has(run.program)) {
      written.set(key, written.get(fileKey(frame, source.path)) ?? { content: EMPTY, after: source.path });
    } else if (!file.traits.has('in-place') || run.traits.has('downloads')) {
      rememberWrite(frame, key, derive(HOLE, [...inputsOf(run, files, frame), { text: '', from: [run] }]), true);
    }
  }
}

/** All that goes into a run: its arguments, its input, and the files of this call that it reads. */
export function inputsOf(run: Run, files: readonly FileEffect[], frame: Frame): Word[] {
  const inputs = [...run.words];
  for (const { kind, path, traits } of files) {
    const written = kind === 'read' && !traits.has('names-only') && writtenTo(frame, path);
    if (written) inputs.push(written.content);
  }
  inputs.push(run.stdin ?? EMPTY);
  return inputs;
}

/**
 * A file's text as far as the call itself spelled it. What is on disk stays a hole, so that it cannot reach a word,
 * and from there a reason or the journal.
 */
export function writtenText(frame: Frame, path: Word, cwd: string | undefined): Input {
  const written = writtenTo(frame, path.text, cwd);
  if (!written) return UNKNOWN;
  return written.after === undefined
    ? written.content
    : concat([UNKNOWN, written.content], written.content.text && '\n');
}

/** The text that a file has by now: what the call wrote there earlier, or else what is on disk. */
export function contentsOf(frame: Frame, path: Word, cwd: string | undefined): Input | undefined {
  const { scene, budget } = frame.analysis;
  const entry = writtenTo(frame, path.text, cwd);
  const file = entry ? entry.after : absolute(path, cwd);
  const text = file === undefined || frame.remote ? undefined : scene.world.text(file);
  spend(budget, (text?.length ?? 0) / CHARACTERS_PER_STEP);
  if (entry) return { ...derive((text ?? '') + entry.content.text, [entry.content]), file };
  return text === undefined ? undefined : { text, file };
}
