import { basename, relative, resolve } from 'node:path';
import type { Checkout } from '../../core/git-questions.ts';
import { someOf } from '../../core/lists.ts';
import { isWithin } from '../../core/paths.ts';
import { fitsWildcard } from '../../core/wildcard.ts';
import { HOLE, type Word } from '../../shell/word.ts';
import { isBuildOutput } from '../local/losses.ts';
import { hasOption, valuesOf } from '../programs/arguments.ts';
import type { Step } from '../step.ts';
import { fromFolder, type GitCall, operandsOf } from './call.ts';
import { newCheckoutAt, stashedAway, statusHolds } from './earlier.ts';
import { changesIgnoreRules, mayChangeIgnoreRules } from './ignore-rules.ts';
import { coverOf, isOnDisk } from './pathspecs.ts';

/** What a call throws away. `lost` is missing where there is no proof either way. */
interface Loss {
  readonly lost?: readonly string[];
  /** Deletions and the like that it takes back too. They are no reason to ask, but an undo should cover them. */
  readonly reverted?: readonly string[];
  /** Where it happens, if that is not the call's own checkout. */
  readonly root?: string;
}

const NOTHING: Loss = { lost: [] };
const UNPROVEN: Loss = {};
const HEAD: Word = { text: 'HEAD' };
const TRAITS: Readonly<Record<string, string>> = { clean: 'git-untracked', worktree: 'git-worktree' };

/** Reports the uncommitted work that a call would throw away. It is silent only with proof that there is none. */
export function loseFiles(step: Step, call: GitCall): void {
  const { lost, reverted = [], root = call.layout?.root } = lossOf(step, call);
  if (call.name === 'clean' && call.run.traits.has('edits')) saveIgnored(step, call);
  if (lost?.length === 0) return;
  const traits = [TRAITS[call.name] ?? 'git-changes', 'loses-work'];
  if (lost) {
    const names = someOf(lost.map((path) => relative(root ?? '/', path)));
    step.destroy(traits, { paths: [...lost, ...reverted], detail: `At stake: ${names}.` });
  } else {
    if (call.name !== 'worktree' && !hasOption(call.args, '-x', '-X')) traits.push('spares-ignored');
    step.destroy(traits, { paths: root ? [root] : [] });
  }
}

/** Files that may no longer be ignored when `clean` runs are worth a snapshot, though seldom a question. */
function saveIgnored(step: Step, call: GitCall): void {
  const state = call.layout && step.scene.world.ask('checkout', call.layout.root);
  const paths = state && mayChangeIgnoreRules(step, call, state) ? preciousIgnored(state) : [];
  if (paths.length > 0) step.destroy(['loses-work'], { paths });
}

function lossOf(step: Step, call: GitCall): Loss {
  const { name, args, run } = call;
  const has = (...names: string[]) => hasOption(args, ...names);
  const [first, second] = args.operands;
  const isForced = has('-f', '--force');
  if (name === 'worktree' && first?.text === 'remove') return removeWorktree(step, call, second);
  if (!run.traits.has('edits') || (!call.redirected && newCheckoutAt(step, call.folder))) return NOTHING;
  switch (name) {
    case 'clean':
      return clean(step, call);
    case 'checkout':
      return checkout(step, call);
    case 'restore':
      return overwrite(
        step,
        call,
        args.operands,
        valuesOf(args, '-s', '--source').at(-1) ?? (has('-S', '--staged') ? HEAD : undefined),
      );
    case 'switch':
      return isForced || has('--discard-changes') ? overwrite(step, call, [], first ?? HEAD) : NOTHING;
    case 'reset':
      return has('--hard') || (has('--merge') && first) ? overwrite(step, call, [], first ?? HEAD) : NOTHING;
    case 'read-tree':
      return has('--reset') ? overwrite(step, call, [], first ?? HEAD) : NOTHING;
    case 'checkout-index':
      return isForced && !has('--prefix') ? overwrite(step, call, args.operands) : NOTHING;
    case 'rm':
      return isForced ? overwrite(step, call, args.operands, HEAD) : NOTHING;
    case 'mv':
      return isForced && second ? replace(step, call, second) : NOTHING;
    case 'submodule':
      return resetSubmodules(step, call);
    default:
      return NOTHING;
  }
}

function checkout(step: Step, call: GitCall): Loss {
  const { operands, beforeDashes } = call.args;
  const [first] = operands;
  const revisions = beforeDashes ?? (first && isRevision(step, call, first) ? 1 : 0);
  const paths = operands.slice(revisions);
  const source = revisions > 0 ? first : undefined;
  if (paths.length > 0 || hasOption(call.args, '--pathspec-from-file', '-p', '--patch'))
    return overwrite(step, call, paths, source);
  return hasOption(call.args, '-f', '--force') ? overwrite(step, call, [], source ?? HEAD) : NOTHING;
}

