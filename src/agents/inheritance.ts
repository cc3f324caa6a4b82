import type { Agent } from '../core/call.ts';
import type { Site } from '../core/locations.ts';
import { fitsWildcard } from '../core/wildcard.ts';
import type { Pattern } from '../policy/pattern.ts';
import type { Policy } from '../policy/policy.ts';
import { definitionOf } from './definitions.ts';
import { type Limits, limitsOf, ownRules } from './limits.ts';

/**
 * The limits that an agent takes over from the subagents above it, so that starting another is no way round a refusal.
 * The main agent passes nothing down: a limit on it is there to make it delegate.
 */
export function inheritedLimits(agent: Agent, ancestors: readonly Agent[], site: Site, policy: Policy): Limits[] {
  const [parent, ...above] = ancestors;
  if (!parent) return [];
  const bans = ownRules(parent, 'deny', policy).filter((ban) => !ownRules(agent, 'deny', policy).includes(ban));
  const own = limitsOf(parent, site, policy).map((limits) => ({ ...limits, denied: [...limits.denied, ...bans] }));
  const hasRole = definitionOf(agent, site) !== undefined;

  return [...own, ...inheritedLimits(parent, above, site, policy)].flatMap((limits) => {
    const listed = limits.only.flatMap(({ patterns }) => patterns);
    if (listed.some((pattern) => namesAgent(pattern, agent))) return [];
    // An agent without a shell that lists Agent is a coordinator, whose helpers are meant to do what it cannot.
    const only = !hasRole && listed.some(({ tool }) => tool === 'Bash') ? limits.only : [];
    const access = limits.access.filter(({ level }) => level !== 'no-file-change' || only.length > 0);
    return { ...limits, only, access, memory: false, mustInclude: [] };
  });
}

function namesAgent(pattern: Pattern, { type = '' }: Agent): boolean {
  if (pattern.kind !== 'input' || pattern.tool !== 'Agent') return false;
  return fitsWildcard(pattern.specifier.toLowerCase(), type.toLowerCase());
}
