import { BUILT_IN_AGENTS } from '../claude/agent-file.ts';
import type { Agent } from '../core/call.ts';
import type { Layer } from '../core/decision.ts';
import type { Site } from '../core/locations.ts';
import { appliesTo } from '../policy/match.ts';
import type { Pattern } from '../policy/pattern.ts';
import type { AgentSection, Policy } from '../policy/policy.ts';
import { type Definition, definitionOf } from './definitions.ts';

/** From loose to strict. `no-file-change` leaves commits and services open, and is what a missing Edit tool implies. */
const LEVELS = ['full', 'no-file-change', 'no-edit', 'read-only'] as const;

export interface Access {
  readonly level: (typeof LEVELS)[number];
  readonly layer: Layer;
}

export interface ToolLimit {
  readonly patterns: readonly Pattern[];
  readonly layer: Layer;
  readonly mayLoosen?: boolean;
}

/** What one role may do: a definition, with the policy's sections applied. */
export interface Limits {
  /** A call must fit each of these. */
  readonly only: readonly ToolLimit[];
  readonly denied: readonly Pattern[];
  /** Each of these holds. The strictest is first. */
  readonly access: readonly Access[];
  readonly worktree: boolean;
  readonly memory: boolean;
  readonly mustInclude: readonly string[];
}

const EDITORS = ['Edit', 'Write', 'MultiEdit'];

/** The limits that bind an agent. A main thread that was started as a named agent has two roles. */
export function limitsOf(agent: Agent, site: Site, policy: Policy): Limits[] {
  const sections = policy.agents.filter((section) => appliesTo(section.agent, agent));
  const { id, type } = agent;
  const definition = type === undefined ? undefined : (definitionOf(agent, site) ?? builtIn(type));
  if (id !== undefined) return [merge(definition, sections)];
  const asMain = sections.filter((section) => section.agent === 'main');
  const asType = sections.filter((section) => section.agent !== 'main');
  return [...(asMain.length > 0 ? [merge(undefined, asMain)] : []), ...(type ? [merge(definition, asType)] : [])];
}

/** What the policy denies, or asks about, for this agent in particular. */
export function ownRules(agent: Agent, wanted: 'deny' | 'ask', { permissions }: Policy): Pattern[] {
  return permissions
    .filter((rule) => rule.decision === wanted && rule.agent !== undefined && appliesTo(rule.agent, agent))
    .map(({ pattern }) => pattern);
}

function builtIn(type: string): Partial<Definition> | undefined {
  return BUILT_IN_AGENTS.find(({ name }) => name.toLowerCase() === type.toLowerCase());
}

function isWildcard(section: AgentSection): boolean {
  return section.agent.includes('*');
}

/** Within each layer, a section that names the agent has the last word. */
function inOrder(sections: readonly AgentSection[]): AgentSection[] {
  const rank = (section: AgentSection) =>
    2 * sections.findIndex(({ layer }) => layer === section.layer) + (isWildcard(section) ? 0 : 1);
  return sections.toSorted((a, b) => rank(a) - rank(b));
}

/** A trusted section that names the agent replaces what was set before, unless that is managed. Any other adds to it. */
function merge(definition: Partial<Definition> = {}, sections: readonly AgentSection[]): Limits {
  const { denied = [], worktree = false, memory = false } = definition;
  const disallows = (name: string) => denied.some(({ kind, tool }) => kind === 'tool' && tool === name);
  const declared = definition.access ?? (disallows('Edit') && disallows('Write') ? 'no-edit' : undefined);
  let access: Access[] = declared ? [{ level: declared, layer: 'agent' }] : [];
  let only = (definition.only ?? []).map((patterns): ToolLimit => ({ patterns, layer: 'agent' }));

  for (const section of inOrder(sections)) {
    const { layer, mayLoosen } = section;
    const replaces = mayLoosen && !isWildcard(section);
    const stays = (limit: { layer: Layer }) => !replaces || (limit.layer === 'managed' && layer !== 'managed');
    if (section.only) only = [...only.filter(stays), { patterns: section.only, layer, mayLoosen }];
    if (section.access && (replaces || section.access !== 'full'))
      access = [...access.filter(stays), { level: section.access, layer }];
  }

  const isLifted = (limit: ToolLimit) =>
    access.some(({ level, layer }) => level === 'full' && (limit.layer !== 'managed' || layer === 'managed'));
  const hasEditor = ({ patterns }: ToolLimit) =>
    patterns.some(({ tool }) => tool === '*' || (EDITORS.includes(tool) && !disallows(tool)));
  const implied = only
    .filter((limit) => !hasEditor(limit) && !isLifted(limit))
    .map(({ layer }): Access => ({ level: 'no-file-change', layer }));
  return {
    only,
    denied,
    access: [...access, ...implied]
      .filter(({ level }) => level !== 'full')
      .sort((a, b) => LEVELS.indexOf(b.level) - LEVELS.indexOf(a.level)),
    worktree,
    memory,
    mustInclude: [...new Set(sections.flatMap((section) => section.mustInclude ?? []))],
  };
}
