import type { Call } from '../core/call.ts';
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
  readonly matcher: Matcher;
}

/** Each matcher is filed under something that an effect must have: its program, else its first trait, else its kind. */
const CHECKS = new Map<string, Check[]>();
const WILDCARD_PROGRAMS: string[] = [];
for (const { id, match } of rules) {
  for (const matcher of match) {
    const trait = matcher.with?.[0];
    const keys =
      'program' in matcher
        ? matcher.program.map((name) => `$${name}`)
        : trait
          ? [trait]
          : matcher.effect.map((kind) => `:${kind}`);
    for (const key of keys) {
      if (key.includes('*') && !CHECKS.has(key)) WILDCARD_PROGRAMS.push(key);
      CHECKS.set(key, [...(CHECKS.get(key) ?? []), { rule: id, matcher }]);
    }
  }
}

/** The built-in rules that the effects match, each once for an effect. */
export function findingsIn(effects: readonly Effect[]): Finding[] {
  const findings: Finding[] = [];
  for (const effect of effects) {
    const keys = [`:${effect.kind}`, ...effect.traits];
    if (effect.kind === 'run') {
      const program = `$${effect.program}`;
      keys.push(program, ...WILDCARD_PROGRAMS.filter((each) => fitsWildcard(each, program)));
    }
    const matched = new Set<string>();
    for (const key of keys) {
      for (const { rule, matcher } of CHECKS.get(key) ?? []) if (fits(matcher, effect)) matched.add(rule);
    }
    for (const rule of matched) findings.push({ rule, effect });
  }
  return findings;
}

function fits(matcher: Matcher, effect: Effect): boolean {
  const has = (trait: string) => effect.traits.has(trait);
  if (matcher.with?.every(has) === false || matcher.without?.some(has)) return false;
  if ('effect' in matcher) return matcher.effect.includes(effect.kind);
  return effect.kind === 'run' && !has('help') && fitsShape(matcher, effect.args);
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
