import { agentName } from '../core/call.ts';
import { stops } from '../core/decision.ts';
import { shortPath } from '../core/paths.ts';
import type { Item } from '../journal/search.ts';
import { clip, roomBeside } from './columns.ts';
import { outcomeCell, paint } from './terminal.ts';
import { callText, describe, ending, shortId, stamp, took } from './wording.ts';

const AGENT_WIDTH = 15;
const KIND_WIDTH = 13;
const LEAD_WIDTH = 19 + 8 + AGENT_WIDTH + KIND_WIDTH + 8;

/** One line of the log. Its columns have fixed widths, so that lines line up as they stream. */
export function logLine(item: Item, home: string): string {
  const session = clip(shortId(item.session), 8).padEnd(8);
  const agent = clip(agentName(item.agent), AGENT_WIDTH).padEnd(AGENT_WIDTH);
  const lead = `${paint('dim', stamp(item.time))}  ${paint('cyan', session)}  ${agent}  `;
  const fit = (text: string, taken: number) =>
    process.stdout.isTTY ? clip(text, roomBeside(LEAD_WIDTH + taken)) : text;
  if (item.type !== 'call') {
    const style = item.type === 'tests' ? outcomeCell(item.status).style : item.type === 'problem' ? 'red' : 'dim';
    return `${lead}${paint(style, item.type.padEnd(KIND_WIDTH))}  ${paint(undefined, fit(describe(item), 0))}`.trimEnd();
  }
  const { decision, waived, rules, ms } = item;
  const kind = waived ? `${waived.decision} (${waived.by})` : decision;
  const notes = [
    ...rules.filter((match) => stops(match.decision) || match.decision === 'log').map(({ rule }) => rule),
    ...(item.outcome === 'ran' && !item.approved ? [] : [ending(item)]),
    ...(ms === undefined ? [] : [took(ms)]),
  ].join(' · ');
  const subject = callText(item, (path) => shortPath(path, item.project, home));
  const what = paint(undefined, fit(subject, notes.length + 2));
  return `${lead}${paint(outcomeCell(decision).style, kind.padEnd(KIND_WIDTH))}  ${what}  ${paint('dim', notes)}`;
}
