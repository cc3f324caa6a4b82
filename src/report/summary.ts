import { roughly } from '../core/duration.ts';
import { shortPath, withTilde } from '../core/paths.ts';
import type { AgentSummary, Moment, Summary } from '../journal/summary-schema.ts';
import { totalTokens } from '../journal/tokens.ts';
import { clip, dim, figure, headings, roomBeside, section, table } from './columns.ts';
import { type Cell, outcomeCell, paint } from './terminal.ts';
import { callText, clock, compact, counted, dollars, ending, inTreeOrder, stamp, testResult, took } from './wording.ts';

const SHOWN = 10;

export function showSummary(summary: Summary, home: string): string {
  const { project, toolCalls, allowed, approved, asked, denied, failed, waived, costUsd } = summary;
  const room = roomBeside(62);
  const short = (path: string) => shortPath(path, project, home);
  const subject = (moment: Moment) => clip(callText(moment, short), room);
  const counts = [
    `${allowed} allowed`,
    `${asked} asked`,
    `${denied} denied`,
    `${approved} approved by you`,
    `${failed} failed`,
  ];
  if (waived > 0) counts.push(`${waived} let through that a rule would have stopped`);
  const spent = [
    `${compact(totalTokens(summary.tokens))} tokens`,
    ...(costUsd === undefined ? [] : [dollars(costUsd)]),
  ];

  return [
    [
      `${paint('bold', `Session ${summary.id}`)}  ${paint('cyan', withTilde(project, home))}`,
      [stamp(summary.started), roughly(summary.durationMs), ...(summary.tokens.length > 0 ? spent : [])].join(' · '),
      `${counted(toolCalls, 'call')}: ${counts.join(', ')}`,
    ].join('\n'),
    ...section('Agents', agentTable(summary)),
    ...section('Tokens', tokenTable(summary)),
    ...latest('Asked and denied', summary.stops, (stop) => [
      dim(clock(stop.time)),
      stop.agent,
      outcomeCell(stop.waived ? `(${stop.waived})` : stop.decision),
      ending(stop),
      subject(stop),
      dim(clip(stop.rules.join(', '), 40)),
    ]),
    ...latest('Test runs', summary.testRuns, (run) => [
      dim(clock(run.time)),
      run.agent,
      { ...outcomeCell(run.status), text: testResult(run) },
      figure(run.ms ? took(run.ms) : ''),
      clip(run.command, room),
    ]),
    ...latest('Pushes', summary.pushes, (push) => [
      dim(clock(push.time)),
      push.agent,
      ending(push),
      subject(push),
      dim(clip(push.detail, 60)),
    ]),
    ...latest(
      `Files changed (${summary.filesChanged.length}${summary.moreFiles ? '+' : ''})`,
      summary.filesChanged,
      (file) => [short(file)],
    ),
    ...latest('Changed by several agents at once', summary.overlaps, ({ path, agents }) => [
      short(path),
      agents.join(', '),
    ]),
    ...latest('Slowest steps', summary.slowest.slice(0, 5), (step) => [
      figure(took(step.ms ?? 0)),
      step.agent,
      subject(step),
    ]),
    ...latest('Repeated failures', summary.repeatedFailures.slice(0, 5), (failure) => [
      figure(`${failure.times}×`, 'red'),
      clip(failure.subject, room),
    ]),
    ...latest('Problems', summary.problems, ({ time, message }) => [dim(clock(time)), message]),
  ].join('\n\n');
}

function latest<Row>(title: string, rows: readonly Row[], cellsOf: (row: Row) => Cell[]): string[] {
  const earlier = rows.length > SHOWN ? `${paint('dim', `… the latest ${SHOWN}; --json has more`)}\n` : '';
  return section(title, earlier + table(rows.slice(-SHOWN).map(cellsOf)));
}

function agentTable({ main, agents }: Summary): string {
  const row = (agent: AgentSummary, depth: number): Cell[] => [
    `${depth > 0 ? `${'  '.repeat(depth - 1)}└ ` : ''}${agent.type}`,
    dim(agent.id.slice(0, 8)),
    figure(agent.toolCalls),
    figure(agent.asked, 'yellow'),
    figure(agent.denied, 'red'),
    figure(roughly(agent.ended - agent.started)),
    figure(took(agent.toolMs)),
    figure(agent.tokens.length > 0 ? compact(totalTokens(agent.tokens)) : ''),
    dim(agent.tokens.map(({ model }) => model).join(', ')),
  ];
  const rows = [row(main, 0), ...inTreeOrder(agents).map(({ agent, depth }) => row(agent, depth))];
  return table(rows, headings('Agent, Id, Calls#, Asked#, Denied#, Active#, In tools#, Tokens#, Model'));
}

function tokenTable({ tokens }: Summary): string {
  const rows = tokens.map(({ model, input, output, cacheRead, cacheWrite }) => [
    model,
    ...[input, output, cacheRead, cacheWrite].map((count) => figure(count)),
  ]);
  return rows.length > 0 ? table(rows, headings('Model, Input#, Output#, Cache read#, Cache write#')) : '';
}
