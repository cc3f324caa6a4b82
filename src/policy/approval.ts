import { needsUser } from '../claude/permissions.ts';
import type { Call } from '../core/call.ts';
import { isWithin } from '../core/paths.ts';
import { type Effect, isFileEffect } from '../effects/effect.ts';
import { appliesTo, covers } from './match.ts';
import { mayReach } from './path-pattern.ts';
import type { Permission, Policy } from './policy.ts';
import type { Match } from './verdict.ts';

const READ_ONLY: Match = {
  rule: 'read-only',
  decision: 'allow',
  layer: 'built-in',
  reason: 'Every part is read-only.',
};

/** Whether an effect provably changes nothing. It may still look at something that it should not. */
export function isReadOnly({ kind, traits }: Effect): boolean {
  if (kind === 'run') return traits.has('read-only') && !traits.has('unsafe');
  return kind === 'read' || (kind === 'network' && traits.has('read-only'));
}

/** Whether an effect needs nobody's permission: it is read-only, and what it reads is the project's and no secret. */
export function isHarmless(effect: Effect): boolean {
  const { traits } = effect;
  if (effect.kind !== 'read') return isReadOnly(effect) && !traits.has('may-expose');
  return (
    traits.has('project') && (traits.has('names-only') || !(traits.has('secret') || traits.has('may-reach-secret')))
  );
}

/** The matches that together approve a call that no rule stops, or none if any part of it is unaccounted for. */
export function approvalsOf(
  permissions: readonly Permission[],
  call: Call,
  effects: readonly Effect[],
  policy: Policy,
): Match[] {
  if (policy.degraded || needsUser(call)) return [];
  if (effects.some((effect) => couldMeetRule(effect, call, permissions, policy))) return [];
  // Claude Code drops broad allow rules in these modes on purpose.
  const usable = call.mode === 'auto' || call.mode === 'plan' ? [] : permissions;
  const allows = usable.filter(({ decision }) => decision === 'allow');
  const used = new Set<Permission>();
  // A PowerShell command is not analysed, so only the call as a whole can be covered.
  const parts = effects.length > 0 && call.action.kind !== 'powershell' ? effects : [undefined];
  for (const effect of parts) {
    const permission = allows.find(({ pattern }) => covers(pattern, call, effect));
    if (permission && (!effect || mayBeCovered(effect, call, policy))) used.add(permission);
    else if (!effect || !isHarmless(effect)) return [];
  }
  if (used.size === 0) return call.mode === 'dont-ask' ? [] : [READ_ONLY];
  return [...used].map(({ pattern, layer, file, reason }) => ({
    rule: pattern.text,
    decision: 'allow',
    layer,
    reason: reason ?? `Matches an allow rule in ${file}.`,
  }));
}

/** A rule for a command vouches for the scripts that it starts, and not for whatever folder, file or text it is pointed at. */
function mayBeCovered(effect: Effect, call: Call, { project, addedFolders }: Policy): boolean {
  if (effect.traits.has('may-reach-secret') && effect.scripts.length === 0) return false;
  if (call.action.kind !== 'shell') return effect.kind !== 'unknown';
  if (effect.kind === 'unknown') return effect.scripts.at(-1)?.isCommitted() ?? false;
  if (effect.kind === 'run' && effect.typed) {
    const { cwd } = effect;
    return cwd !== undefined && [project, call.cwd, ...addedFolders].some((folder) => isWithin(cwd, folder));
  }
  if (!isFileEffect(effect) || effect.scripts.length > 0 || effect.remote) return true;
  return effect.traits.has('project');
}

/** Whether an effect could come upon a file that an ask or deny rule protects, without naming it. */
function couldMeetRule(effect: Effect, call: Call, byName: readonly Permission[], policy: Policy): boolean {
  if (!isFileEffect(effect) || effect.scripts.length > 0) return false;
  const { project } = policy;
  // A patch that names no path may show any file of the checkout, from whichever folder it is asked for.
  const reach = effect.traits.has('any-tracked') ? { ...effect, path: project, recursive: true } : effect;
  const isWide = reach.recursive || reach.glob;
  if (!isWide && !effect.traits.has('names-only')) return false;
  return (isWide ? policy.permissions : byName).some(
    ({ decision, pattern, agent }) =>
      decision !== 'allow' &&
      pattern.kind === 'path' &&
      (pattern.access === 'read') === (effect.kind === 'read') &&
      (agent === undefined || appliesTo(agent, call.agent)) &&
      mayReach(pattern.path, reach),
  );
}
