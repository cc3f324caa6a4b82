import { clientWorktree } from '../claude/agent-folders.ts';
import { isWithin } from '../core/paths.ts';
import type { Effect } from '../effects/effect.ts';
import { knownCall } from '../effects/git/call.ts';
import type { Scene } from '../effects/scene.ts';
import { findCheckout } from '../git/layout.ts';
import type { Finding } from '../policy/verdict.ts';
import { checkoutsReachedBy } from './branches.ts';
import { changedBy, committedIn } from './changes.ts';

/** A subagent's change to a checkout of the project other than its own. `isolated` is what its definition asks for. */
export function worktreeEscape(
  cwd: string,
  isolated: boolean,
  effects: readonly Effect[],
  scene: Scene,
): Finding | undefined {
  const made = clientWorktree(cwd);
  if (!made && !isolated) return undefined;
  const { world } = scene;
  const main = world.realPath(made?.main ?? scene.project);
  const repository = findCheckout(main, world);
  const around = made ? world.realPath(made.own) : findCheckout(cwd, world)?.root;
  const own = around === repository?.root ? undefined : around;

  const isForeign = (path: string) => {
    if (own && isWithin(path, own)) return false;
    if (isWithin(path, main) || isWithin(main, path)) return true;
    return repository !== undefined && findCheckout(path, world)?.commonDir === repository.commonDir;
  };
  const touchedBy = (effect: Effect) => {
    if (effect.remote) return [];
    const git = knownCall(effect);
    return [...changedBy(effect, effects), ...committedIn(effect), ...(git ? checkoutsReachedBy(git, world) : [])];
  };
  const effect = effects.find((each) => touchedBy(each).some((path) => isForeign(world.realPath(path))));
  if (!effect) return undefined;
  const instead = own
    ? `Make the change under ${own}, on your own branch, and hand anything else back to your parent agent.`
    : 'You were started outside a worktree of your own. Hand the change back to your parent agent.';
  return { rule: 'agents.worktree', layer: isolated ? 'agent' : undefined, instead, effect };
}