/** Git takes the first operand of `checkout` for a revision whenever it is one. */
function isRevision({ scene: { world } }: Step, call: GitCall, word: Word): boolean {
  if (word.text === '.' || /^:[/(]/.test(word.text)) return false;
  if (!isOnDisk(call, word, world)) return true;
  return call.layout !== undefined && Boolean(world.ask('revision', call.layout.root, word.text));
}

/** The files under some pathspecs, or all, are replaced by those of a revision, or else of the index. */
function overwrite(step: Step, call: GitCall, pathspecs: readonly Word[], source?: Word): Loss {
  const { world } = step.scene;
  const state = statusFor(step, call);
  const covers = state && coverOf(call, pathspecs, state, world);
  if (!state || !covers) return UNPROVEN;
  const revision = source && source.text !== 'HEAD' && source.text.replace(/^-$/, '@{-1}');
  const inTheWay = revision ? world.ask('filesInTheWay', state.root, revision) : [];

  const entersSubmodules = hasOption(call.args, '--recurse-submodules') || call.name === 'rm';
  const isReached = (path: string) => covers(path) && (entersSubmodules || !isInSubmodule(path, state));
  // Taking one side of a conflict is how it is resolved, and the other side stays in its commit.
  const resolved = new Set(hasOption(call.args, '--ours', '--theirs') ? state.conflicted : []);
  const staged = new Set(source ? state.staged : []);
  const reverted = (stashedAway(step, call) ? [] : source ? state.changed : state.unstaged)
    .concat(state.overlooked)
    .filter(isReached);
  // A name that is not UTF-8 cannot be looked up, so it counts as being there.
  const isThere = (path: string) =>
    (world.kind(path) !== undefined && !state.submodules.includes(path)) || path.includes('\uFFFD');
  const edited = reverted.filter((path) => (isThere(path) || staged.has(path)) && !resolved.has(path));
  const lost = [...new Set([...edited, ...(inTheWay ?? []).filter(isReached)])];
  return lost.length > 0 || inTheWay ? { lost, reverted } : UNPROVEN;
}

function clean(step: Step, call: GitCall): Loss {
  const { world } = step.scene;
  const { operands } = call.args;
  const has = (...names: string[]) => hasOption(call.args, ...names);
  const state = statusFor(step, call);
  const covers = state && coverOf(call, operands.length > 0 ? operands : [{ text: '.' }], state, world);
  if (!state || !covers) return UNPROVEN;

  // With -X a pattern adds to what is deleted, and otherwise it spares.
  const patterns = valuesOf(call.args, '-e', '--exclude').map(({ text }) => text.replace(/\/$/, ''));
  const spares = has('-X') || patterns.some((pattern) => /^[!\0]/.test(pattern)) ? [] : patterns;
  const keepsUntracked = (has('-X') && patterns.length === 0) || stashedAway(step, call) === 'untracked';
  const takesIgnored = has('-x', '-X') || spares.length < patterns.length || changesIgnoreRules(step, call, state);
  const entersFolders = has('-d', '-X') || operands.length > 0;
  const isDeleted = (path: string) =>
    covers(path) &&
    !isInSubmodule(path, state) &&
    !spares.some((pattern) => fitsWildcard(pattern, basename(path)) || pattern === relative(state.root, path)) &&
    (entersFolders || world.kind(path) !== 'folder' || isWithin(call.folder ?? '', path));
  return {
    lost: [...(keepsUntracked ? [] : state.untracked), ...(takesIgnored ? preciousIgnored(state) : [])].filter(
      isDeleted,
    ),
  };
}

/** `git mv --force` replaces a file that is there. */
function replace(step: Step, call: GitCall, target: Word): Loss {
  const path = step.scene.world.realPath(resolve(call.folder ?? `/${HOLE}`, target.text));
  if (step.scene.world.kind(path) !== 'file') return NOTHING;
  const state = statusFor(step, call);
  if (!state) return UNPROVEN;
  return [...state.changed, ...state.untracked, ...state.ignored].some((other) => isWithin(path, other))
    ? { lost: [path] }
    : NOTHING;
}

/** Unless it is forced, git refuses a worktree that has changes, but it deletes ignored files either way. */
function removeWorktree(step: Step, call: GitCall, word: Word | undefined): Loss {
  const {
    earlier,
    scene: { world },
  } = step;
  const isForced = hasOption(call.args, '-f', '--force');
  const root = resolve(call.run.cwd ?? `/${HOLE}`, word ? fromFolder(call, word).text : HOLE);
  if (newCheckoutAt(step, root)) return NOTHING;
  if (call.run.remote || world.kind(`${root}/.git`) !== 'file') return isForced ? UNPROVEN : NOTHING;
  const isWritten = earlier.some((effect) => effect.kind === 'write' && isWithin(effect.path, root));
  const state = isWritten ? undefined : world.ask('checkout', root);
  if (!state) return { root };
  return { root, lost: [...(isForced ? [...state.changed, ...state.untracked] : []), ...preciousIgnored(state)] };
}

function resetSubmodules(step: Step, call: GitCall): Loss {
  const [verb, ...rest] = operandsOf(call);
  if (verb === 'add' || !rest.some((word) => word === '-f' || word === '--force')) return NOTHING;
  const state = statusFor(step, call);
  if (!state) return UNPROVEN;
  const others = verb === 'deinit' ? [...state.untracked, ...preciousIgnored(state)] : [];
  return {
    lost: [...state.changed, ...others].filter(
      (path) => isInSubmodule(path, state) && !state.submodules.includes(path),
    ),
  };
}

function isInSubmodule(path: string, { submodules }: Checkout): boolean {
  return submodules.some((root) => isWithin(path, root));
}

function preciousIgnored({ root, ignored }: Checkout): string[] {
  return ignored.filter((path) => !isBuildOutput(relative(root, path)));
}

/** What `git status` says, if that still holds when the call's turn comes. */
function statusFor(step: Step, call: GitCall): Checkout | null | undefined {
  return call.layout && statusHolds(step, call) ? step.scene.world.ask('checkout', call.layout.root) : undefined;
}
