import { stops } from '../core/decision.ts';
import { didYouMean } from '../core/suggestion.ts';
import { fitsWildcard } from '../core/wildcard.ts';
import { BUILT_IN_RULES } from './built-in.ts';
import type { PolicyLayer } from './layer.ts';
import type { Pattern } from './pattern.ts';
import type { Level, Policy, RuleSetting } from './policy.ts';
import type { PolicyFile } from './schema.ts';

const LEVELS: readonly Level[] = ['off', 'log', 'ask', 'deny'];

/** One entry under `rules:`. */
interface Entry {
  readonly key: string;
  readonly level?: Level;
  readonly except: readonly Pattern[];
}

/** Applies each layer's `rules:`. `refuse` is told of every setting that loosens what its layer may not. */
export function mergeRules(
  layers: readonly PolicyLayer[],
  refuse: (layer: PolicyLayer, key: string) => void,
): Pick<Policy, 'rules' | 'exceptions'> {
  const rules = new Map<string, RuleSetting>();
  for (const { id, decision } of BUILT_IN_RULES.values())
    rules.set(id, { level: decision, layer: 'built-in', except: [] });
  const exceptions = new Map<string, Pattern[]>();
  const managedLevels = new Map<string, Level>();

  /** Gives a rule as much of an entry as its layer may, and tells whether that was all of it. */
  const apply = ({ layer, mayLoosen }: PolicyLayer, id: string, before: RuleSetting, entry: Entry): boolean => {
    const managedLevel = layer === 'managed' ? undefined : managedLevels.get(id);
    const floor = mayLoosen ? (managedLevel ?? 'off') : before.level;
    const isTooLow = entry.level !== undefined && LEVELS.indexOf(entry.level) < LEVELS.indexOf(floor);
    const level = isTooLow ? before.level : (entry.level ?? before.level);
    if (layer === 'managed') managedLevels.set(id, level);
    const isManaged = stops(managedLevels.get(id) ?? 'off');
    const mayExcept = mayLoosen && floor === 'off';
    rules.set(id, {
      level,
      layer: isManaged ? 'managed' : level === before.level ? before.layer : layer,
      except: mayExcept ? [...before.except, ...entry.except] : before.except,
    });
    return !isTooLow && (mayExcept || entry.except.length === 0);
  };

  for (const layer of layers) {
    for (const entry of entriesOf(layer)) {
      const { key, level, except } = entry;
      if (namesPermission(key) && !level) {
        if (layer.mayLoosen) exceptions.set(key, [...(exceptions.get(key) ?? []), ...except]);
        else refuse(layer, key);
        continue;
      }
      const named = [...rules].filter(([id]) => fitsWildcard(key, id));
      if (named.length === 0)
        layer.complain(['rules', key], `"${key}" names no built-in rule.${didYouMean(key, [...rules.keys()])}`);
      if (named.map(([id, before]) => apply(layer, id, before, entry)).includes(false)) refuse(layer, key);
    }
  }
  return { rules, exceptions };
}

/** Globs come first, so that an id wins over them wherever it stands in the file. */
function entriesOf({ layer, content, exceptions }: PolicyLayer): Entry[] {
  const written = Object.entries(content.rules ?? {}).map(([key, given]) => ({
    key,
    level: typeof given === 'string' ? given : given.level,
    except: exceptions.get(key) ?? [],
  }));
  const implied = layer === 'managed' ? enforcersOf(content).map((key) => ({ key, except: [] })) : [];
  return [...implied, ...written.sort((a, b) => Number(b.key.includes('*')) - Number(a.key.includes('*')))];
}

/** The rules that enforce a file's other keys. They are managed with those keys, or switching one off would undo them. */
function enforcersOf({ push, limits }: PolicyFile): string[] {
  return [
    ...(push?.require?.includes('tests') ? ['push.untested'] : []),
    ...(push?.require?.includes('clean-tree') ? ['push.unclean-tree'] : []),
    ...(push?.protected ? ['push.protected', 'push.force-protected', 'push.delete-protected', 'push.mirror'] : []),
    ...(limits?.agentDepth === undefined ? [] : ['agents.depth']),
  ];
}

/** A key such as `Bash(git push*)` gives exceptions to an ask or deny rule of the user's. */
function namesPermission(key: string): boolean {
  return /^([A-Z]|mcp__)/.test(key);
}
