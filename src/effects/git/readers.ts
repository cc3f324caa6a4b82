import { isLiteral, type Word } from '../../shell/word.ts';
import { parseArguments } from '../programs/arguments.ts';
import { programNamed, readFromTable } from '../programs/table.ts';
import type { Reader, Step } from '../step.ts';
import { runAlias } from './aliases.ts';
import { isPlain, onlyLooks } from './approval.ts';
import { callOf, fromFolder, type GitCall, placeOf } from './call.ts';
import { runCommands } from './commands.ts';
import { earlierChanges, newCheckoutAt, noteChange } from './earlier.ts';
import { touchFiles } from './files.ts';
import { loseCommits } from './lost-commits.ts';
import { loseFiles } from './lost-files.ts';
import { printOutputs } from './outputs.ts';
import { readPush } from './push.ts';
import { movesHooks, ownSettings } from './settings.ts';

const MOST_EFFECTS_FOLLOWED = 5000;
const MOST_CHANGES_FOLLOWED = 60;
const PUSHES = new Set(['push', 'send-pack', 'http-push']);
/** These are not read-only, but leave the checkout's history, branches and index as they are. */
const NO_COMMITS =
  /^(fetch|clone|push|send-pack|http-push|clean|credential.*|archive|bundle|format-patch|ls-remote|help|diff.*|log|show|grep)$/;

function readGit(step: Step): void {
  const { run } = step;
  const [subcommand, ...rest] = run.args.operands;
  if (!isPlain(run)) step.mark('unsafe');
  // With these git shows its version or a manual, whatever follows.
  if (!subcommand || run.args.options.some(({ name }) => /^(-[hv]|--(help|version))$/.test(name))) {
    step.mark(...(rest.length === 0 ? ['read-only'] : []));
    return;
  }
  if (run.args.options.length > 0) run.spellings.push([{ text: 'git' }, ...run.args.operands]);
  if (!isLiteral(subcommand)) {
    step.unknown("git's subcommand is not known.");
    return;
  }
  const place = placeOf(step, run.args);
  if (!runAlias(step, place, subcommand.text, rest)) readSubcommand(step, callOf(run, place, subcommand.text, rest));
}

function readSubcommand(step: Step, call: GitCall): void {
  const { name, run, words } = call;
  const asksForHelp = words[0]?.text === '--help' || (words.length === 1 && words[0]?.text === '-h');
  if (!asksForHelp || !programNamed(`git ${name}`)) applyTable(step, call);
  // What follows goes to `git help`, and may have it start a browser.
  else if (words.length === 1) step.mark('read-only');
  if (!onlyLooks(call, step.scene)) step.mark('unsafe');
  runCommands(step, call);
  if (asksForHelp) return;

  spellInFull(call);
  touchFiles(step, call);
  if (run.traits.has('read-only')) {
    printOutputs(step, call);
    return;
  }
  readChanges(step, isTooLong(step) ? { ...call, layout: undefined } : call);
  if (!run.remote) noteChange(step, call);
}

/** So far into a command git is asked for no more proof, and whatever needs one asks. */
function isTooLong(step: Step): boolean {
  return step.earlier.length > MOST_EFFECTS_FOLLOWED || earlierChanges(step).length > MOST_CHANGES_FOLLOWED;
}

function readChanges(step: Step, call: GitCall): void {
  const { name, args, run } = call;
  if (!NO_COMMITS.test(name)) step.mark('commits');
  loseFiles(step, call);
  // A new worktree shares its branches with the repository, and a new clone has its own.
  if (call.redirected || newCheckoutAt(step, call.folder) !== 'clone') loseCommits(step, call);
  if (name === 'gc' && ownSettings(run).some(expiresNow)) step.destroy(['git-recovery']);
  if (movesHooks(call)) step.mark('moves-hooks');
  if (PUSHES.has(name)) readPush(step, call, args);
  const [verb, remote, branch] = args.operands;
  if (name === 'subtree' && verb?.text === 'push' && remote && branch) {
    readPush(step, call, { options: [], operands: [remote, { text: `HEAD:${branch.text}` }] });
  }
}

/** Applies the subcommand's entry in policies/programs/git.yaml as if it were a program that ran in git's folder. */
function applyTable(step: Step, call: GitCall): void {
  const program = `git ${call.name}`;
  const file: Step['file'] = (kind, path, how) => step.file(kind, fromFolder(call, path), how);
  const line = { program, words: [{ text: program }, ...call.words], args: call.args };
  readFromTable(call.folder === step.run.cwd ? step : { ...step, file }, line);
}

/** A user's rule that names `--force` also covers `--forc`. */
function spellInFull({ name, words, run }: GitCall): void {
  const grammar = programNamed(`git ${name}`);
  const inFull = (word: Word) =>
    (/^--[^=]+$/.test(word.text) && parseArguments([word], grammar).options[0]?.name) || word.text;
  if (words.every((word) => inFull(word) === word.text)) return;
  run.spellings.push([{ text: 'git' }, { text: name }, ...words.map((word) => ({ ...word, text: inFull(word) }))]);
}

function expiresNow([key, { text }]: readonly [string, Word]): boolean {
  return /^gc\..*expire/.test(key) && /^(now|all|0)/.test(text);
}

/** A subcommand that is run as a program of its own is judged as the subcommand. */
function dashed(name: string): [string, Reader] {
  const read: Reader = (step) => {
    step.mark('read-only');
    step.start([{ text: 'git' }, { text: name }, ...step.run.words.slice(1)]);
  };
  return [`git-${name}`, read];
}

const DASHED = [
  'lfs',
  'filter-repo',
  'filter-branch',
  'subtree',
  'push',
  'reset',
  'clean',
  'checkout',
  'restore',
  'stash',
  'branch',
];

export const gitReaders: Record<string, Reader> = { git: readGit, ...Object.fromEntries(DASHED.map(dashed)) };
