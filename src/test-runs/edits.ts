import { resolve } from 'node:path';
import type { Checkout } from '../core/git-questions.ts';
import { isWithin } from '../core/paths.ts';
import type { Effect, Run } from '../effects/effect.ts';
import { type Arguments, hasOption, parseArguments } from '../effects/programs/arguments.ts';
import { runsBehind } from '../policy/match.ts';
import type { Suite } from './recognise.ts';
import { listed } from './scope.ts';

const GIT_OPTIONS = { values: listed('-C -c --git-dir --work-tree'), optionsFirst: true };
const COMMIT_OPTIONS = { values: listed('-m --message -F --file -C -c --author --date --fixup --squash --trailer') };

/** Whether a part of a call, other than its tests, may change what a commit would hold. */
export function editsSource(effect: Effect, suites: readonly Suite[]): boolean {
  const { kind, traits } = effect;
  const edits =
    traits.has('edits') ||
    ((kind === 'write' || kind === 'delete') && traits.has('project') && !traits.has('build') && !isLog(effect.path));
  return edits && !runsBehind(effect).some((run) => suites.some((suite) => suite.run === run));
}

/** Whether a run may bring in commits whose content is not what is on disk now. */
export function movesHead(effect: Effect): boolean {
  if (effect.kind !== 'run' || !effect.traits.has('commits')) return false;
  const { options, operands } = argumentsOf(effect);
  const startsBranchHere = operands.length === 1 && options.some(({ name }) => name === '-b' || name === '-c');
  return !startsBranchHere && !listed('add commit tag push fetch').includes(subcommandOf(effect) ?? '');
}

/** The files of a checkout that are still not committed once these parts of a call have run. */
export function leftUncommitted(
  checkout: Checkout,
  earlier: readonly Effect[],
): { changed: string[]; untracked: string[] } {
  const git = earlier.filter((effect) => effect.kind === 'run').filter(({ program }) => program === 'git');
  const lastCommit = git.findLast((run) => subcommandOf(run) === 'commit');
  if (!lastCommit) return { changed: [...checkout.changed], untracked: [...checkout.untracked] };

  const adds = git.slice(0, git.indexOf(lastCommit)).filter((run) => subcommandOf(run) === 'add');
  const added = (runs: readonly Run[]) =>
    runs.flatMap((run) => pathsOf(run, ['-A', '--all', '-u', '--update'], checkout));
  const outside = (paths: readonly string[]) => (file: string) => !paths.some((path) => isWithin(file, path));
  const named = pathsOf(lastCommit, [], checkout);
  if (named.length > 0) return { changed: checkout.changed.filter(outside(named)), untracked: [...checkout.untracked] };
  return {
    changed: hasOption(argumentsOf(lastCommit), '-a', '--all') ? [] : checkout.unstaged.filter(outside(added(adds))),
    untracked: checkout.untracked.filter(
      outside(added(adds.filter((run) => !hasOption(argumentsOf(run), '-u', '--update')))),
    ),
  };
}

function subcommandOf({ words }: Run): string | undefined {
  return parseArguments(words.slice(1), GIT_OPTIONS).operands[0]?.text;
}

function argumentsOf(run: Run): Arguments {
  const { operands } = parseArguments(run.words.slice(1), GIT_OPTIONS);
  return parseArguments(operands.slice(1), subcommandOf(run) === 'commit' ? COMMIT_OPTIONS : {});
}

function isLog(path: string): boolean {
  return /\.(?:log|out)$/.test(path);
}

function pathsOf(run: Run, everything: readonly string[], { root }: Checkout): string[] {
  const args = argumentsOf(run);
  if (args.operands.length === 0) return hasOption(args, ...everything) ? [root] : [];
  return args.operands.map(({ text }) => resolve(run.cwd ?? '/dev/null', text));
}
