import { basename, dirname, isAbsolute, resolve } from 'node:path';
import { findCheckout, type Layout } from '../../git/layout.ts';
import { HOLE, isKnown, type Word } from '../../shell/word.ts';
import type { Run } from '../effect.ts';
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
const SHORT_FORMS: Readonly<Record<string, string>> = {
  '--dry-run': '-n',
  '--force': '-f',
  '--staged': '-S',
  '--list': '-l',
};

/** Splits a subcommand's arguments, and keeps the result for the later parts of the same command line. */
export function callOf(run: Run, place: Place, name: string, given: readonly Word[]): GitCall {
  const words = given.map((word) => withOutputs(word, place));
  // `git stash -- list` stashes a file of that name.
  const implied = name === 'stash' && words[0]?.text.startsWith('-') ? [{ text: 'push' }] : [];
  const args = parseArguments([...implied, ...words], programNamed(`git ${name}`));
  const call = { ...place, run, name, words, args: { ...args, options: withoutCancelled(args.options) } };
  calls.set(run, call);
  return call;
}

/** What an earlier run was, if it was git. */
export function knownCall(run: object): GitCall | undefined {
  return calls.get(run);
}

/** Follows `-C`, `--git-dir`, `--work-tree` and their variables. */
export function placeOf({ run, scene }: Step, globals: Arguments): Place {
  const folder = valuesOf(globals, '-C').reduce(enter, run.cwd);
  const gitDir = valuesOf(globals, '--git-dir').at(-1) ?? run.env.GIT_DIR;
  const workTree = valuesOf(globals, '--work-tree').at(-1) ?? run.env.GIT_WORK_TREE;
  const redirected =
    globals.options.some(({ name, value }) =>
      name === '-c' ? REDIRECTING_SETTING.test(value?.text ?? '') : /^--(git-dir|work-tree|bare|namespace)$/.test(name),
    ) || Object.keys(run.env).some((name) => REDIRECTING_VARIABLE.test(name));

  const named = gitDir && enter(folder, gitDir);
  const start = gitDir ? (named && basename(named) === '.git' ? dirname(named) : undefined) : folder;
  const isHere = start !== undefined && !run.remote && scene.world.kind(start) === 'folder';
  return {
    folder: workTree ? enter(folder, workTree) : folder,
    layout: isHere ? findCheckout(start, scene.world) : undefined,
    redirected,
  };
}

function enter(from: string | undefined, word: Word): string | undefined {
  const printer = printerOf(word);
  if (printer && spelling(printer) === 'rev-parse --show-toplevel') return printer.layout?.root;
  if (!isKnown(word) || word.glob || (from === undefined && !isAbsolute(word.text))) return undefined;
  return resolve(from ?? '/', word.text);
}

/** Whether a word stands for the name of the branch that is checked out, as `$(git branch --show-current)` does. */
function namesHead(call: GitCall): boolean {
  return /^(branch --show-current|rev-parse --abbrev-ref HEAD|symbolic-ref (-q )?--short HEAD)$/.test(spelling(call));
}

/** Fills a hole that git's own output leaves, where a revision can stand in for it. */
function withOutputs(word: Word, { layout }: Place): Word {
  const printer = printerOf(word);
  if (!printer || !layout || printer.layout?.root !== layout.root) return word;
  if (namesHead(printer) && !word.text.includes(':') && /^\+?\0$|\.\./.test(word.text)) {
    return { text: word.text.replace(HOLE, 'HEAD') };
  }
  // Only the look of an id matters to a command that just shows it. Any other finds no such commit, and so has no proof.
  return printer.name === 'merge-base' ? { text: word.text.replace(HOLE, '0'.repeat(40)) } : word;
}

function printerOf({ text, from, variables }: Word): GitCall | undefined {
  const [only, ...others] = from ?? [];
  const hasOneHole = text.split(HOLE).length === 2 && !variables?.length;
  return only && others.length === 0 && hasOneHole ? calls.get(only) : undefined;
}

function spelling({ name, words }: GitCall): string {
  return [name, ...words.map(({ text }) => text)].join(' ');
}

/** `--no-dry-run` takes back an earlier `--dry-run` or `-n`, and may be cut short like any long option. */
function withoutCancelled(options: readonly Option[]): readonly Option[] {
  let kept: Option[] = [];
  for (const option of options) {
    if (option.name.length > '--no-'.length && option.name.startsWith('--no-')) {
      const start = `--${option.name.slice('--no-'.length)}`;
      const whole = [...Object.keys(SHORT_FORMS), ...kept.map(({ name }) => name)].find((name) =>
        name.startsWith(start),
      );
      if (whole) kept = kept.filter(({ name }) => name !== whole && name !== SHORT_FORMS[whole]);
    }
    kept.push(option);
  }
  return kept;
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
