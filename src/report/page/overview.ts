import { roughly } from '../../core/duration.ts';
import type { Overview } from '../../journal/sessions.ts';
import type { Summary } from '../../journal/summary-schema.ts';
import { compact, counted, dollars, number, projectName, shareOfCalls, shortId, stamp } from '../wording.ts';
import { h, place, set } from './dom.ts';
import { grid } from './grid.ts';
import { barRow, legend, listPanel, masthead, matcher, panel, rulesPanel, searchBox, tiles } from './parts.ts';

const DAY_MS = 86_400_000;
const FEWEST_DAYS = 14;
const MOST_DAYS = 90;

const dayOf = (time: number) => stamp(time).slice(0, 10);
const sum = (sessions: readonly Overview[], of: (session: Overview) => number) =>
  sessions.reduce((total, session) => total + of(session), 0);

/** The page on all sessions, which come latest first. */
export function overviewPage(sessions: readonly Overview[]): HTMLElement[] {
  const last = sessions[0]?.ended;
  if (last === undefined) return [masthead('All sessions'), h('p.empty', 'No session has been recorded yet.')];
  const first = sessions.reduce((earliest, { started }) => Math.min(earliest, started), last);
  const calls = sum(sessions, ({ toolCalls }) => toolCalls);
  const [asked, denied] = [sum(sessions, (each) => each.asked), sum(sessions, (each) => each.denied)];
  const [passed, failed] = [sum(sessions, ({ tests }) => tests.passed), sum(sessions, ({ tests }) => tests.failed)];
  const cost = sum(sessions, ({ costUsd = 0 }) => costUsd);
  const projects = sessions.map(({ project, toolCalls }) => [project, toolCalls] as const);
  const agents = sessions.flatMap((session) => session.agents.map(({ type, toolCalls }) => [type, toolCalls] as const));

  return [
    masthead('All sessions', `${dayOf(first)} to ${dayOf(last)}`),
    tiles(
      ['Sessions', sessions.length, `${roughly(sum(sessions, ({ started, ended }) => ended - started))} in all`],
      [
        'Calls',
        calls,
        counted(
          sum(sessions, (each) => each.agents.length),
          'subagent',
        ),
      ],
      ['Asked', asked, shareOfCalls(asked, calls), 'ask'],
      ['Denied', denied, shareOfCalls(denied, calls), 'deny'],
      ['Test runs', passed + failed, `${number(passed)} passed, ${number(failed)} failed`],
      [
        'Tokens',
        compact(sum(sessions, ({ totalTokens }) => totalTokens)),
        cost > 0 ? `${dollars(cost)} recorded` : 'cost not recorded',
      ],
    ),
    daysPanel(sessions, first, last),
    h(
      '.columns',
      listPanel('Calls by project', undefined, ranking(projects, projectName), ''),
      rulesPanel(mergedRules(sessions)),
      listPanel('Calls by subagent', undefined, ranking(agents, String), 'No subagent ran.'),
    ),
    sessionsPanel(sessions),
  ];
}

function ranking(counts: (readonly [string, number])[], labelOf: (key: string) => string): HTMLElement[] {
  const totals = new Map<string, number>();
  for (const [key, count] of counts) totals.set(key, (totals.get(key) ?? 0) + count);
  const sorted = [...totals].sort((a, b) => b[1] - a[1]);
  return sorted.map(([key, count]) =>
    set(barRow(labelOf(key), [['time', count]], sorted[0]?.[1] || 1, number(count)), { title: key }),
  );
}

function mergedRules(sessions: readonly Overview[]): Summary['rules'] {
  const merged = new Map<string, Summary['rules'][number]>();
  for (const row of sessions.flatMap(({ rules }) => rules)) {
    const { asked = 0, denied = 0 } = merged.get(row.rule) ?? {};
    merged.set(row.rule, { ...row, asked: asked + row.asked, denied: denied + row.denied });
  }
  return [...merged.values()];
}

