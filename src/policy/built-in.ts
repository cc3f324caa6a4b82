import type { Call } from '../core/call.ts';
import { fileUnder } from '../core/lists.ts';
import { fitsWildcard } from '../core/wildcard.ts';
import type { Effect } from '../effects/effect.ts';
import { fitsShape } from '../effects/programs/shape.ts';
import { rules } from '../generated/rules.ts';
import { excepts } from './match.ts';
import type { Policy } from './policy.ts';
import type { Matcher, Rule } from './rule-schema.ts';
import type { Finding, Match } from './verdict.ts';

export const BUILT_IN_RULES: ReadonlyMap<string, Rule> = new Map(rules.map((rule) => [rule.id, rule]));

interface Check {
  readonly rule: string;
  readonly fits: (effect: Effect) => boolean;
}

// Each matcher is filed under something that an effect must have: its program, else its first trait, else its kind.
const BY_PROGRAM = new Map<string, Check[]>();
const BY_TRAIT = new Map<string, Check[]>();
const BY_KIND = new Map<string, Check[]>();
for (const { id, match } of rules) {
  for (const matcher of match) {
    const check = { rule: id, fits: testOf(matcher) };
    const file = (index: Map<string, Check[]>, keys: readonly string[]) => {
      for (const key of keys) fileUnder(index, key, check);
    };
    if ('program' in matcher) file(BY_PROGRAM, matcher.program);
    else if (matcher.with) file(BY_TRAIT, matcher.with.slice(0, 1));
    else file(BY_KIND, matcher.effect);
  }
}
const WILDCARD_PROGRAMS = [...BY_PROGRAM.keys()].filter((name) => name.includes('*'));

/** The built-in rules that the effects match, each once for an effect. */
export function findingsIn(effects: readonly Effect[]): Finding[] {
  const findings: Finding[] = [];
  for (const effect of effects) {
    const start = findings.length;
    const check = ({ rule, fits }: Check) => {
      if (fits(effect) && !findings.slice(start).some((found) => found.rule === rule)) findings.push({ rule, effect });
    };
    BY_KIND.get(effect.kind)?.forEach(check);
    for (const trait of effect.traits) BY_TRAIT.get(trait)?.forEach(check);
    if (effect.kind !== 'run') continue;
    BY_PROGRAM.get(effect.program)?.forEach(check);
    for (const name of WILDCARD_PROGRAMS) if (fitsWildcard(name, effect.program)) BY_PROGRAM.get(name)?.forEach(check);
  }
  return findings;
}

function testOf(matcher: Matcher): Check['fits'] {
  const { with: all = [], without = [] } = matcher;
  const hasTraits = ({ traits }: Effect) =>
    all.every((trait) => traits.has(trait)) && !without.some((trait) => traits.has(trait));
  if ('effect' in matcher) {
    const kinds = matcher.effect;
    return (effect) => kinds.includes(effect.kind) && hasTraits(effect);
  }
  return (effect) =>
    effect.kind === 'run' && fitsShape(matcher, effect.args) && !effect.traits.has('help') && hasTraits(effect);
}

/** A finding at the level that the policy gives its rule, or nothing if the rule is off or excepted. */
export function weigh(finding: Finding, call: Call, effects: readonly Effect[], policy: Policy): Match[] {
  const rule = BUILT_IN_RULES.get(finding.rule);
  const setting = policy.rules.get(finding.rule);
  if (!rule || !setting) throw new Error(`there is no built-in rule ${finding.rule}`);
  const isManaged = finding.layer === 'managed';
  const level = isManaged && setting.layer !== 'managed' ? rule.decision : setting.level;
  if (level === 'off') return [];
  if (!isManaged && setting.except.some((pattern) => excepts(pattern, call, effects, finding.effect))) return [];
  return [
    {
      rule: rule.id,
      decision: level,
      layer: setting.layer === 'managed' ? 'managed' : (finding.layer ?? setting.layer),
      reason: finding.reason ?? rule.reason,
      instead: finding.instead ?? rule.instead,
      effect: finding.effect,
    },
  ];
}
