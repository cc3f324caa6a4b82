import type { Agent } from '../core/call.ts';
import type { Pattern } from '../policy/pattern.ts';
import type { Policy } from '../policy/policy.ts';
import { type Access, type Limits, ownRules } from './limits.ts';

const ACCESS: Record<Access['level'], string | undefined> = {
  full: undefined,
  'no-file-change': 'no changes to project files',
  'no-edit': 'no changes to project files or remote services, and no commits or pushes',
  'read-only': 'read-only',
};

function listed(patterns: readonly Pattern[]): string {
  return patterns.map(({ text }) => text).join(', ');
}

/** Each limit in a few words. There are none for an agent that is free. */
export function describeLimits({ only, denied, access, worktree, mustInclude }: Limits): string[] {
  const isLeft = ({ text }: Pattern) => !denied.some((pattern) => pattern.text === text);
  return [
    ...only
      .map(({ patterns }) => patterns.filter(isLeft))
      .map((patterns) => (patterns.length > 0 ? `only ${listed(patterns)}` : 'no tools')),
    denied.length > 0 && `never ${listed(denied)}`,
    ACCESS[access[0]?.level ?? 'full'],
    worktree && 'changes only in its own worktree',
    mustInclude.length > 0 && `the final report must include ${mustInclude.join(', ')}`,
  ].filter((part) => typeof part === 'string');
}

/** The deny and ask rules that the policy has for this agent in particular. */
export function describeRules(agent: Agent, policy: Policy): string[] {
  const [denied, asked] = [listed(ownRules(agent, 'deny', policy)), listed(ownRules(agent, 'ask', policy))];
  return [denied && `never ${denied}`, asked && `the user is asked about ${asked}`].filter(Boolean);
}

/** The limits as the agent is told them, or nothing if it has none. */
export function tellLimits(
  roles: readonly Limits[],
  isSubagent: boolean,
  more: readonly string[] = [],
): string | undefined {
  const parts = [...new Set([...roles.flatMap(describeLimits), ...more])];
  if (parts.length === 0) return undefined;
  const rest = isSubagent
    ? 'Hand anything else back to your parent agent in your report.'
    : 'Leave the rest to the user.';
  return `Your limits: ${parts.join('; ').replace('its own', 'your own')}. ${rest}`;
}
