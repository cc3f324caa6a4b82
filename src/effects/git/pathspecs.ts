import { resolve } from 'node:path';
import type { Checkout } from '../../core/git-questions.ts';
import { isWithin } from '../../core/paths.ts';
import { fitsWildcard } from '../../core/wildcard.ts';
import type { World } from '../../core/world.ts';
import { HOLE, isKnown, type Word } from '../../shell/word.ts';
import { hasWildcard } from '../local/globs.ts';
import { hasOption } from '../programs/arguments.ts';
import { fromFolder, type GitCall } from './call.ts';

type Cover = (path: string) => boolean;

/** A pathspec as a word for the file system: magic taken off, and its wildcards, which git expands, made a glob. */
export function pathspecWord(call: GitCall, word: Word): Word | undefined {
  const [magic = '', long = '', short = ''] = /^:(?:\(([^)]*)\)|([/!^]*):?)/.exec(word.text) ?? [];
  if (long.includes('exclude') || /[!^]/.test(short)) return undefined;
  const text = word.text.slice(magic.length) || '.';
  const isTop = long.includes('top') || short.includes('/');
  const glob = hasWildcard(text);
  const spec = text === word.text && glob === !!word.glob ? word : { ...word, text, glob };
  return isTop ? { ...spec, text: `${call.layout?.root ?? HOLE}/${text}` } : fromFolder(call, spec);
}

/** Whether a word, which could be a revision too, names something on disk. */
export function isOnDisk({ folder }: GitCall, { text }: Word, world: World): boolean {
  return hasWildcard(text) || (folder !== undefined && world.kind(resolve(folder, text)) !== undefined);
}

/**
 * A test for what some pathspecs may cover, which errs on the side of more. No pathspec covers everything.
 * There is no test if one of them is not known or is not found.
 */
export function coverOf(call: GitCall, pathspecs: readonly Word[], state: Checkout, world: World): Cover | undefined {
  const isBeyondUs =
    hasOption(call.args, '--pathspec-from-file') || pathspecs.some(({ text }) => /^:\(.*icase/.test(text));
  const covers: Cover[] = [];
  for (const word of isBeyondUs ? [] : pathspecs.flatMap((each) => pathspecWord(call, each) ?? [])) {
    if (!isKnown(word)) return undefined;
    const spelled = resolve(call.run.cwd ?? '/', word.text);
    // Git does not follow a link that a pathspec names, but the checkout's own path may lead through one.
    const spec = isWithin(spelled, state.root) ? spelled : world.realPath(spelled);
    const cover = word.glob ? wildCover(spec, world) : (path: string) => isWithin(path, spec) || isWithin(spec, path);
    if (!word.glob && !world.kind(spec) && !state.changed.some(cover)) return undefined;
    covers.push(cover);
  }
  return (path) => covers.length === 0 || covers.some((cover) => cover(path));
}

/** In a pathspec a wildcard also crosses slashes, so any folder under its fixed start may hold a match. */
function wildCover(spec: string, world: World): Cover {
  const pattern = spec.replace(/[?[].*/s, '*').replaceAll('**/', '*');
  const start = pattern.slice(0, pattern.indexOf('*'));
  return (path) =>
    fitsWildcard(pattern, path) ||
    fitsWildcard(`${pattern}/*`, path) ||
    ((path.startsWith(start) || isWithin(start, path)) && world.kind(path) === 'folder');
}
