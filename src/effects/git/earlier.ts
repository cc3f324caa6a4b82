import { isWithin } from '../../core/paths.ts';
import { HOLE } from '../../shell/word.ts';
import type { Effect, Run } from '../effect.ts';
import { absolute } from '../frame.ts';
import { hasOption } from '../programs/arguments.ts';
import type { Step } from '../step.ts';
import { type GitCall, knownCall, operandsOf } from './call.ts';

/** These leave no file changed, untracked or tracked that was not so before. */
const KEEPS_STATUS = new Set(['fetch', 'branch', 'tag', 'push', 'remote', 'clean', 'pull', 'switch', 'worktree', 'gc']);
/** These make files, but the analysis sees each one as an effect of its own. */
const TRANSPARENT = new Set(['mkdir', 'rm', 'rmdir', 'cd', 'pushd', 'popd', 'set', 'export', 'sleep']);

/** The runs before this one, apart from those that start it. */
export function earlierRuns({ earlier, run }: Step): Run[] {
  const starters = new Set<Effect>();
  for (let each: Run | undefined = run; each; each = each.by) starters.add(each);
  return earlier.filter((effect): effect is Run => effect.kind === 'run' && !starters.has(effect) && !effect.remote);
}

/** The git calls that change something, by the list of effects of the command line that they are part of. */
const changes = new WeakMap<readonly Effect[], GitCall[]>();

export function noteChange({ earlier }: Step, call: GitCall): void {
  const calls = changes.get(earlier);
  if (calls) calls.push(call);
  else changes.set(earlier, [call]);
}

/** Every earlier git call on this machine that changes something. */
export function earlierChanges({ earlier }: Step): readonly GitCall[] {
  return changes.get(earlier) ?? [];
}

/** Those of them that may do so in the same repository. */
export function earlierCalls(step: Step, { layout }: GitCall): GitCall[] {
  return layout
    ? earlierChanges(step).filter((call) => !call.layout || call.layout.commonDir === layout.commonDir)
    : [];
}

/** Whether what `git status` says now still holds when the call's turn comes, at least as far as there is more to lose. */
export function statusHolds(step: Step, call: GitCall): boolean {
  const root = call.layout?.root;
  if (root === undefined || call.redirected) return false;
  const writes = step.earlier.some(
    (effect) =>
      effect.kind === 'write' &&
      (isWithin(effect.real, root) || effect.real.includes(HOLE)) &&
      !(effect.by && knownCall(effect.by)),
  );
  // Staging puts new files within reach of a reset, unless a commit has surely followed.
  const last = earlierCalls(step, call).findLast(({ name }) => name === 'add' || name === 'commit');
  const commitsAll = last?.name === 'commit' && last.args.operands.length === 0 && call.run.needs(last.run);
  return !writes && earlierRuns(step).every((run) => run.traits.has('read-only') || keepsStatus(run, commitsAll));
}

function keepsStatus(run: Run, commitsAll: boolean): boolean {
  const earlier = knownCall(run);
  if (!earlier) return TRANSPARENT.has(run.program);
  const { name, args } = earlier;
  if (name === 'reset') return hasOption(args, '--hard');
  if (name === 'restore') return !hasOption(args, '-s', '--source', '-S', '--staged');
  if (name === 'checkout') return (args.beforeDashes ?? args.operands.length - 1) <= 0;
  if (name === 'stash') return /^(push|save|drop|clear|)$/.test(operandsOf(earlier)[0] ?? '');
  if (name === 'add') return commitsAll;
  return name === 'commit' || KEEPS_STATUS.has(name);
}

/** What an earlier `git stash` has put away, where the call runs only if that worked. */
export function stashedAway(step: Step, call: GitCall): 'tracked' | 'untracked' | undefined {
  const stash = earlierCalls(step, call).findLast(({ name }) => name === 'stash');
  if (!stash || stash.layout?.root !== call.layout?.root || !call.run.needs(stash.run)) return undefined;
  const [verb = 'push', ...paths] = operandsOf(stash);
  const isWhole = verb === 'save' || (verb === 'push' && paths.length === 0);
  if (!isWhole || hasOption(stash.args, '-p', '--patch', '-S', '--staged', '--pathspec-from-file')) return undefined;
  return hasOption(stash.args, '-u', '--include-untracked', '-a', '--all') ? 'untracked' : 'tracked';
}

/** What a folder is, if this command makes it as a clone or a worktree and brings no earlier work into it. */
export function newCheckoutAt(step: Step, folder: string | undefined): 'clone' | 'worktree' | undefined {
  const calls = earlierChanges(step);
  const isWorktree = (call: GitCall, verb: string) => call.name === 'worktree' && operandsOf(call)[0] === verb;
  const maker = calls.find((call) => {
    const path = call.args.operands[1];
    return (call.name === 'clone' || isWorktree(call, 'add')) && path && absolute(path, call.folder) === folder;
  });
  if (!maker || !folder || step.run.remote || step.scene.world.kind(folder)) return undefined;
  // Had it failed, git would work on the checkout around the folder. Only a removal would then fail as well.
  const isSure = step.run.needs(maker.run) || knownCall(step.run)?.name === 'worktree';
  const bringsWork =
    calls.some((call) => call.name === 'stash' || isWorktree(call, 'move')) ||
    step.earlier.some(({ traits }) => traits.has('moved'));
  if (!isSure || bringsWork) return undefined;
  return maker.name === 'clone' ? 'clone' : 'worktree';
}
