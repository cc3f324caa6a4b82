import type { Call } from '../../core/call.ts';
import type { Effect } from '../effect.ts';
import type { Scene } from '../scene.ts';
import { markDaemonContact } from './daemon.ts';
import { markLeaks } from './leaks.ts';
import { leadsOut, markReach } from './reach.ts';
import { markUnhooking } from './settings.ts';

/** Adds the traits that only the whole call shows, such as where a secret ends up. Runs last. */
export function followFlows(effects: readonly Effect[], call: Call, scene: Scene): void {
  const sends = effects.some((effect) => effect.kind === 'network' && effect.sends);
  for (const effect of effects) {
    const { kind, traits } = effect;
    if (kind === 'read') {
      if (effect.recursive && !traits.has('names-only')) markReach(effect, sends, call, scene);
      const follows = traits.has('project') && traits.has('names-only') && effect.by?.traits.has('follows-links');
      if (follows && leadsOut(effect.real, scene)) traits.delete('project');
    } else if (kind === 'write' || kind === 'delete') {
      if (traits.has('claude-settings')) markUnhooking(effect, effects, call, scene);
      // The project's own clean-up, which its authors have already thought about.
      const isUnproven = traits.has('unfound') || traits.has('unresolved');
      if (isUnproven && effect.scripts.at(-1)?.isCommitted()) traits.add('routine');
    }
  }
  markLeaks(effects, scene);
  markDaemonContact(effects, scene);
}
