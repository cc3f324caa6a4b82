import type { Call } from '../core/call.ts';
import { type Effect, isFileEffect, type Run } from '../effects/effect.ts';
import { HOLE } from '../shell/word.ts';
import { keysOfCommand } from './command-pattern.ts';
import { formsOf } from './forms.ts';
import { appliesTo } from './match.ts';
import { keyOfPath, keysInPath } from './path-pattern.ts';
import type { Pattern } from './pattern.ts';
import type { Permission, Policy } from './policy.ts';

/** Rules, filed under the names that a call must hold for them to match. */
interface Index {
  /** Those that need no further name. */
  readonly rules: Permission[];
  readonly below: Map<string, Index>;
}

const INDEXES = new WeakMap<Policy, Index>();

/** The user's rules that could bear on a call. They are indexed, so a thousand rules cost little more than ten. */
export function permissionsFor(call: Call, effects: readonly Effect[], policy: Policy): readonly Permission[] {
  if (policy.permissions.length === 0) return [];
  const isOpen = effects.some((effect) => effect.kind === 'run' && effect.program.includes(HOLE));
  const candidates = isOpen ? policy.permissions : lookUp(indexOf(policy), call, effects);
  return candidates.filter(({ agent }) => agent === undefined || appliesTo(agent, call.agent));
}

function lookUp(index: Index, { tool }: Call, effects: readonly Effect[]): Permission[] {
  const found = new Set<Permission>();
  const take = (filed: Index | undefined) => {
    if (filed) for (const rule of filed.rules) found.add(rule);
  };
  take(index);
  take(index.below.get(tool));
  for (const effect of effects) {
    if (effect.kind === 'run') lookUpRun(index, effect, take);
    else if (isFileEffect(effect)) {
      const { path, real } = effect;
      for (const key of keysInPath(path === real ? path : `${path}/${real}`)) take(index.below.get(key));
    }
  }
  return [...found];
}

function lookUpRun(index: Index, run: Run, take: (filed: Index | undefined) => void): void {
  for (const { line, known } of formsOf(run)) {
    const space = line.indexOf(' ');
    const filed = index.below.get(space < 0 ? line : line.slice(0, space));
    take(filed);
    if (!filed?.below.size) continue;
    // A hole may turn out to be any word.
    if (!known) filed.below.forEach(take);
    else for (const word of line.split(' ').slice(1)) take(filed.below.get(word));
  }
}

function indexOf(policy: Policy): Index {
  let index = INDEXES.get(policy);
  if (!index) {
    index = { rules: [], below: new Map() };
    for (const permission of policy.permissions) keysOf(permission.pattern).reduce(under, index).rules.push(permission);
    INDEXES.set(policy, index);
  }
  return index;
}

function under({ below }: Index, key: string): Index {
  const filed = below.get(key) ?? { rules: [], below: new Map() };
  below.set(key, filed);
  return filed;
}

/** The call must hold all of these names for the rule to match. */
function keysOf(pattern: Pattern): string[] {
  const { kind, tool } = pattern;
  if (kind === 'path') return [keyOfPath(pattern.path) ?? []].flat();
  if (kind === 'command') return tool === 'PowerShell' ? [tool] : keysOfCommand(pattern.command);
  const namesOneTool = tool !== 'Bash' && !tool.includes('*') && tool.split('__').length !== 2;
  return kind !== 'domain' && namesOneTool ? [tool] : [];
}
