import type { Agent, Call } from '../core/call.ts';
import { fitsWildcard } from '../core/wildcard.ts';
import { type Effect, type FileEffect, isFileEffect, type Run } from '../effects/effect.ts';
import { fitsAsTyped, fitsLine, fitsText, matchRun } from './command-pattern.ts';
import { encloses, touches } from './path-pattern.ts';
import { hostName, type Pattern } from './pattern.ts';

/** Where a pattern meets a call. With no effect, it is the call as a whole. */
export interface Hit {
  readonly effect?: Effect;
  /** It hangs on a word that is not known. */
  readonly uncertain?: boolean;
}

/** Every place where the call does what the pattern says, however it is spelled or reached. */
export function hitsOf(pattern: Pattern, call: Call, effects: readonly Effect[]): Hit[] {
  const { action } = call;
  switch (pattern.kind) {
    case 'tool':
    case 'input':
      return fitsCall(pattern, call) ? [{}] : [];
    case 'domain':
      return effects.filter((effect) => reachesDomain(pattern.domain, effect)).map((effect) => ({ effect }));
    case 'path':
      return effects
        .filter((effect) => isAccess(pattern.access, effect) && touches(pattern.path, effect))
        .map((effect) => ({ effect }));
    case 'command': {
      if (!isFor(pattern.tool, call) || !('command' in action)) return [];
      const { line, hasOperator } = pattern.command;
      if (action.kind === 'powershell') {
        const statements = action.command.toLowerCase().split(/[;|&\n(){}]/);
        return statements.some((each) => fitsLine(line, each.trim().replace(/\s+/g, ' '))) ? [{}] : [];
      }
      // No single run holds an operator, so `Bash(curl * | sh)` can only mean the text.
      const inText: Hit[] = hasOperator && fitsText(pattern.command, action.command) ? [{}] : [];
      const inRuns = effects.flatMap((effect) => {
        const found = effect.kind === 'run' ? matchRun(pattern.command, effect) : 'no';
        return found === 'no' ? [] : [{ effect, uncertain: found === 'maybe' }];
      });
      return [...inText, ...inRuns];
    }
  }
}

/** Whether the call is sure to do what the pattern says, however it is spelled or reached. */
export function matchPattern(pattern: Pattern, call: Call, effects: readonly Effect[]): boolean {
  return hitsOf(pattern, call, effects).some((hit) => !hit.uncertain);
}

/**
 * Whether a pattern permits an effect, or the call as a whole if none is given. This is the narrow reading, for allow
 * rules: only the pattern's own tool, only the command as typed, and with it all that the command goes on to do.
 */
export function covers(pattern: Pattern, call: Call, effect?: Effect): boolean {
  const { action } = call;
  switch (pattern.kind) {
    case 'tool':
    case 'input':
      return fitsCall(pattern, call);
    case 'domain':
      return action.kind === 'fetch' && effect !== undefined && reachesDomain(pattern.domain, effect);
    case 'path':
      return !('command' in action) && isAccess(pattern.access, effect) && encloses(pattern.path, effect);
    case 'command':
      if (!isFor(pattern.tool, call)) return false;
      if (action.kind === 'powershell') {
        return (
          !/[;|&\n(){}$`<>@]/.test(action.command) &&
          fitsLine(pattern.command.line, action.command.trim().toLowerCase())
        );
      }
      // As in Claude Code, a rule for `find` is not one for `find -delete`.
      if (
        effect?.kind === 'delete' &&
        effect.by?.program === 'find' &&
        effect.by.typed &&
        !pattern.text.includes('-delete')
      )
        return false;
      return runsBehind(effect).some(
        (run, at, runs) =>
          run.typed && fitsAsTyped(pattern.command, run) && vouchesFor(run, runs[at - 1], pattern.command.words),
      );
  }
}

/**
 * Whether an entry of a rule's `except` list holds for an effect, or for all of them if none is given. A path
 * holds for the shell too, and for the file that is touched in the end, by whatever link.
 */
export function excepts(pattern: Pattern, call: Call, effects: readonly Effect[], effect?: Effect): boolean {
  if (!effect && effects.length > 0) return effects.every((each) => excepts(pattern, call, effects, each));
  if (pattern.kind === 'path') return isAccess(pattern.access, effect) && encloses(pattern.path, effect, [effect.real]);
  if (pattern.kind === 'domain') return effect !== undefined && reachesDomain(pattern.domain, effect);
  if (pattern.kind !== 'command' || call.action.kind !== 'shell') return covers(pattern, call, effect);
  const { written } = pattern.command;
  if (!written.includes('*') && fitsLine(written, call.action.command.trim())) return true;
  return runsBehind(effect).some((run) => fitsAsTyped(pattern.command, run));
}

/** Whether a key under `agents:`, or a hook's `agent`, means this agent. */
export function appliesTo(key: string, { id, type }: Agent): boolean {
  if (key === 'main') return id === undefined;
  if (key === '*') return id !== undefined;
  return type !== undefined && fitsWildcard(key.toLowerCase(), type.toLowerCase());
}

/** The run that an effect is or belongs to, then the runs that led to it. */
export function runsBehind(effect: Effect | undefined): Run[] {
  const runs: Run[] = [];
  for (let run = effect?.kind === 'run' ? effect : effect?.by; run; run = run.by) runs.push(run);
  return runs;
}

/** `Bash(find *)` or `Bash(xargs *)` says nothing about a program that they start, unless the rule names it. */
function vouchesFor(run: Run, started: Run | undefined, named: readonly string[]): boolean {
  if (!started || !run.traits.has('read-only')) return true;
  return started.scripts.length > run.scripts.length || named.includes(started.words[0]?.text ?? '');
}

function isFor(tool: string, call: Call): boolean {
  if (tool === 'Bash' && call.action.kind === 'shell') return true;
  return fitsWildcard(tool, call.tool) || (tool.startsWith('mcp__') && call.tool.startsWith(`${tool}__`));
}

function fitsCall(pattern: Pattern & { kind: 'tool' | 'input' }, call: Call): boolean {
  if (!isFor(pattern.tool, call)) return false;
  if (pattern.kind === 'tool') return true;
  const { specifier } = pattern;
  if (call.action.kind === 'spawn' && fitsWildcard(specifier.toLowerCase(), call.action.type.toLowerCase()))
    return true;
  const { skill, args } = call.input;
  if (typeof skill === 'string') {
    const name = specifier.replace(/:\*$/, ' *');
    if (fitsWildcard(specifier, skill) || fitsLine(name, args ? `${skill} ${args}` : skill)) return true;
  }
  const [, parameter = '', wanted = ''] = /^(\w+)\s*:\s*(.*)$/s.exec(specifier) ?? [];
  const value = call.input[parameter];
  return ['string', 'number', 'boolean'].includes(typeof value) && fitsWildcard(wanted, String(value));
}

function isAccess(access: 'read' | 'edit', effect: Effect | undefined): effect is FileEffect {
  if (!effect || !isFileEffect(effect) || effect.remote) return false;
  return (effect.kind === 'read') === (access === 'read');
}

function reachesDomain(domain: string, effect: Effect): boolean {
  return effect.kind === 'network' && fitsWildcard(domain, hostName(effect.host));
}
