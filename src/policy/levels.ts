import { didYouMean } from '../core/suggestion.ts';
import { fitsWildcard } from '../core/wildcard.ts';
import { BUILT_IN_RULES } from './built-in.ts';
import type { PolicyLayer } from './layer.ts';
import type { Pattern } from './pattern.ts';
import type { Level, Policy, RuleSetting } from './policy.ts';

const LEVELS: readonly Level[] = ['off', 'log', 'ask', 'deny'];

/** Applies each layer's `rules:`. `refuse` is told of every setting that loosens what its layer may not. */
export function mergeRules(
  layers: readonly PolicyLayer[],
  refuse: (layer: PolicyLayer, key: string) => void,
): Pick<Policy, 'rules' | 'exceptions'> {
  const rules = new Map<string, RuleSetting>();
  for (const { id, decision } of BUILT_IN_RULES.values())
    rules.set(id, { level: decision, layer: 'built-in', except: [] });
  const exceptions = new Map<string, Pattern[]>();
  const floors = new Map<string, Level>();

  for (const layer of layers) {
    // Globs come first, so that an id wins over them wherever it stands in the file.
    const entries = Object.entries(layer.content.rules ?? {}).sort(
      ([a], [b]) => Number(b.includes('*')) - Number(a.includes('*')),
    );
    for (const [key, given] of entries) {
      const level = typeof given === 'string' ? given : given.level;
      const except = layer.exceptions.get(key) ?? [];
      if (namesPermission(key) && !level) {
        if (layer.mayLoosen) exceptions.set(key, [...(exceptions.get(key) ?? []), ...except]);
        else refuse(layer, key);
        continue;
      }
      const named = [...rules].filter(([id]) => fitsWildcard(key, id));
      if (named.length === 0)
        layer.complain(['rules', key], `"${key}" names no built-in rule.${didYouMean(key, [...rules.keys()])}`);
      let wasRefused = false;
      for (const [id, before] of named) {
        const floor = layer.mayLoosen ? (layer.layer === 'managed' ? undefined : floors.get(id)) : before.level;
        const isTooLow = level && floor && LEVELS.indexOf(level) < LEVELS.indexOf(floor);
        const mayExcept = floor === undefined || floor === 'off';
        wasRefused ||= isTooLow || (!mayExcept && except.length > 0);
        const after = level && !isTooLow ? level : before.level;
        if (layer.layer === 'managed') floors.set(id, after);
        const owner =
          (floors.get(id) ?? 'off') !== 'off' ? 'managed' : after === before.level ? before.layer : layer.layer;
        rules.set(id, {
          level: after,
          layer: owner,
          except: mayExcept ? [...before.except, ...except] : before.except,
        });
      }
      if (wasRefused) refuse(layer, key);
    }
  }
  return { rules, exceptions };
}

/** A key such as `Bash(git push*)` gives exceptions to an ask or deny rule of the user's. */
function namesPermission(key: string): boolean {
  return /^([A-Z]\w*(\(|$)|mcp__)/.test(key);
}
