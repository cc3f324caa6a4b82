import type { Call } from '../core/call.ts';
import type { Effect } from './effect.ts';
import type { Scene } from './scene.ts';

/** UNBUILT. All that a call would do, in order. Nothing is run to find out. */
export function effectsOf(_call: Call, _scene: Scene): Effect[] {
  return [{ kind: 'unknown', chain: [], scripts: [], traits: new Set() }];
}