function daysPanel(sessions: readonly Overview[], first: number, last: number): HTMLElement {
  const length = Math.min(MOST_DAYS, Math.max(FEWEST_DAYS, Math.ceil((last - first) / DAY_MS) + 1));
  const noon = new Date(last).setHours(12);
  const days = new Map(Array.from({ length }, (_, at) => [dayOf(noon - (length - 1 - at) * DAY_MS), [] as Overview[]]));
  for (const session of sessions) days.get(dayOf(session.started))?.push(session);
  const largest = Math.max(1, ...[...days.values()].map((own) => sum(own, ({ toolCalls }) => toolCalls)));
  const columns = [...days].map(([day, own], at) => {
    const [calls = 0, asked = 0, denied = 0] = (['toolCalls', 'asked', 'denied'] as const).map((key) =>
      sum(own, (each) => each[key]),
    );
    const parts = Object.entries({ deny: denied, ask: asked, call: calls - asked - denied }).filter(
      ([, count]) => count > 0,
    );
    const label = (length - 1 - at) % Math.ceil(length / 10) === 0 && h('span', day.slice(5));
    const title = `${day}: ${counted(calls, 'call')}, ${asked} asked, ${denied} denied`;
    const column = h('li', ...parts.map(([tone, count]) => place(h(`i.${tone}`), { height: count / largest })), label);
    return set(column, { title, 'aria-label': title });
  });
  const keys = legend(['call', `calls (at most ${number(largest)})`], ['ask', 'asked'], ['deny', 'denied']);
  return panel('Calls by the day that their session began', keys, h('ul.days', ...columns));
}

function sessionsPanel(sessions: readonly Overview[]): HTMLElement {
  const figure = (count: number, tone = '') => h(`span${count === 0 ? '.quiet' : tone}`, number(count));
  const detail = set(h('.detail'), { 'aria-live': 'polite' });
  const table = grid<Overview>(
    'Sessions',
    [
      { title: 'Started', kind: 'date', cell: ({ started }) => stamp(started).slice(0, 16) },
      { title: 'Session', kind: 'tool', cell: ({ id }) => h('code', shortId(id)) },
      { title: 'Project', kind: 'subject', cell: ({ project }) => projectName(project) },
      { title: 'Length', kind: 'amount', cell: ({ started, ended }) => roughly(ended - started) },
      { title: 'Calls', kind: 'amount', cell: ({ toolCalls }) => figure(toolCalls) },
      { title: 'Asked', kind: 'amount', cell: ({ asked }) => figure(asked, '.ask') },
      { title: 'Denied', kind: 'amount', cell: ({ denied }) => figure(denied, '.deny') },
      { title: 'Agents', kind: 'amount', cell: ({ agents }) => figure(agents.length) },
      { title: 'Tests ✓', kind: 'amount', cell: ({ tests }) => figure(tests.passed, '.passed') },
      { title: 'Tests ✗', kind: 'amount', cell: ({ tests }) => figure(tests.failed, '.failed') },
      { title: 'Tokens', kind: 'amount', cell: ({ totalTokens }) => compact(totalTokens) },
      { title: 'Cost', kind: 'amount', cell: ({ costUsd }) => costUsd !== undefined && dollars(costUsd) },
    ],
    (session) =>
      detail.replaceChildren(
        session
          ? h('pre', `hookgate report ${session.id}`)
          : h('p.hint', 'Select a session for the command that writes its own page.'),
      ),
  );
  const count = set(h('span.count'), { role: 'status' });
  const search = searchBox('Filter sessions', update);
  const texts = sessions.map(({ id, project, started, rules }) =>
    [id, project, dayOf(started), ...rules.map(({ rule }) => rule)].join('\n').toLowerCase(),
  );
  function update(): void {
    const fits = matcher(search.value);
    const shown = sessions.filter((_, at) => fits(texts[at] ?? ''));
    count.textContent = number(shown.length);
    table.show(shown);
  }
  update();
  return panel('Sessions', h('.filters', count, search), table.element, detail);
}
