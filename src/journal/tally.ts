import { agentName } from '../core/call.ts';
import { stops } from '../core/decision.ts';
import type { Step } from './ledger.ts';
import type { JournalRecord } from './record.ts';
import type { AgentSummary, Moment, Summary } from './summary-schema.ts';

const LISTED = 100;
const LISTED_FILES = 1000;
const SLOWEST = 10;
const SUBJECT_LENGTH = 300;

/** The summary of a session before its first record is counted. */
export function blankSummary({ session, project, time }: JournalRecord): Summary {
  return {
    version: 1,
    id: session,
    project,
    started: time,
    ended: time,
    durationMs: 0,
    toolCalls: 0,
    asked: 0,
    denied: 0,
    allowed: 0,
    approved: 0,
    failed: 0,
    waived: 0,
    tests: { passed: 0, failed: 0, unknown: 0 },
    main: blankAgent('', 'main', time),
    agents: [],
    tokens: [],
    tools: [],
    rules: [],
    filesChanged: [],
    moreFiles: false,
    testRuns: [],
    pushes: [],
    stops: [],
    slowest: [],
    repeatedFailures: [],
    overlaps: [],
    problems: [],
  };
}

export function blankAgent(id: string, type: string, time: number): AgentSummary {
  return { id, type, started: time, ended: time, toolCalls: 0, asked: 0, denied: 0, toolMs: 0, tokens: [] };
}

/** Counts what a record tells by itself. Calls are counted by `countStep`, once their end is known. */
export function countRecord(summary: Summary, record: JournalRecord): void {
  const { time } = record;
  const agent = agentIn(summary, record);
  for (const span of [summary, agent]) {
    span.started = Math.min(span.started, time);
    span.ended = Math.max(span.ended, time);
  }
  summary.durationMs = summary.ended - summary.started;
  agent.type = record.agent.type ?? agent.type;
  agent.parent ??= record.agent.parent;

  if (record.type === 'tests') {
    const { command, status, passed, failed, ms } = record;
    summary.tests[status]++;
    list(summary.testRuns, { time, agent: agent.type, command: brief(command), status, passed, failed, ms });
  } else if (record.type === 'overlap') {
    const { path, others } = record;
    const overlap = rowOf(summary.overlaps, (row) => row.path === path, { path, agents: [] }, LISTED);
    overlap.agents = [...new Set([...overlap.agents, ...others, agent.type])];
  }
  const problem = problemOf(record);
  if (problem) list(summary.problems, { time, message: brief(problem) });
}

function problemOf(record: JournalRecord): string | undefined {
  if (record.type === 'problem') return record.message;
  if (record.type === 'notification') return record.error && `${record.channel} notification: ${record.error}`;
  if (record.type === 'snapshot') return record.error;
  // Exit code 2 is a hook's way to refuse.
  if (record.type !== 'hook' || (!record.error && [0, 2].includes(record.exitCode ?? 0))) return undefined;
  return `hook ${record.command}: ${record.error ?? `exit code ${record.exitCode}`}`;
}

export function countStep(summary: Summary, step: Step): void {
  const { decision, outcome, tool, ms = 0 } = step;
  const agent = agentIn(summary, step);
  for (const counts of [summary, agent]) {
    counts.toolCalls++;
    if (decision === 'ask') counts.asked++;
    if (decision === 'deny') counts.denied++;
  }
  if (decision === 'allow') summary.allowed++;
  if (step.approved) summary.approved++;
  if (step.waived && stops(step.waived.decision)) summary.waived++;

  const use = rowOf(summary.tools, (row) => row.tool === tool, { tool, calls: 0, ms: 0 }, LISTED_FILES);
  use.calls++;
  use.ms += ms;
  // The time of a subagent is already that of its own calls.
  if (tool !== 'Agent') {
    agent.toolMs += ms;
    countDuration(summary, step);
  }
  if (outcome === 'failed') countFailure(summary, step);
  if (outcome === 'ran') countChanges(summary, step);
  if (stops(step.waived?.decision ?? decision)) countStop(summary, step);
  for (const detail of step.pushes ?? []) list(summary.pushes, { ...momentOf(step), detail });
}

function countDuration({ slowest }: Summary, step: Step): void {
  if (!step.ms || step.ms <= (slowest[SLOWEST - 1]?.ms ?? 0)) return;
  slowest.push(momentOf(step));
  slowest.sort((a, b) => (b.ms ?? 0) - (a.ms ?? 0)).splice(SLOWEST);
}

function countFailure(summary: Summary, step: Step): void {
  summary.failed++;
  const failures = summary.repeatedFailures;
  const subject = brief(step.subject || step.tool);
  rowOf(failures, (row) => row.subject === subject, { subject, times: 0 }).times++;
  if (failures.length <= LISTED) return;
  const fewest = Math.min(...failures.map(({ times }) => times));
  const oldest = failures.findIndex(({ times }) => times === fewest);
  failures.splice(oldest, 1);
}

function countChanges(summary: Summary, { changes = [] }: Step): void {
  for (const file of changes) {
    if (summary.filesChanged.includes(file)) continue;
    if (summary.filesChanged.length < LISTED_FILES) summary.filesChanged.push(file);
    else summary.moreFiles = true;
  }
}

function countStop(summary: Summary, step: Step): void {
  list(summary.stops, momentOf(step));
  for (const { rule, layer, decision } of step.rules) {
    if (!stops(decision)) continue;
    const blank = { rule, layer, asked: 0, denied: 0 };
    const row = rowOf(summary.rules, (other) => other.rule === rule && other.layer === layer, blank);
    row[decision === 'ask' ? 'asked' : 'denied']++;
  }
}

function momentOf(step: Step): Moment {
  const { time, tool, decision, outcome, approved, ms } = step;
  const rules = step.rules.filter((match) => stops(match.decision)).map(({ rule }) => rule);
  const [agent, subject, waived] = [agentName(step.agent), brief(step.subject), step.waived?.decision];
  return { time, agent, tool, subject, decision, rules, waived, outcome, approved, ms };
}

function agentIn(summary: Summary, { agent, time }: JournalRecord): AgentSummary {
  const { id } = agent;
  if (!id) return summary.main;
  return rowOf(summary.agents, (row) => row.id === id, blankAgent(id, agentName(agent), time));
}

/** The row that fits, which is added if there is none. */
export function rowOf<Row>(rows: Row[], fits: (row: Row) => boolean, blank: NoInfer<Row>, limit = Infinity): Row {
  return rows.findLast(fits) ?? list(rows, blank, limit);
}

function list<Row>(rows: Row[], row: Row, limit = LISTED): Row {
  if (rows.push(row) > limit) rows.shift();
  return row;
}

function brief(text: string): string {
  return text.length > SUBJECT_LENGTH ? `${text.slice(0, SUBJECT_LENGTH)}…` : text;
}
