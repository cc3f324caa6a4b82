import type { Call } from '../../core/call.ts';
import type { Effect } from '../effect.ts';
import type { Scene } from '../scene.ts';
import { markDaemonContact } from './daemon.ts';
import { markLeaks } from './leaks.ts';
import { mayReachSecret } from './reach.ts';
import { markUnhooking } from './settings.ts';

/** Adds the traits that only the whole call shows, such as where a secret ends up. Runs last. */
export function followFlows(effects: readonly Effect[], call: Call, scene: Scene): void {
  const sends = effects.some((effect) => effect.kind === 'network' && effect.sends);
  for (const effect of effects) {
    const { kind, traits } = effect;
    if (kind === 'read') {
      // Looking through a folder takes time, and matters only to an approval or to what is sent.
      const matters = sends || (traits.has('project') && (effect.by?.traits.has('read-only') ?? true));
      if (effect.recursive && matters && !traits.has('names-only') && mayReachSecret(effect, call, scene)) {
        traits.add('may-reach-secret');
      }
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
