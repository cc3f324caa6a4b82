import { join } from 'node:path';
import { clientWorktree } from '../claude/agent-folders.ts';
import { isWithin } from '../core/paths.ts';
import type { FileEffect } from '../effects/effect.ts';
import { HOLE } from '../shell/word.ts';
import { isWild, nameMatcher } from './name-pattern.ts';

/** The folders that a rule's paths start from, each as spelled and with links resolved. */
export interface Anchors {
  readonly project: readonly string[];
  readonly home: readonly string[];
  /** What a single leading `/` means. */
  readonly source: readonly string[];
}

/** One name in a pattern, or `**`. */
interface Segment {
  readonly text: string;
  readonly fits: (name: string) => boolean;
}

/** A path in a rule, with gitignore's meaning: what matches a folder matches all that is in it. */
export interface PathPattern {
  readonly bases: readonly string[];
  readonly segments: readonly Segment[];
  /** It was written with no anchor, so it may start at any depth under the project. */
  readonly floats: boolean;
  /** It ended in `/` or `/**`. */
  readonly folderOnly: boolean;
}

const ANY_DEPTH: Segment = { text: '**', fits: () => true };
const fold = (text: string) => (process.platform === 'darwin' ? text.toLowerCase() : text);

export function parsePathPattern(text: string, anchors: Anchors): PathPattern {
  const [anchor = ''] = /^(\/\/|~\/|~$|\/)/.exec(text) ?? [];
  let bases = anchor === '//' ? ['/'] : anchor === '/' ? anchors.source : anchor ? anchors.home : anchors.project;
  const names = text
    .slice(anchor.length)
    .split('/')
    .filter((name) => name !== '' && name !== '.')
    .filter((name, at, all) => name !== '**' || all[at - 1] !== '**');
  const floats = anchor === '' && names[0] !== '..';
  for (; names[0] === '..'; names.shift()) bases = bases.map((base) => join(base, '..'));
  const folderOnly = text.endsWith('/') || names.at(-1) === '**';
  if (names.at(-1) === '**') names.pop();
  return { bases: bases.map(fold), segments: names.map((name) => parseSegment(fold(name))), floats, folderOnly };
}

function parseSegment(text: string): Segment {
  return text === '**' ? ANY_DEPTH : { text, fits: nameMatcher(text) };
}

/** A name or an extension that every matching path holds, to index the pattern by. */
export function keyOfPath({ segments }: PathPattern): string | undefined {
  const names = segments.map(({ text }) => text);
  return names.findLast((name) => !isWild(name)) ?? /\.\w+$/.exec(names.at(-1) ?? '')?.[0];
}

/** The keys of the patterns that can match a path. */
export function keysInPath(path: string): string[] {
  const names = fold(path).split('/');
  return names.concat(names.filter((name) => name.includes('.')).map((name) => name.slice(name.lastIndexOf('.'))));
}

/** Whether an effect names something that the pattern matches, by either of its paths. */
export function touches(pattern: PathPattern, effect: FileEffect): boolean {
  return namesOf(effect).some((path) => follow(pattern, path, effect, pattern.floats) === 'match');
}

/** Whether a recursive effect could come upon something that the pattern matches. */
export function mayReach(pattern: PathPattern, effect: FileEffect): boolean {
  if (effect.glob) return true;
  return namesOf(effect).some((path) => follow(pattern, path, effect, pattern.floats) !== 'apart');
}

/** Whether all that an effect touches lies inside the pattern. Only a lone name floats here, as in gitignore. */
export function encloses(pattern: PathPattern, effect: FileEffect, paths = [effect.path, effect.real]): boolean {
  if (effect.glob || effect.path.includes(HOLE)) return false;
  const floats = pattern.floats && pattern.segments.length === 1 && !pattern.folderOnly;
  return paths.every((path) => withOriginal(path).some((each) => follow(pattern, each, effect, floats) === 'match'));
}

function namesOf({ path, real }: FileEffect): string[] {
  return path === real ? withOriginal(path) : [...withOriginal(path), ...withOriginal(real)];
}

/** A rule for a file of the project also means that file's copy in one of the client's worktrees. */
function withOriginal(path: string): string[] {
  const worktree = path.includes('/worktrees/') ? clientWorktree(path) : undefined;
  return worktree ? [path, worktree.main + path.slice(worktree.own.length)] : [path];
}

/** Walks a path through the pattern, keeping every place in it that the names so far could lead to. */
function follow(pattern: PathPattern, given: string, effect: FileEffect, floats: boolean): 'match' | 'above' | 'apart' {
  const path = fold(given);
  const base = pattern.bases.find((each) => isWithin(path, each));
  if (base === undefined)
    return effect.recursive && pattern.bases.some((each) => isWithin(each, path)) ? 'above' : 'apart';
  const segments = floats ? [ANY_DEPTH, ...pattern.segments] : pattern.segments;
  const enter = (places: Set<number>, at: number): Set<number> =>
    segments[at] === ANY_DEPTH ? enter(places.add(at), at + 1) : places.add(at);

  let places = enter(new Set(), 0);
  for (const name of path.slice(base.length).split('/').filter(Boolean)) {
    if (places.has(segments.length)) return 'match';
    const next = new Set<number>();
    for (const at of places) {
      const segment = segments[at];
      if (segment === ANY_DEPTH) enter(next, at);
      else if (segment?.fits(name)) enter(next, at + 1);
    }
    places = next;
  }
  if (places.has(segments.length) && (effect.recursive || !pattern.folderOnly)) return 'match';
  return effect.recursive && places.size > 0 ? 'above' : 'apart';
}
