import type { Call } from '../core/call.ts';
import { stops } from '../core/decision.ts';
import { flatMap } from '../core/lists.ts';
import type { Effect } from '../effects/effect.ts';
import { approvalsOf, isReadOnly } from './approval.ts';
import { findingsIn, weigh } from './built-in.ts';
import { stopsByPermission } from './permissions.ts';
import type { Policy } from './policy.ts';
import { permissionsFor } from './rule-index.ts';
import type { Finding, Match } from './verdict.ts';

/** Every rule that a call matches. The strictest decides, and allow rules count only when nothing stops the call. */
export function decide(call: Call, effects: readonly Effect[], raised: readonly Finding[], policy: Policy): Match[] {
  const permissions = permissionsFor(call, effects, policy);
  const builtIn = flatMap(raised.concat(findingsIn(effects)), (finding) => weigh(finding, call, effects, policy));
  const matches = builtIn.concat(stopsByPermission(permissions, call, effects, policy));
  if (policy.degraded && mayChangeSomething(call, effects)) matches.push(policy.degraded);
  if (matches.some((match) => stops(match.decision))) return matches;
  return [...approvalsOf(permissions, call, effects, policy), ...matches];
}

function mayChangeSomething({ action, tool }: Call, effects: readonly Effect[]): boolean {
  return action.kind === 'powershell' || tool.startsWith('mcp__') || !effects.every(isReadOnly);
}
