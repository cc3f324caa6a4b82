import { isBookkeeping } from '../claude/agent-tools.ts';
import type { Call } from '../core/call.ts';
import type { Effect, Run } from '../effects/effect.ts';
import { isReadOnly } from '../policy/approval.ts';
import { covers, hitsOf } from '../policy/match.ts';
import type { Pattern } from '../policy/pattern.ts';
import type { Finding } from '../policy/verdict.ts';
import { spell } from '../shell/word.ts';
import { permittedBy } from './commands.ts';
import type { ToolLimit } from './limits.ts';

const MOVES = new Set(['cd', 'pushd', 'popd', 'pwd']);
const FILTERS = new Set(
  `awk cat column cut date echo egrep fgrep fold grep head jq less mkdir mktemp more nl paste printf rev rg sed seq
   sleep sort tac tail tee tr uniq wait wc true false : set export exit test [ [[`.split(/\s+/),
);

/** A match of `disallowedTools`, under any spelling. */
export function deniedUse(denied: readonly Pattern[], call: Call, effects: readonly Effect[]): Finding | undefined {
  for (const pattern of denied) {
    const [hit] = hitsOf(pattern, call, effects);
    if (!hit) continue;
    const reason = `This agent may not use ${pattern.text}${hit.uncertain ? ', which this could be' : ''}.`;
    return { rule: 'agents.tool', layer: 'agent', reason, effect: hit.effect };
  }
  return undefined;
}

/** The first part of a call that a list of tools does not permit. */
export function unlistedUse(
  { patterns, layer }: ToolLimit,
  call: Call,
  effects: readonly Effect[],
): Finding | undefined {
  if (isBookkeeping(call.tool) || patterns.some((pattern) => covers(pattern, call))) return undefined;
  const isCovered = permittedBy(patterns, call, effects);
  if (call.action.kind === 'shell' && patterns.some(({ kind }) => kind === 'command')) {
    const effect = unlistedCommand(effects, isCovered);
    const what = effect?.kind === 'run' ? `\`${spell(effect.words.slice(0, 6))}\`` : 'A part of this command';
    return effect && { rule: 'agents.command', layer, reason: `${what} is not among this agent's commands.`, effect };
  }
  if (effects.length > 0 && effects.every(isCovered)) return undefined;
  const isListed = patterns.some(({ tool }) => tool === call.tool);
  const reason = isListed
    ? `This agent may not use ${call.tool} for this.`
    : `${call.tool} is not among this agent's tools.`;
  return { rule: 'agents.tool', layer, reason };
}

function unlistedCommand(effects: readonly Effect[], isCovered: (effect: Effect) => boolean): Effect | undefined {
  const rest = effects.filter((effect) => !isCovered(effect));
  const hasListed = effects.some((effect) => effect.kind === 'run' && isCovered(effect));
  const starters = new Set(effects.flatMap((effect) => (effect.kind === 'run' ? (effect.by ?? []) : [])));
  const written = new Set(effects.flatMap((effect) => (effect.kind === 'write' ? effect.real : [])));
  const isFilter = ({ program, traits }: Run) =>
    FILTERS.has(program) && !traits.has('unsafe') && (program === 'set' || !traits.has('may-expose'));
  return rest.find((effect) => {
    if (effect.kind === 'run') {
      // A wrapper such as `timeout` is judged by what it starts.
      if (isReadOnly(effect) && (MOVES.has(effect.program) || starters.has(effect))) return false;
      return !(hasListed && isFilter(effect));
    }
    // A filter is for a listed command's output. It is no way to read other files.
    if (effect.kind === 'read')
      return !(effect.traits.has('temp') || effect.traits.has('names-only') || written.has(effect.real) || !effect.by);
    if (effect.kind !== 'write') return effect.kind === 'unknown' || effect.kind === 'network';
    // Output may be kept in a temp folder, or in the project if the agent may change that.
    return (
      !effect.traits.has('temp') && (!effect.traits.has('project') || (effect.traits.has('in-place') && !!effect.by))
    );
  });
}
