import { resolve } from 'node:path';
import type { Checkout } from '../core/git-questions.ts';
import { isWithin } from '../core/paths.ts';
import type { World } from '../core/world.ts';
import type { Effect } from '../effects/effect.ts';
import { type GitCall, knownCall, operandsOf } from '../effects/git/call.ts';
import { hasOption } from '../effects/programs/arguments.ts';
import { findCheckout } from '../git/layout.ts';
import { runsBehind } from '../policy/match.ts';
import type { Suite } from './recognise.ts';

const LOG_FILE = /\.(?:log|out)$/;
/** These bring in no content that is not on disk. A checkout that does has the trait `edits`. */
const KEEPS_CONTENT = ['add', 'commit', 'tag', 'push', 'fetch', 'checkout', 'switch'];

/** Whether a part of a call, other than its tests, may change what a commit would hold. */
export function editsSource(effect: Effect, suites: readonly Suite[]): boolean {
  const { kind, traits } = effect;
  const isChange = (kind === 'write' || kind === 'delete') && !LOG_FILE.test(effect.path);
  const edits = traits.has('edits') || (isChange && traits.has('project') && !traits.has('build'));
  return edits && !runsBehind(effect).some((run) => suites.some((suite) => suite.run === run));
}

/** The file that an effect changes, or the root of the checkout if it does not name its files. */
export function editedBy(effect: Effect, world: World): string | undefined {
  if (effect.remote || effect.traits.has('build')) return undefined;
  const rootOf = (folder?: string) => folder && findCheckout(folder, world)?.root;
  if (effect.kind === 'run') {
    return effect.traits.has('edits') ? (knownCall(effect)?.layout?.root ?? rootOf(effect.cwd)) : undefined;
  }
  return (effect.kind === 'write' || effect.kind === 'delete') && !effect.glob ? effect.real : undefined;
}

/** Whether a run may point a branch at content other than what is on disk now. */
export function movesBranch(effect: Effect): boolean {
  return effect.traits.has('commits') && !KEEPS_CONTENT.includes(knownCall(effect)?.name ?? '');
}

/** The files of a checkout that are still not committed once these parts of a call have run. */
export function leftUncommitted(
  checkout: Checkout,
  earlier: readonly Effect[],
): Pick<Checkout, 'changed' | 'untracked'> {
  const { root, changed, unstaged, untracked } = checkout;
  const calls = earlier.flatMap((effect) => knownCall(effect) ?? []).filter(({ layout }) => layout?.root === root);
  const commit = calls.findLast(({ name }) => name === 'commit');
  if (!commit) return { changed, untracked };

  const adds = calls.slice(0, calls.indexOf(commit)).filter(({ name }) => name === 'add');
  const addsOfNew = adds.filter(({ args }) => !hasOption(args, '-u', '--update'));
  const notIn = (files: readonly string[], takers: readonly GitCall[]) => {
    const taken = takers.flatMap((call) => pathsOf(call, root));
    return files.filter((file) => !taken.some((path) => isWithin(file, path)));
  };
  // A commit that names files leaves out the rest, staged or not.
  if (commit.args.operands.length > 0) return { changed: notIn(changed, [commit]), untracked };
  return { changed: notIn(unstaged, [...adds, commit]), untracked: notIn(untracked, addsOfNew) };
}

function pathsOf(call: GitCall, root: string): string[] {
  const { folder, args } = call;
  if (args.operands.length === 0) return hasOption(args, '-a', '-A', '--all', '-u', '--update') ? [root] : [];
  return folder === undefined ? [] : operandsOf(call).map((path) => resolve(folder, path));
}
