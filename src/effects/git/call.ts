import { basename, dirname, isAbsolute } from 'node:path';
import { findCheckout, type Layout } from '../../git/layout.ts';
import { HOLE, type Word } from '../../shell/word.ts';
import type { Run } from '../effect.ts';
import { absolute } from '../frame.ts';
import { type Arguments, type Option, parseArguments, valuesOf } from '../programs/arguments.ts';
import { programNamed } from '../programs/table.ts';
import type { Step } from '../step.ts';

/** Where a git command works. */
export interface Place {
  /** The folder that paths start from. */
  readonly folder?: string;
  /** The checkout that it works on, if that is known and is on this machine. */
  readonly layout?: Layout;
  /** It is pointed at another work tree, index or configuration than the checkout's own. */
  readonly redirected: boolean;
}

/** One run of git, with its global options and aliases out of the way. */
export interface GitCall extends Place {
  readonly run: Run;
  readonly name: string;
  /** What follows the subcommand's name. */
  readonly words: readonly Word[];
  readonly args: Arguments;
}

const calls = new WeakMap<object, GitCall>();

const REDIRECTING_VARIABLE = /^(GIT_(DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|NAMESPACE|CONFIG_GLOBAL|CONFIG_SYSTEM)|HOME)$/;
const REDIRECTING_SETTING = /^(core\.(worktree|bare|excludesfile)|include)/i;
/** The options that decide whether something is changed or lost, with their short forms. */
const CANCELLABLE: readonly (readonly [long: string, short?: string])[] = [
  ['--dry-run', '-n'],
  ['--force', '-f'],
  ['--list', '-l'],
  ['--staged', '-S'],
  ['--cached'],
  ['--include-untracked', '-u'],
];

/** Splits a subcommand's arguments, and keeps the result for the later parts of the same command line. */
export function callOf(run: Run, { folder, layout, redirected }: Place, name: string, given: readonly Word[]): GitCall {
  const words = given.map(withMergeBase);
  // `git stash -- list` stashes a file of that name.
  const implied = name === 'stash' && words[0]?.text.startsWith('-') ? [{ text: 'push' }] : [];
  const { options, operands, beforeDashes } = parseArguments([...implied, ...words], programNamed(`git ${name}`));
  const args = { options: withoutCancelled(options), operands, beforeDashes };
  const call = { run, name, words, args, folder, layout, redirected };
  calls.set(run, call);
  return call;
}

/** What an earlier run was, if it was git. */
export function knownCall(run: object): GitCall | undefined {
  return calls.get(run);
}

/** Follows `-C`, `--git-dir`, `--work-tree` and their variables. */
export function placeOf({ run, scene }: Step, globals: Arguments): Place {
  const folder = valuesOf(globals, '-C').reduce((from, word) => absolute(word, from), run.cwd);
  const gitDir = valuesOf(globals, '--git-dir').at(-1) ?? run.env.GIT_DIR;
  const workTree = valuesOf(globals, '--work-tree').at(-1) ?? run.env.GIT_WORK_TREE;
  const redirected =
    globals.options.some(({ name, value }) =>
      name === '-c' ? REDIRECTING_SETTING.test(value?.text ?? '') : /^--(git-dir|work-tree|bare|namespace)$/.test(name),
    ) || Object.keys(run.env).some((name) => REDIRECTING_VARIABLE.test(name));

  const named = gitDir && absolute(gitDir, folder);
  const start = gitDir ? (named && basename(named) === '.git' ? dirname(named) : undefined) : folder;
  const isHere = start !== undefined && !run.remote && scene.world.kind(start) === 'folder';
  return {
    folder: workTree ? absolute(workTree, folder) : folder,
    layout: isHere ? findCheckout(start, scene.world) : undefined,
    redirected,
  };
}

/** `git merge-base` prints an id, never an option or a path. Any id will do, as none that is made up is ever found. */
function withMergeBase(word: Word): Word {
  if (!word.from) return word;
  const [only, ...others] = word.from;
  const isId = only && others.length === 0 && calls.get(only)?.name === 'merge-base';
  const [before, after, ...more] = word.text.split(HOLE);
  if (!isId || after === undefined || more.length > 0 || word.variables?.length) return word;
  return { text: `${before}${'0'.repeat(40)}${after}` };
}

/** `--no-dry-run` takes back an earlier `--dry-run` or `-n`, and may be cut short like any long option. */
function withoutCancelled(options: readonly Option[]): readonly Option[] {
  if (!options.some(({ name }) => name.startsWith('--no-'))) return options;
  const cancelled = new Set<string | undefined>();
  const kept = options.toReversed().filter(({ name }) => {
    const start = /^--no-(.+)/.exec(name)?.[1];
    for (const [long, short] of start ? CANCELLABLE : [])
      if (long.startsWith(`--${start}`)) cancelled.add(long).add(short);
    return !cancelled.has(name);
  });
  return kept.reverse();
}

/** The word as the file system sees it, given that git may work in another folder than its shell. */
export function fromFolder({ folder, run }: GitCall, word: Word): Word {
  if (folder === run.cwd || isAbsolute(word.text) || word.text.startsWith(HOLE)) return word;
  return { ...word, text: `${folder ?? HOLE}/${word.text}` };
}

/** The texts of a subcommand's operands. */
export function operandsOf({ args }: GitCall): string[] {
  return args.operands.map(({ text }) => text);
}
