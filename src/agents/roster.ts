import { BUILT_IN_AGENTS } from '../claude/agent-file.ts';
import type { Agent } from '../core/call.ts';
import type { Site } from '../core/locations.ts';
import type { Policy } from '../policy/policy.ts';
import { type Definition, definitionsOf } from './definitions.ts';
import { limitsOf } from './limits.ts';
import { describeLimits, describeRules } from './wording.ts';

/** One agent as `hookgate agents` lists it. */
export interface RosterEntry {
  readonly name: string;
  /** `none` is an agent with no file, which gets the policy alone. */
  readonly source: Definition['origin'] | 'built-in' | 'none';
  readonly file?: string;
  readonly model?: string;
  readonly limits: readonly string[];
}

/** The agents that have a definition, are built in, are named by the policy, or are among those seen at work. */
export function rosterOf(site: Site, policy: Policy, seen: Iterable<string>): RosterEntry[] {
  const keys = [...policy.agents, ...policy.permissions].flatMap(({ agent }) => agent ?? []);
  const candidates: Omit<RosterEntry, 'limits'>[] = [
    ...definitionsOf(site)
      .map(({ type, origin, file, model }) => ({ name: type, source: origin, file, model }))
      .sort((a, b) => a.name.localeCompare(b.name)),
    ...BUILT_IN_AGENTS.map(({ name }) => ({ name, source: 'built-in' as const })),
    ...[...seen, ...keys.filter((key) => !key.includes('*'))].map((name) => ({
      name,
      source: name === 'main' ? ('built-in' as const) : ('none' as const),
    })),
  ];
  const named = new Set<string>();
  return candidates
    .filter(({ name }) => !named.has(name.toLowerCase()) && named.add(name.toLowerCase()))
    .map((entry) => {
      const agent: Agent = entry.name === 'main' ? {} : { id: entry.name, type: entry.name };
      return {
        ...entry,
        limits: [...limitsOf(agent, site, policy).flatMap(describeLimits), ...describeRules(agent, policy)],
      };
    });
}
