import { memoryFolders } from '../claude/agent-folders.ts';
import type { Call } from '../core/call.ts';
import { isWithin } from '../core/paths.ts';
import { type Effect, isFileEffect } from '../effects/effect.ts';
import type { Scene } from '../effects/scene.ts';
import type { Policy } from '../policy/policy.ts';
import type { Finding } from '../policy/verdict.ts';
import { excessAccess } from './access.ts';
import { definitionFiles } from './definitions.ts';
import { inheritedLimits } from './inheritance.ts';
import { limitsOf } from './limits.ts';
import { lineageOf, type Records } from './lineage.ts';
import { deniedUse, unlistedUse } from './tools.ts';
import { tellLimits } from './wording.ts';
import { worktreeEscape } from './worktree.ts';

interface Context extends Omit<Records, 'locations'> {
  readonly scene: Scene;
  readonly policy: Policy;
}

/** The ways in which a call goes past its agent's limits. */
export function breachesOf(call: Call, effects: readonly Effect[], context: Context): Finding[] {
  const { scene, policy, transcript } = context;
  const isSubagent = call.agent.id !== undefined;
  const { depth, ancestors } = lineageOf(call.agent, { locations: scene.locations, transcript });
  const own = limitsOf(call.agent, scene, policy);
  const roles = [...own, ...inheritedLimits(call.agent, ancestors, scene, policy)];
  const counted = withoutNotes(call, effects, scene);
  const isNoteTaking = counted.length < effects.length && !('command' in call.action);

  const findings = roles
    .filter(({ memory }) => !(memory && isNoteTaking))
    .flatMap(({ denied, only, access }) => [
      deniedUse(denied, call, effects),
      ...only.map((limit) => unlistedUse(limit, call, effects)),
      ...access.map((level) => excessAccess(level, only, call, counted, scene)),
    ])
    .filter((finding) => finding !== undefined)
    .map((finding) => ({ ...finding, instead: tellLimits(roles, isSubagent) }));
  const isolated = roles.some(({ worktree }) => worktree);
  return [
    ...findings,
    isSubagent && worktreeEscape(call.cwd, isolated, counted, scene),
    isSubagent && definitionEdit(effects, scene),
    tooDeep(depth + 1, effects, policy),
  ].filter((finding) => typeof finding === 'object');
}

/** The effects but for those on the agent's own memory folder. */
function withoutNotes({ agent }: Call, effects: readonly Effect[], scene: Scene): readonly Effect[] {
  if (!agent.type || !effects.some((effect) => isFileEffect(effect) && effect.path.includes('/agent-memory')))
    return effects;
  const folders = memoryFolders(agent.type, scene).map((folder) => scene.world.realPath(folder));
  return effects.filter((effect) => !(isFileEffect(effect) && folders.some((folder) => isWithin(effect.real, folder))));
}

function definitionEdit(effects: readonly Effect[], scene: Scene): Finding | undefined {
  const effect = effects.find((each) => {
    if ((each.kind !== 'write' && each.kind !== 'delete') || each.remote) return false;
    if (each.traits.has('agent-definition')) return true;
    const takesFolder = each.kind === 'delete' && each.recursive;
    if (!takesFolder && !each.path.endsWith('.md')) return false;
    return definitionFiles(scene).some((file) => isWithin(file, each.path) || isWithin(file, each.real));
  });
  return effect && { rule: 'agents.definition', effect };
}

function tooDeep(depth: number, effects: readonly Effect[], { limits: { agentDepth } }: Policy): Finding | undefined {
  const effect = depth > agentDepth ? effects.find(({ kind }) => kind === 'spawn') : undefined;
  const reason = `This would start an agent at level ${depth}, and limits.agentDepth is ${agentDepth}.`;
  return effect && { rule: 'agents.depth', reason, effect };
}
