import { callsIn, type PastCall, type PastSession, type Progress } from '../claude/transcript-calls.ts';
import { agentName, type Call, subjectOf } from '../core/call.ts';
import { type Decision, stops } from '../core/decision.ts';
import type { Site } from '../core/locations.ts';
import { causeOf, describeProblem } from '../core/problem.ts';
import { judge } from '../judge/judge.ts';
import { loadPolicy } from '../policy/load.ts';
import type { Policy } from '../policy/policy.ts';
import type { Verdict } from '../policy/verdict.ts';
import { HOLE } from '../shell/word.ts';
import { excerpt } from './excerpt.ts';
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
export interface Finding {
  readonly session: string;
  readonly agent: string;
  readonly time?: string;
  readonly tool: string;
  readonly subject: string;
  readonly decision: Decision;
  readonly rules: string[];
  readonly reason: string;
  /** The secret files that it read. */
  readonly secrets: string[];
  /** The decision hangs on git or on files as they were then, which is not known. */
  readonly dependsOnState: boolean;
}

export interface SessionAudit extends Counts {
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
  for (const session of sessions) {
    await auditSession(result, session, progress, options).catch((error) => result.problems.push(causeOf(error)));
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

async function auditSession(result: Audit, session: PastSession, progress: Progress, options: Options): Promise<void> {
  const row: SessionAudit = { id: session.id, ...noCounts(), agents: [] };
  result.bySession.push(row);
  let bench: { site: Site; policy: Policy; today: Policy } | undefined;
  for (const past of callsIn(session, progress)) {
    const { call, project } = past;
    if (!bench) {
      const site = { ...options.site, project };
      const today = loadPolicy(site, { readOnly: true });
      bench = { site, today, policy: options.draft ? loadPolicy(site, { draft: options.draft }) : today };
      result.problems.push(...bench.policy.problems.map(describeProblem));
      Object.assign(row, { project, started: past.time });
    }
    const { site, policy, today } = bench;
    const verdict = await judge(call, { site, policy, consultGit: false });
    const decision = wanted(verdict);
    const secrets = secretsReadBy(verdict);
    const type = agentName(call.agent);
    for (const counts of [result, row, rowOf(row.agents, (agent) => agent.type === type, { type, ...noCounts() })]) {
      counts.toolCalls++;
      if (decision === 'ask') counts.asked++;
      if (decision === 'deny') counts.denied++;
      if (secrets.length > 0) counts.secretsRead++;
      if (decision === 'allow' && wouldHavePrompted(call, verdict)) counts.promptsSaved++;
    }
    if (stops(decision) || secrets.length > 0) result.findings.push(findingOf(session.id, past, verdict));
    const before = policy === today ? decision : wanted(await judge(call, { site, policy: today, consultGit: false }));
    if (before !== decision) result.changes?.push({ ...findingOf(session.id, past, verdict), before });
    if (row.toolCalls % 1000 === 0) options.onProgress?.(progress.bytes);
  }
}

/** The decision that the rules call for, even while they are only observed. */
function wanted({ waived, decision }: Verdict): Decision {
  return waived?.decision ?? decision;
}

function secretsReadBy({ effects }: Verdict): string[] {
  return effects.flatMap((effect) =>
    effect.kind === 'read' && effect.traits.has('secret') && !effect.traits.has('names-only')
      ? [excerpt(effect.path.replaceAll(HOLE, '…'))]
      : [],
  );
}

/** The client reads and searches the project without a prompt, and knows the allow rules of its own settings. */
function wouldHavePrompted({ action, mode }: Call, { matches }: Verdict): boolean {
  if (mode === 'bypass' || action.kind === 'read' || action.kind === 'search') return false;
  return matches.some(({ decision, layer }) => decision === 'allow' && layer !== 'claude');
}

function findingOf(session: string, { call, time }: PastCall, verdict: Verdict): Finding {
  const decision = wanted(verdict);
  const matches = verdict.matches.filter((match) => stops(match.decision) === stops(decision));
  // A script is read from today's disk.
  const throughScript = matches.some(({ effect }) => effect?.scripts.length);
  return {
    session,
    agent: agentName(call.agent),
    time,
    tool: call.tool,
    subject: excerpt(subjectOf(call)),
    decision,
    rules: [...new Set(matches.map(({ rule }) => rule))],
    reason: excerpt(matches[0]?.reason ?? ''),
    secrets: [...new Set(secretsReadBy(verdict))],
    dependsOnState: !!verdict.unanswered || throughScript,
  };
}
