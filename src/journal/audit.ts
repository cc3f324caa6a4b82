import { callsIn, type PastCall, type PastSession } from '../claude/transcript-calls.ts';
import type { Progress } from '../claude/transcript-lines.ts';
import { agentName, subjectOf } from '../core/call.ts';
import { type Decision, stops } from '../core/decision.ts';
import type { Site } from '../core/locations.ts';
import { causeOf, describeProblem } from '../core/problem.ts';
import { loadPolicy } from '../policy/load.ts';
import type { Policy } from '../policy/policy.ts';
import { excerpt } from './excerpt.ts';
import { hindsight, type Judgement } from './hindsight.ts';
import { rowOf } from './tally.ts';

export interface Counts {
  toolCalls: number;
  asked: number;
  denied: number;
  secretsRead: number;
  /** An upper bound: the client lets some simple read-only commands through by itself. */
  promptsSaved: number;
}

/** A past call and what the policy makes of it. */
export interface Finding extends Omit<Judgement, 'savesPrompt'> {
  readonly session: string;
  readonly agent: string;
  readonly time?: string;
  readonly tool: string;
  readonly subject: string;
}

interface SessionAudit extends Counts {
  readonly id: string;
  project?: string;
  started?: string;
  /** By type, the main agent included. */
  readonly agents: (Counts & { readonly type: string })[];
}

export interface Audit extends Counts {
  sessions: number;
  brokenLines: number;
  /** The calls that would have been stopped, or that read a secret. */
  readonly findings: Finding[];
  readonly bySession: SessionAudit[];
  /** With a draft policy, the calls that it decides differently. */
  readonly changes?: (Finding & { readonly before: Decision })[];
  /** Faults in the policies, and transcripts that could not be read. */
  readonly problems: string[];
}

interface Options {
  readonly site: Site;
  /** A file to judge by in place of the user's policy. */
  readonly draft?: string;
  /** Called now and then with the number of bytes read. */
  readonly onProgress?: (bytes: number) => void;
}

interface Means extends Options {
  readonly progress: Progress;
  readonly judge: ReturnType<typeof hindsight>;
}

export function noCounts(): Counts {
  return { toolCalls: 0, asked: 0, denied: 0, secretsRead: 0, promptsSaved: 0 };
}

/** Replays past sessions through today's policy. It runs nothing and writes nothing. */
export async function audit(sessions: readonly PastSession[], options: Options): Promise<Audit> {
  const changes = options.draft ? [] : undefined;
  const result: Audit = {
    sessions: 0,
    ...noCounts(),
    brokenLines: 0,
    findings: [],
    bySession: [],
    changes,
    problems: [],
  };
  const progress = { bytes: 0, brokenLines: 0 };
  const means = { ...options, progress, judge: hindsight() };
  for (const session of sessions) {
    await auditSession(result, session, means).catch((error) => result.problems.push(causeOf(error)));
    options.onProgress?.(progress.bytes);
  }
  result.bySession.sort((a, b) => (a.started ?? '').localeCompare(b.started ?? ''));
  return {
    ...result,
    sessions: sessions.length,
    brokenLines: progress.brokenLines,
    problems: [...new Set(result.problems)],
  };
}

async function auditSession(
  result: Audit,
  session: PastSession,
  { progress, judge, ...options }: Means,
): Promise<void> {
  const row: SessionAudit = { id: session.id, ...noCounts(), agents: [] };
  result.bySession.push(row);
  let bench: { site: Site; today: Policy; draft?: Policy } | undefined;
  let own: SessionAudit['agents'][number] | undefined;
  for (const past of callsIn(session, progress)) {
    const { call, project } = past;
    if (!bench) {
      const site = { ...options.site, project };
      const draft = options.draft ? loadPolicy(site, { draft: options.draft }) : undefined;
      bench = { site, draft, today: loadPolicy(site, { readOnly: true }) };
      result.problems.push(...(draft ?? bench.today).problems.map(describeProblem));
      Object.assign(row, { project, started: past.time });
    }
    const before = await judge(call, bench.site, bench.today, 'today');
    const judgement = bench.draft ? await judge(call, bench.site, bench.draft, 'draft') : before;
    const { decision, secrets, savesPrompt } = judgement;
    const type = agentName(call.agent);
    if (own?.type !== type) own = rowOf(row.agents, (agent) => agent.type === type, { type, ...noCounts() });
    for (const counts of [result, row, own]) {
      counts.toolCalls++;
      if (decision === 'ask') counts.asked++;
      if (decision === 'deny') counts.denied++;
      if (secrets.length > 0) counts.secretsRead++;
      if (savesPrompt) counts.promptsSaved++;
    }
    if (stops(decision) || secrets.length > 0) result.findings.push(findingOf(session.id, past, judgement));
    if (before.decision !== decision)
      result.changes?.push({ ...findingOf(session.id, past, judgement), before: before.decision });
    if (row.toolCalls % 1000 === 0) options.onProgress?.(progress.bytes);
  }
}

function findingOf(session: string, { call, time }: PastCall, { savesPrompt: _, ...judgement }: Judgement): Finding {
  return {
    session,
    agent: agentName(call.agent),
    time,
    tool: call.tool,
    subject: excerpt(subjectOf(call)),
    ...judgement,
  };
}
