import type { World } from '../core/world.ts';
import type { Effect } from '../effects/effect.ts';
import type { Policy } from '../policy/policy.ts';

/** UNBUILT. Adds to each push what is known of its tests, and the requirements that it does not meet. */
export function weighPushes(_effects: readonly Effect[], _policy: Policy, _world: World): void {}
