import { LRUCache } from 'lru-cache';
import { type Call, subjectOf } from '../../core/call.ts';
import { roughly } from '../../core/duration.ts';
import type { Outcome } from '../../core/event.ts';
import { excerpt } from '../../journal/excerpt.ts';
import { diskWorld } from '../../judge/disk.ts';
import { editedBy } from '../../test-runs/edits.ts';
import { begin, finish, isChange, testRunIn } from '../../test-runs/lifecycle.ts';
import { describeResult, type Ending, type Result, resultOf } from '../../test-runs/result.ts';
import { backgroundOutput, dropAbandoned, keepRunning, type Running, takeRunning } from '../../test-runs/running.ts';
import type { Listener, Occasion } from '../listener.ts';

const LONG_RUN_MS = 30_000;
/** The client cuts output at about these lengths, and the real last lines may be lost. */
const CUT_FROM = { failed: 9900, other: 29_900 };

/** Follows each test run from its start to its end, then announces it, records it and settles its receipt. */
export function watchTestRuns(): Listener {
  /** When agents last changed each file. An edit that is undone before a run ends leaves no other trace. */
  const edits = new LRUCache<string, number>({ max: 1000 });
  const ended = new LRUCache<string, true>({ max: 1000 });
  const editedSince = (time: number) => [...edits].flatMap(([file, at]) => (at > time ? file : []));

  async function callEnded(occasion: Occasion, call: Call, outcome: Outcome): Promise<void> {
    const key = keyOf(occasion, call.id);
    const { locations } = occasion.site;
    const running = call.action.kind === 'shell' && (takeRunning(locations, key) ?? runningIn(occasion, call));
    if (running && !ended.has(key)) {
      if (outcome.status === 'background') return keepRunning(locations, key, running);
      if (call.id) ended.set(key, true);
      const cut = outcome.output.length >= CUT_FROM[outcome.status === 'failed' ? 'failed' : 'other'];
      await conclude(occasion, call.id, running, { ...outcome, cut }, editedSince(running.startedAt));
    }
    // A command may fail after it has made its edits.
    if (outcome.status !== 'succeeded' && call.action.kind !== 'shell') return;
    const world = diskWorld();
    for (const file of occasion.verdict?.effects.flatMap((effect) => editedBy(effect, world) ?? []) ?? []) {
      edits.set(file, Date.now());
    }
  }

  return async (occasion) => {
    const { event, site, verdict } = occasion;
    if (event.kind === 'session-start') return dropAbandoned(site.locations);
    if (event.kind === 'call-ended') return callEnded(occasion, event.call, event.outcome);
    if (event.kind === 'call' && verdict?.decision !== 'deny' && event.call.id) {
      const running = runningIn(occasion, event.call);
      if (!running) return;
      const key = keyOf(occasion, event.call.id);
      ended.delete(key);
      keepRunning(site.locations, key, { ...running, run: await begin(running.run, site) });
    }
    for (const task of event.kind === 'task-ended' ? event.tasks : []) {
      const running = takeRunning(site.locations, keyOf(occasion, task.callId));
      if (!running) continue;
      const output = await backgroundOutput(task.outputFile).catch(() => '');
      await conclude(occasion, task.callId, running, { ...task, output }, editedSince(running.startedAt));
    }
  };
}

function keyOf({ event }: Occasion, callId: string | undefined): string {
  return `${event.session} ${callId}`;
}

function runningIn({ verdict, policy }: Occasion, call: Call): Running | undefined {
  const run = verdict && testRunIn(verdict.effects, policy, diskWorld());
  return run && { run, command: excerpt(subjectOf(call)), agent: call.agent, startedAt: Date.now() };
}

async function conclude(
  occasion: Occasion,
  callId: string | undefined,
  { run, command, agent, startedAt }: Running,
  ending: Ending,
  edited: readonly string[],
): Promise<void> {
  const { site, policy } = occasion;
  const durationMs = ending.durationMs ?? Date.now() - startedAt;
  const result = resultOf(run.evidence, { ...ending, durationMs });
  const isLong = Math.max(durationMs, result.ms ?? 0) > LONG_RUN_MS;
  if (policy.tests.announce === 'all' || run.full || isLong || isChange(run, result, site)) {
    const { status, passed, failed } = result;
    occasion.notify({ event: 'tests', agent, message: announcement(result), tests: { status, passed, failed } });
  }
  let receipt = false;
  try {
    receipt = !(await finish(run, result, { site, policy, edited })).obstacle;
  } finally {
    const { culprits: _, ...recorded } = result;
    occasion.record({ type: 'tests', callId, command, ...recorded, full: run.full, receipt });
  }
}

function announcement(result: Result): string {
  const summary = describeResult(result).replace(/^(?=\D)/, 'Tests: ');
  return `${summary}${result.ms ? ` (${roughly(result.ms)})` : ''}${result.failing ? ` — ${result.failing.join('; ')}` : ''}`;
}
