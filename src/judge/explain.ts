import { flatMap } from '../core/lists.ts';
import type { Site } from '../core/locations.ts';
import { shortPath } from '../core/paths.ts';
import { type Effect, isFileEffect } from '../effects/effect.ts';
import type { Match } from '../policy/verdict.ts';
import { HOLE } from '../shell/word.ts';

const MOST_RULES = 3;
const LONGEST_LINK = 120;

/** A refusal or prompt: each rule, what would have happened, the chain that leads there, and the alternative. */
export function explain(matches: readonly Match[], site: Site): string {
  const [first] = matches;
  if (!first) return '';
  const decisive = matches.filter(({ decision }) => decision === first.decision);
  const distinct = decisive.filter(({ rule }, at) => decisive.findIndex((other) => other.rule === rule) === at);
  const said = new Set<string>();
  const lines = flatMap(distinct.slice(0, MOST_RULES), ({ rule, reason, instead, effect }) => {
    const more = [
      effect && isFileEffect(effect) ? `Path: ${shownPath(effect.path, site)}` : '',
      effect?.detail ?? '',
      effect && effect.chain.length > 1 ? `Through: ${chainOf(effect)}` : '',
      instead ? `Instead: ${instead}` : '',
    ].filter((line) => line !== '' && !said.has(line));
    for (const line of more) said.add(line);
    return [`hookgate (${rule}): ${reason}`, ...more];
  });
  const others = distinct.slice(MOST_RULES).map(({ rule }) => rule);
  if (others.length > 0) lines.push(`Also: ${others.join(', ')}`);
  return lines.join('\n');
}

/** The way from the typed command to an effect, on one line. */
function chainOf({ chain }: Effect): string {
  return chain.map((link) => clip(link.replace(/\s+/g, ' '))).join(' → ');
}

export function shownPath(path: string, { project, locations }: Site): string {
  const short = path === project ? path : shortPath(path, project, locations.home);
  return clip(short.replaceAll(HOLE, '…'));
}

function clip(text: string): string {
  return text.length > LONGEST_LINK ? `${text.slice(0, LONGEST_LINK - 1)}…` : text;
}
