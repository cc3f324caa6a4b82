import type { Call } from '../../core/call.ts';
import type { Effect } from '../effect.ts';
import type { Scene } from '../scene.ts';

/** UNBUILT. Adds the traits that only the whole call shows, such as where a secret ends up. Runs last. */
export function followFlows(_effects: readonly Effect[], _call: Call, _scene: Scene): void {}
