import { roughly } from '../../core/duration.ts';
import { shortPath } from '../../core/paths.ts';
import type { Summary } from '../../journal/summary-schema.ts';
import { totalTokens } from '../../journal/tokens.ts';
import type { SessionData } from '../page-data.ts';
import { compact, dollars, number, projectName, shareOfCalls, stamp, took } from '../wording.ts';
import { callsPanel } from './calls.ts';
import { button, h, set } from './dom.ts';
import { barRow, legend, listPanel, masthead, rulesPanel, tiles } from './parts.ts';
import { timeline } from './timeline.ts';

const TOKEN_KINDS = { cacheRead: 'cache read', cacheWrite: 'cache write', input: 'input', output: 'output' } as const;

export function sessionPage(data: SessionData, home: string): HTMLElement[] {
  const { summary } = data;
  const { project } = summary;
  const nameOf = namer(summary);
  const short = (path: string) => (path.startsWith('/') ? shortPath(path, project, home) : path);
  const lanes = timeline(data, {
    nameOf,
    onCall: (call) => calls.reveal(call),
    onAgent: (agent) => calls.narrow({ agent }),
  });
  const calls = callsPanel(data, { nameOf, short, onSelect: lanes.point });
  const link = (label: string, text = label) =>
    set(
      button('.link', () => calls.narrow({ text }), h('code', label)),
      { title: label },
    );

  const slowest = summary.slowest.slice(0, 6).map(({ subject, tool, time, ms = 0 }) => {
    const call = data.calls.find((each) => each.time === time && each.ms === ms);
    const label = button('.link', () => call && calls.reveal(call), h('code', short(subject) || tool));
    return barRow(label, [['time', ms]], summary.slowest[0]?.ms ?? ms, took(ms));
  });
  const shared = new Map(summary.overlaps.map(({ path, agents }) => [path, agents.join(', ')]));
  const files = summary.filesChanged.map((file) =>
    h('li', link(short(file), file.split('/').at(-1)), h('span.figure', shared.get(file))),
  );
  const failures = summary.repeatedFailures.map(({ subject, times }) =>
    h('li', link(subject, subject.slice(0, 200)), h('span.figure', `${times}×`)),
  );
  const problems = summary.problems.map(({ message }) => h('li', message));

  return [
    masthead(
      projectName(project),
      stamp(summary.started).slice(0, 16),
      roughly(summary.durationMs),
      `session ${summary.id}`,
    ),
    headline(summary),
    lanes.element,
    h(
      '.columns',
      tokensPanel(summary, nameOf),
      rulesPanel(summary.rules, (text) => calls.narrow({ text })),
      listPanel('Slowest steps', undefined, slowest, 'No call was timed.'),
    ),
    calls.element,
    h(
      '.columns',
      listPanel(
        'Files changed',
        h('span.count', `${number(files.length)}${summary.moreFiles ? '+' : ''}`),
        files,
        'No file was changed.',
      ),
      listPanel('Repeated failures', undefined, failures, 'No call failed twice.'),
      listPanel('Problems', undefined, problems, 'No hook, notification or policy failed.'),
    ),
  ];
}

/** Names agents by type, with a number where several share one. */
function namer({ main, agents }: Summary): (id: string) => string {
  const names = new Map([['', main.type]]);
  for (const agent of agents) {
    const kin = agents.filter(({ type }) => type === agent.type);
    names.set(agent.id, kin.length > 1 ? `${agent.type} ${kin.indexOf(agent) + 1}` : agent.type);
  }
  return (id) => names.get(id) ?? id;
}

function headline(summary: Summary): HTMLElement {
  const { toolCalls, agents, allowed, asked, approved, denied, waived, tests, testRuns, tokens, costUsd } = summary;
  const last = testRuns.at(-1)?.status;
  return tiles(
    ['Calls', toolCalls, agents.length > 0 ? `by ${agents.length + 1} agents` : 'by the main agent'],
    ['Allowed', allowed, shareOfCalls(allowed, toolCalls), 'allow'],
    ['Asked', asked, `prompts approved: ${number(approved)}`, 'ask'],
    ['Denied', denied, waived > 0 ? `${number(waived)} more not enforced` : shareOfCalls(denied, toolCalls), 'deny'],
    ['Last test run', last ?? '–', last ? `${tests.passed} passed, ${tests.failed} failed in all` : 'none ran', last],
    [
      'Tokens',
      tokens.length > 0 ? compact(totalTokens(tokens)) : '–',
      costUsd === undefined ? 'cost not recorded' : dollars(costUsd),
    ],
  );
}

function tokensPanel({ main, agents }: Summary, nameOf: (id: string) => string): HTMLElement {
  const spenders = [main, ...agents]
    .filter(({ tokens }) => tokens.length > 0)
    .sort((a, b) => totalTokens(b.tokens) - totalTokens(a.tokens));
  const kinds = Object.entries(TOKEN_KINDS) as [keyof typeof TOKEN_KINDS, string][];
  const rows = spenders.map(({ id, tokens }) => {
    const parts = kinds.map(([kind]): [string, number] => [kind, tokens.reduce((sum, row) => sum + row[kind], 0)]);
    const title = tokens.map(
      (row) => `${row.model}: ${kinds.map(([kind, label]) => `${number(row[kind])} ${label}`).join(', ')}`,
    );
    return set(barRow(nameOf(id), parts, totalTokens(spenders[0]?.tokens ?? []), compact(totalTokens(tokens))), {
      title: title.join('\n'),
    });
  });
  return listPanel('Tokens', legend(...kinds), rows, 'No transcript was found to count them in.');
}
