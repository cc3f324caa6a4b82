import { roughly } from '../core/duration.ts';
import type { Item } from '../journal/search.ts';
import type { Moment } from '../journal/summary-schema.ts';

/** `12,345`. `toLocaleString` would load its locale data at each start. */
export function number(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** `1 file`, `2 files`. */
export function counted(count: number, noun: string): string {
  return `${number(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export function shareOfCalls(count: number, calls: number): string {
  return `${((100 * count) / (calls || 1)).toFixed(1)}% of all calls`;
}

/** `980`, `41.2k`, `3.1M`. */
export function compact(count: number): string {
  if (count < 1000) return String(count);
  const [divisor, unit] = count < 999_950 ? [1e3, 'k'] : count < 999_950_000 ? [1e6, 'M'] : [1e9, 'B'];
  return `${(count / divisor).toFixed(1)}${unit}`;
}

export function dollars(amount: number): string {
  return amount > 0 && amount < 0.005 ? '<$0.01' : `$${amount.toFixed(2)}`;
}

/** Like `roughly`, but a short step keeps its milliseconds. */
export function took(ms: number): string {
  return ms < 950 ? `${Math.round(ms)} ms` : roughly(ms);
}

/** Local time as `2027-01-02 16:48:05`. */
export function stamp(time: number): string {
  const local = new Date(time - new Date(time).getTimezoneOffset() * 60_000);
  return local.toISOString().slice(0, 19).replace('T', ' ');
}

/** Local time as `16:48:05`. */
export function clock(time: number): string {
  return stamp(time).slice(11);
}

/** A session's id, as short as is usually enough to name it. */
export function shortId(id: string): string {
  return /^[\da-f]{8}-/.test(id) ? id.slice(0, 8) : id;
}

export function projectName(project: string): string {
  return project.split('/').at(-1) || project;
}

/** A command as it is, and any other call with its tool in front. */
export function callText({ tool, subject }: Pick<Moment, 'tool' | 'subject'>, short = (path: string) => path): string {
  return tool === 'Bash' ? subject : `${tool} ${short(subject)}`;
}

/** How a call ended, in a word or two. */
export function ending({ outcome, approved, decision }: Pick<Moment, 'outcome' | 'approved' | 'decision'>): string {
  if (approved) return outcome === 'ran' ? 'approved' : `approved, ${outcome}`;
  if (outcome === 'refused') return decision === 'deny' ? 'refused' : 'not approved';
  return outcome === 'unknown' ? 'no result' : outcome;
}

/** `2 failed, 41 passed`, or the status where a run gave no counts. */
export function testResult({ status, passed, failed }: { status: string; passed?: number; failed?: number }): string {
  const counts = [failed && `${failed} failed`, passed && `${passed} passed`].filter(Boolean).join(', ');
  if (!counts) return status;
  return status === 'passed' || failed ? counts : `${status}: ${counts}`;
}

/** What a record other than a call says, in a line. */
export function describe(item: Exclude<Item, { type: 'call' }>): string {
  const failure = 'error' in item && item.error ? ` (failed: ${item.error})` : '';
  switch (item.type) {
    case 'tests':
      return `${item.command}: ${testResult(item)}`;
    case 'hook':
      return `${item.event}: ${item.command}${item.exitCode ? ` (exit ${item.exitCode})` : ''}${failure}`;
    case 'notification':
      return `${item.channel}: ${item.message}${failure}`;
    case 'call-ended':
    case 'task-ended':
      return [item.status, item.exitCode && `exit ${item.exitCode}`, item.ms && took(item.ms)]
        .filter(Boolean)
        .join(', ');
    case 'overlap':
      return `${item.path} is also being changed by ${item.others.join(', ')}`;
    case 'repeated-failure':
      return `${item.command} failed ${item.times} times`;
    case 'sent-back':
      return `the report lacks ${item.missing.join(', ')}`;
    case 'snapshot':
      return item.error ?? `hookgate undo ${item.snapshot}`;
    case 'override':
      return `${item.action} ${item.detail}`;
    case 'config-change':
      return item.file ?? item.source;
    case 'problem':
      return item.message;
    case 'session-start':
      return item.project;
    default:
      return '';
  }
}

/** Agents in the order of their tree, each with its depth below the main agent. */
export function inTreeOrder<Agent extends { id: string; parent?: string }>(agents: readonly Agent[]) {
  const ids = new Set(agents.map(({ id }) => id));
  const placed = new Map<Agent, number>();
  const place = (agent: Agent, depth: number) => {
    if (placed.has(agent)) return;
    placed.set(agent, depth);
    for (const child of agents) if (child.parent === agent.id) place(child, depth + 1);
  };
  for (const agent of [...agents.filter(({ parent = '' }) => !ids.has(parent)), ...agents]) place(agent, 1);
  return [...placed].map(([agent, depth]) => ({ agent, depth }));
}
