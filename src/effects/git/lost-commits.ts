import { HEADS } from '../../core/git-questions.ts';
import { HOLE } from '../../shell/word.ts';
import { hasOption, valuesOf } from '../programs/arguments.ts';
import type { Step } from '../step.ts';
import { type GitCall, operandsOf } from './call.ts';
import { earlierCalls, earlierRuns } from './earlier.ts';
import { foresee } from './foresee.ts';

/** A ref that is deleted, or pointed at another revision. */
interface Move {
  /** A full name, or `HEAD` for whatever is checked out. */
  readonly ref: string;
  readonly to?: string;
  /** The command also serves to make the ref, so it need not be there. */
  readonly creates?: boolean;
}

/** Reports the commits that no branch, tag or remote would lead to any more, and the stashes that would be dropped. */
export function loseCommits(step: Step, call: GitCall): void {
  if (call.name === 'stash') dropStashes(step, call);
  const moves = movesOf(call);
  if (moves.length === 0) return;
  const count = stranded(step, call, moves);
  // One question about a command is enough where the answer would only be that nothing is known.
  const isAsked = step.earlier.some((effect) => effect.kind === 'destroy' && effect.by === call.run);
  if (count === 0 || (count === undefined && isAsked)) return;
  const detail = count && `${count === 1 ? '1 commit is' : `${count} commits are`} on no other branch, tag or remote.`;
  step.destroy(['git-commits'], detail ? { detail } : {});
}

function movesOf(call: GitCall): Move[] {
  const has = (...names: string[]) => hasOption(call.args, ...names);
  const operands = operandsOf(call);
  const [first, second] = operands;
  const branch = (name: string) => `refs/heads/${name}`;
  switch (call.name) {
    case 'reset':
      return has('--hard', '--keep', '--merge') && first && first !== 'HEAD' ? [{ ref: 'HEAD', to: first }] : [];
    case 'checkout':
    case 'switch':
      return valuesOf(call.args, '-B', '-C', '--force-create').map(({ text }) => ({
        ref: branch(text),
        to: first ?? 'HEAD',
        creates: true,
      }));
    case 'worktree':
      return valuesOf(call.args, '-B').map(({ text }) => ({
        ref: branch(text),
        to: operands[2] ?? 'HEAD',
        creates: true,
      }));
    case 'fetch':
      return operands.slice(1).flatMap((refspec) => {
        const [, plus, from, to] =
          /^(\+?)(?:refs\/heads\/)?([^:*]+):(?:refs\/heads\/|(?!refs\/))(.+)/.exec(refspec) ?? [];
        return to && (plus || has('-f', '--force')) ? [{ ref: branch(to), to: `${first}/${from}`, creates: true }] : [];
      });
    case 'update-ref':
      if (has('--stdin'))
        return /^(delete|update) /m.test(call.run.stdin?.text ?? '') || call.run.stdin?.text.includes(HOLE)
          ? [{ ref: HOLE }]
          : [];
      if (!first || !/^(HEAD$|refs\/(heads\/|stash$)|\0)/.test(first)) return [];
      return [has('-d') ? { ref: first } : { ref: first, to: second, creates: true }];
    case 'branch': {
      const isForced = has('-f', '--force', '-D', '-M', '-C');
      if (!isForced || has('-r', '--remotes') || first === undefined) return [];
      if (has('-d', '--delete', '-D')) return operands.map((name) => ({ ref: branch(name) }));
      const renames = has('-m', '--move', '-M', '-c', '--copy', '-C');
      if (renames) return [{ ref: branch(second ?? first), to: second ? first : 'HEAD', creates: true }];
      return [{ ref: branch(first), to: second ?? 'HEAD', creates: true }];
    }
    default:
      return [];
  }
}

