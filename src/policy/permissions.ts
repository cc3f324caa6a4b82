import type { Call } from '../core/call.ts';
import type { Effect } from '../effects/effect.ts';
import { excepts, type Hit, hitsOf } from './match.ts';
import type { Pattern } from './pattern.ts';
import type { Permission, Policy } from './policy.ts';
import type { Match } from './verdict.ts';

/** The matches of the user's ask and deny rules. */
export function stopsByPermission(
  permissions: readonly Permission[],
  call: Call,
  effects: readonly Effect[],
  policy: Policy,
): Match[] {
  return permissions.flatMap((permission): Match[] => {
    const { decision, pattern, layer, reason, file, agent } = permission;
    if (decision === 'allow') return [];
    const exceptions = layer === 'managed' ? undefined : policy.exceptions.get(pattern.text);
    const hits = hitsOf(reach(permission, call), call, effects).filter(
      (hit) =>
        counts(hit, permission, effects) && !exceptions?.some((each) => excepts(each, call, effects, hit.effect)),
    );
    const hit = hits.find((each) => !each.uncertain) ?? hits[0];
    if (!hit) return [];
    const source = `${decision} rule${agent ? ` for ${agent === '*' ? 'subagents' : agent}` : ''} in ${file}`;
    const match = { rule: pattern.text, layer, effect: hit.effect };
    if (!hit.uncertain)
      return [{ ...match, decision, reason: reason ?? `Matches a${decision === 'ask' ? 'n' : ''} ${source}.` }];
    const unsure = `A word is only known when the command runs, and could make it match the ${source}.`;
    return [{ ...match, decision: 'ask', reason: unsure, instead: 'Spell the word out.' }];
  });
}

/** As in Claude Code, a folder that may not be read may not be edited with the file tools either. */
function reach({ pattern, decision }: Permission, { action }: Call): Pattern {
  const edits = action.kind === 'edit' || action.kind === 'write';
  const closesFolder = decision === 'deny' && pattern.kind === 'path' && pattern.path.folderOnly;
  return edits && closesFolder ? { ...pattern, access: 'edit' } : pattern;
}

function counts({ effect, uncertain }: Hit, { fromClient, pattern }: Permission, effects: readonly Effect[]): boolean {
  // In Claude Code `Bash(* && *)` never matches across two commands, and taken at its word it would stop most calls.
  if (!effect)
    return !(fromClient && pattern.kind === 'command' && pattern.tool === 'Bash' && pattern.command.lead === '');
  if (effect.traits.has('names-only')) return false;
  const script = effect.scripts.at(-1);
  if (!script) return true;
  if (onlyTidies(effect, effects)) return false;
  // People deny `cargo *` so that the agent uses their make targets.
  return !((fromClient || uncertain) && script.isCommitted());
}

function onlyTidies(effect: Effect, effects: readonly Effect[]): boolean {
  const done = effect.kind === 'run' ? effects.filter((each) => each.by === effect && each.kind !== 'read') : [effect];
  return (
    done.length > 0 &&
    done.every(({ kind, traits }) => kind === 'delete' && (traits.has('build') || traits.has('temp')))
  );
}
