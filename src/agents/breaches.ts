import type { Call } from '../core/call.ts';
import type { Effect } from '../effects/effect.ts';
import type { Scene } from '../effects/scene.ts';
import type { Policy } from '../policy/policy.ts';
import type { Finding } from '../policy/verdict.ts';

/** UNBUILT. The ways in which a call goes past its agent's limits. `transcript` is the session's. */
export function breachesOf(
  _call: Call,
  _effects: readonly Effect[],
  _context: { scene: Scene; policy: Policy; transcript?: string },
): Finding[] {
  return [];
}