/** The most commits that the moves would strand, however the earlier parts of the command turn out. */
function stranded(step: Step, call: GitCall, moves: readonly Move[]): number | undefined {
  const { world } = step.scene;
  const root = call.redirected ? undefined : call.layout?.root;
  const refs = root && world.ask('refs', root);
  if (!root || !refs) return undefined;
  const earlier = earlierCalls(step, call);
  const goneEarlier = earlier.flatMap(refsGivenUp);
  const saved = earlier.filter(({ run }) => call.run.needs(run)).flatMap(revisionsSaved);
  // A pull moves a branch, but adds no commit that only that branch has.
  const onlyPulls = earlier.every(
    ({ name, args }) => /^(pull|fetch)$/.test(name) || (/^(checkout|switch)$/.test(name) && args.options.length === 0),
  );

  let most = 0;
  for (const state of foresee(step, call, refs)) {
    const named = (ref: string) => (ref === 'HEAD' ? (state.branch ?? ref) : ref);
    const real = moves.filter(({ ref, creates }) => !creates || named(ref) in state.ids || ref.includes(HOLE));
    if (real.length === 0) continue;
    const gone = real.map(({ ref }) => named(ref));
    const dropped = gone.flatMap((ref) => (state.moved.has(ref) && !onlyPulls ? [] : (state.ids[ref] ?? [])));
    if (dropped.length < gone.length) return undefined;

    const kept = [...real.flatMap(({ to }) => to ?? []), ...saved];
    if (kept.some((revision) => revision.includes(HOLE))) return undefined;
    const fromHead = kept.map((revision) => revision.replace(/^(HEAD|@)(?=$|[~^])|^(?=@\{u)/, () => shortHead(state)));
    const count = world.ask('strandedCommits', root, dropped, [...gone, ...goneEarlier.map(named)], fromHead);
    if (typeof count !== 'number') return undefined;
    most = Math.max(most, count);
  }
  return most;
}

function shortHead({ branch, ids }: { branch?: string; ids: Readonly<Record<string, string>> }): string {
  return branch?.slice(HEADS.length) ?? ids.HEAD ?? 'HEAD';
}

/** The refs that an earlier call may have removed or moved back, so that they keep nothing safe. */
function refsGivenUp(call: GitCall): string[] {
  const has = (...names: string[]) => hasOption(call.args, ...names);
  const operands = operandsOf(call).map((name) => (name.includes(HOLE) ? '*' : name));
  const { name } = call;
  if (name === 'tag')
    return operands.map((tag) => `refs/tags/${tag}`).filter(() => has('-d', '--delete', '-f', '--force'));
  if (name === 'branch' && has('-d', '--delete', '-D'))
    return operands.flatMap((each) => [`refs/heads/${each}`, `refs/remotes/${each}`]);
  const prunes =
    name === 'push'
      ? has('-d', '--delete', '-f', '--force', '--prune', '--mirror') || operands.some((each) => /^[:+]/.test(each))
      : has('-p', '--prune');
  if (name === 'remote' || (prunes && /^(push|fetch|pull)$/.test(name))) return ['refs/remotes/*'];
  return movesOf(call).map(({ ref }) => (ref.includes(HOLE) ? '*' : ref));
}

/** The revisions that an earlier call has merged, or given a new name. */
function revisionsSaved(call: GitCall): string[] {
  const operands = operandsOf(call);
  if (call.name === 'merge') return hasOption(call.args, '--squash', '--no-commit', '--abort') ? [] : operands;
  const names = (call.name === 'branch' || call.name === 'tag') && call.args.options.length === 0;
  return names && operands.length > 0 ? [operands[1] ?? 'HEAD'] : [];
}

function dropStashes(step: Step, call: GitCall): void {
  const [verb, which = 'stash@{0}'] = operandsOf(call);
  if (verb !== 'drop' && verb !== 'clear') return;
  const root = call.redirected ? undefined : call.layout?.root;
  const last = earlierCalls(step, call).at(-1);
  if (verb === 'drop' && last?.name === 'stash' && call.run.needs(last.run)) {
    const [lastVerb, applied = 'stash@{0}'] = operandsOf(last);
    if (lastVerb === 'apply' && applied === which && !which.includes(HOLE)) return;
  }
  const isFirstChange = earlierRuns(step).every(({ traits }) => traits.has('read-only'));
  if (verb === 'clear' && root && isFirstChange && step.scene.world.ask('revision', root, 'refs/stash') === null)
    return;
  // What the same command stashes is still in the work tree now.
  const isFresh = earlierCalls(step, call).some(({ name, run }) => name === 'stash' && run.traits.has('edits'));
  step.destroy(['git-stash', 'loses-work', isFresh ? 'spares-ignored' : 'spares-files'], { paths: root ? [root] : [] });
}
