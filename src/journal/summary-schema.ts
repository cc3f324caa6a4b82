import * as z from 'zod';
import { tokensSchema } from '../claude/transcript-usage.ts';
import { outcomeSchema } from './ledger.ts';
import { decisionSchema } from './record.ts';

const text = z.string();
const count = z.number();
const byModel = z.array(tokensSchema.extend({ model: text }));
const calls = { toolCalls: count, asked: count, denied: count };

const agentSchema = z.object({
  id: text,
  type: text,
  /** The id of the subagent that started this one. */
  parent: text.optional(),
  started: count,
  ended: count,
  ...calls,
  /** The time that its calls took. */
  toolMs: count,
  tokens: byModel,
});

const momentSchema = z.object({
  time: count,
  agent: text,
  tool: text,
  subject: text,
  decision: decisionSchema,
  rules: z.array(text),
  waived: decisionSchema.optional(),
  outcome: outcomeSchema,
  approved: z.boolean(),
  ms: count.optional(),
});

/** Counts cover the whole session. Lists are bounded, and keep the latest of their kind. */
export const summarySchema = z.object({
  version: z.literal(1),
  id: text,
  project: text,
  started: count,
  /** The time of the latest record. */
  ended: count,
  durationMs: count,
  ...calls,
  /** Approved by hookgate. */
  allowed: count,
  /** Approved by the user, in a prompt of hookgate's or of the client's. */
  approved: count,
  failed: count,
  /** Calls that would have been stopped, but for observe mode, a pause or `hookgate allow`. */
  waived: count,
  /** Runs, by their result. */
  tests: z.object({ passed: count, failed: count, unknown: count }),
  main: agentSchema,
  agents: z.array(agentSchema),
  tokens: byModel,
  costUsd: count.optional(),
  tools: z.array(z.object({ tool: text, calls: count, ms: count })),
  rules: z.array(z.object({ rule: text, layer: text, asked: count, denied: count })),
  filesChanged: z.array(text),
  /** More files were changed than are listed. */
  moreFiles: z.boolean(),
  testRuns: z.array(
    z.object({
      time: count,
      agent: text,
      command: text,
      status: z.enum(['passed', 'failed', 'unknown']),
      passed: count.optional(),
      failed: count.optional(),
      ms: count.optional(),
    }),
  ),
  pushes: z.array(momentSchema.extend({ detail: text })),
  /** Asks and denials. */
  stops: z.array(momentSchema),
  slowest: z.array(momentSchema),
  repeatedFailures: z.array(z.object({ subject: text, times: count })),
  overlaps: z.array(z.object({ path: text, agents: z.array(text) })),
  /** Hooks that failed, notifications that did not arrive, faults in the policy. */
  problems: z.array(z.object({ time: count, message: text })),
});

export type Summary = z.infer<typeof summarySchema>;
export type AgentSummary = z.infer<typeof agentSchema>;
/** A call, as a summary lists it. */
export type Moment = z.infer<typeof momentSchema>;
