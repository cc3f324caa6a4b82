import type { Site } from '../core/locations.ts';
import type { Effect } from '../effects/effect.ts';
import { shownPath } from '../judge/explain.ts';
import { isHarmless } from '../policy/approval.ts';
import { runsBehind } from '../policy/match.ts';
import type { Verdict } from '../policy/verdict.ts';
import { HOLE, spell } from '../shell/word.ts';
import { outcomeCell, paint } from './terminal.ts';

const MOST_EFFECTS = 200;
const OBJECT_LENGTH = 160;
const WAIVERS = { observe: 'hookgate is only observing', pause: 'hookgate is paused', pass: 'you allowed it' };

/** What an effect acts on, in a few words. */
export function objectOf(effect: Effect, site: Site): string {
  switch (effect.kind) {
    case 'run':
      return spell(effect.words);
    case 'network':
      return effect.host.replaceAll(HOLE, '…');
    case 'spawn':
      return effect.agentType;
    case 'read':
    case 'write':
    case 'delete':
      return shownPath(effect.path, site) + (effect.real === effect.path ? '' : ` → ${shownPath(effect.real, site)}`);
    default:
      return effect.detail ?? '';
  }
}

/** A verdict for someone who is debugging a policy: the decision, its reason, and the tree of effects with their rules. */
export function showVerdict(verdict: Verdict, site: Site): string {
  const { decision, reason, matches, effects, waived } = verdict;
  const why = waived ? `Would be ${waived.decision}, but ${WAIVERS[waived.by]}.` : reason || whyNone(effects, site);
  const [first = '', ...rest] = why.split('\n');
  const lines = [
    `${paint(outcomeCell(decision).style, decision.padEnd(5))}  ${paint(undefined, first)}`,
    ...rest.map((line) => `       ${paint(undefined, line)}`),
  ];
  if (effects.length > 0) lines.push('');
  for (const effect of effects.slice(0, MOST_EFFECTS)) {
    const indent = '  '.repeat(runsBehind(effect.by).length + 1);
    const via = effect.kind === 'run' ? effect.chain.slice(effect.by?.chain.length ?? 0, -1) : [];
    const notes = [
      ...via.map((link) => `in ${link}`),
      ...(effect.remote ? [`on ${effect.remote}`] : []),
      ...('recursive' in effect && effect.recursive ? ['recursive'] : []),
      ...effect.traits,
    ];
    const rules = matches
      .filter((match) => match.effect === effect)
      .map((match) => paint(outcomeCell(match.decision).style, `← ${match.decision} ${match.rule} (${match.layer})`));
    const object = paint(undefined, objectOf(effect, site).slice(0, OBJECT_LENGTH));
    const parts = [
      `${indent}${paint('cyan', effect.kind)} ${object}`,
      notes.length > 0 && paint('dim', `[${notes.join(', ')}]`),
      ...rules,
    ];
    lines.push(parts.filter(Boolean).join('  '));
  }
  if (effects.length > MOST_EFFECTS) lines.push(`  and ${effects.length - MOST_EFFECTS} more; --json has them all`);
  return lines.join('\n');
}

function whyNone(effects: readonly Effect[], site: Site): string {
  const open = effects.find((effect) => !isHarmless(effect));
  const cause = open ? `\nNot approved because of: ${open.kind} ${objectOf(open, site).slice(0, OBJECT_LENGTH)}` : '';
  return `No rule stops this, so Claude Code's own permissions decide.${cause}`;
}
