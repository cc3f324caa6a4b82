import { dirname, join, resolve } from 'node:path';
import { HEADS } from '../core/git-questions.ts';
import { fitsWildcard } from '../core/wildcard.ts';
import type { World } from '../core/world.ts';
import { type GitCall, operandsOf } from '../effects/git/call.ts';
import { hasOption, valuesOf } from '../effects/programs/arguments.ts';
import { findCheckout, type Layout } from '../git/layout.ts';
import { HOLE } from '../shell/word.ts';

/** A checkout, and the names by which the repository's other checkouts can reach its HEAD and its branch. */
interface Holder {
  readonly root: string;
  readonly refs: readonly string[];
}

/** The roots of the checkouts that a git command changes from afar, through the refs and records that they share. */
export function checkoutsReachedBy(call: GitCall, world: World): string[] {
  if (!call.layout || call.run.traits.has('read-only') || hasOption(call.args, '--dry-run')) return [];
  const [action, path] = operandsOf(call);
  if (call.name === 'worktree' && path && (action === 'remove' || action === 'move')) {
    // The end of its path is enough to name a worktree.
    const named = checkoutsOf(call.layout, world).find(({ root }) => root.endsWith(`/${path}`));
    return [named?.root ?? resolve(call.folder ?? '/', path)];
  }
  const layout = call.name === 'push' ? pushedInto(call, world) : call.layout;
  const patterns = refsChangedBy(call).map((ref) => ref.replaceAll(HOLE, '*'));
  if (!layout || patterns.length === 0) return [];
  return checkoutsOf(layout, world)
    .filter(({ refs }) => refs.some((ref) => patterns.some((pattern) => fitsWildcard(pattern, ref))))
    .map(({ root }) => root);
}

function checkoutsOf({ commonDir }: Layout, world: World): Holder[] {
  const holder = (root: string, gitDir: string, prefix: string): Holder => {
    const branch = /^ref: (\S+)/.exec(world.text(join(gitDir, 'HEAD')) ?? '')?.[1];
    return { root, refs: [`${prefix}/HEAD`, ...(branch ? [branch] : [])] };
  };
  const linked = world.list(join(commonDir, 'worktrees')).flatMap((name) => {
    const gitDir = join(commonDir, 'worktrees', name);
    const marker = world.text(join(gitDir, 'gitdir'))?.trim();
    return marker ? holder(dirname(resolve(gitDir, marker)), gitDir, `worktrees/${name}`) : [];
  });
  return [holder(dirname(commonDir), commonDir, 'main-worktree'), ...linked];
}

/** The repository that a push goes to, if a path names it: `git push . HEAD:main`. */
function pushedInto(call: GitCall, world: World): Layout | undefined {
  const [remote = ''] = operandsOf(call);
  const path = remote.replace(/^file:\/\//, '').replace(/\/\.git\/?$/, '');
  return call.folder && /^[./]/.test(path) ? findCheckout(resolve(call.folder, path), world) : undefined;
}

/** The full names of the refs that a command moves, deletes or takes over. They may hold holes and wildcards. */
function refsChangedBy(call: GitCall): string[] {
  const operands = operandsOf(call);
  if (call.name === 'symbolic-ref') return operands;
  if (call.name !== 'update-ref') return branchesChangedBy(call).map((name) => name.replace(/^(?!refs\/)/, HEADS));
  if (!hasOption(call.args, '--stdin')) return operands.slice(0, 1);
  const input = call.run.stdin?.text ?? HOLE;
  const named = [...input.matchAll(/^(?:symref-)?(?:update|delete) (\S+)/gm)].map(([, ref = '']) => ref);
  return input.includes(HOLE) ? [HOLE] : named;
}

function branchesChangedBy(call: GitCall): string[] {
  const has = (...names: string[]) => hasOption(call.args, ...names);
  const values = (...names: string[]) => valuesOf(call.args, ...names).map(({ text }) => text);
  const operands = operandsOf(call);
  switch (call.name) {
    case 'branch':
      if (has('-r', '--remotes')) return [];
      if (has('-d', '-D', '--delete', '-m', '-M', '--move')) return operands;
      if (has('-c', '-C', '--copy')) return operands.slice(-1);
      return has('-f', '--force') ? operands.slice(0, 1) : [];
    case 'checkout':
    case 'switch':
      return [...values('-B', '-C', '--force-create'), ...(has('--ignore-other-worktrees') ? operands : [])];
    case 'worktree':
      return has('-f', '--force') && !has('-b', '-B', '-d', '--detach') ? operands.slice(2) : values('-B');
    case 'rebase':
      return operands.slice(has('--root') ? 0 : 1);
    case 'fetch':
    case 'pull':
      return operands.slice(1).flatMap((refspec) => refspec.split(':').slice(1));
    case 'push':
      return operands.slice(1).map((refspec) => refspec.replace(/^\+|.*:/g, ''));
    case 'filter-branch':
      return operands.map((name) => (name === '--all' || name === '--branches' ? '*' : name));
    case 'filter-repo':
      return has('--analyze', '--refs') ? values('--refs') : ['*'];
    default:
      return [];
  }
}
