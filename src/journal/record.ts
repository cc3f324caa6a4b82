import * as z from 'zod';
import { parseStored } from '../core/stored.ts';

const text = z.string();
const count = z.number();
export const decisionSchema = z.enum(['none', 'allow', 'ask', 'deny']);
const layer = z.enum(['built-in', 'managed', 'user', 'project', 'claude', 'agent', 'hook']);

const common = {
  version: z.literal(1),
  /** The record's place in its session's chain, from 1. */
  seq: count,
  /** Milliseconds since 1970. */
  time: count,
  session: text,
  project: text,
  /** The main agent has no id. `parent` is the id of the subagent that started this one. */
  agent: z.object({ id: text.optional(), type: text.optional(), parent: text.optional() }),
  /** The session's transcript, noted when it is new or has moved. */
  transcript: text.optional(),
  /** The spool file that the record came in through. */
  spool: text.optional(),
  /** The hash of the line before. */
  prev: text,
};

function kind<const Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) {
  return z.object({ type: z.literal(type), ...common, ...shape });
}

export const callSchema = kind('call', {
  callId: text.optional(),
  tool: text,
  /** The command, path, address or agent type. */
  subject: text,
  /** The working folder, where it is not the project's root. */
  cwd: text.optional(),
  decision: decisionSchema,
  rules: z.array(z.object({ rule: text, decision: z.enum(['log', 'allow', 'ask', 'deny']), layer })),
  reason: text.optional(),
  waived: z.object({ decision: decisionSchema, by: z.enum(['observe', 'pause', 'pass']) }).optional(),
  /** The files that the call sets out to write or delete. */
  changes: z.array(text).optional(),
  pushes: z.array(text).optional(),
});

const ending = { callId: text.optional(), exitCode: count.optional(), ms: count.optional() };

const recordSchema = z.discriminatedUnion('type', [
  callSchema,
  kind('permission-request', { tool: text, subject: text }),
  kind('call-ended', { ...ending, status: z.enum(['succeeded', 'failed', 'interrupted', 'background']) }),
  kind('task-ended', { ...ending, status: z.enum(['succeeded', 'failed', 'interrupted']) }),
  kind('session-start', {}),
  kind('prompt', {}),
  kind('agent-start', {}),
  kind('agent-stop', {}),
  kind('stop', {}),
  kind('session-end', { reason: text.optional() }),
  kind('config-change', { source: text, file: text.optional() }),
  kind('hook', {
    event: text,
    command: text,
    exitCode: count.optional(),
    stderr: text.optional(),
    error: text.optional(),
    ms: count,
  }),
  kind('tests', {
    callId: text.optional(),
    command: text,
    status: z.enum(['passed', 'failed', 'unknown']),
    passed: count.optional(),
    failed: count.optional(),
    skipped: count.optional(),
    failing: z.array(text).optional(),
    ms: count.optional(),
    full: z.boolean(),
    receipt: z.boolean(),
  }),
  kind('notification', { event: text, channel: text, title: text, message: text, error: text.optional() }),
  kind('overlap', { path: text, others: z.array(text) }),
  kind('repeated-failure', { command: text, times: count }),
  kind('sent-back', { missing: z.array(text) }),
  kind('snapshot', { callId: text.optional(), snapshot: text.optional(), error: text.optional() }),
  kind('override', { action: z.enum(['allow', 'pause', 'resume']), detail: text }),
  kind('problem', { message: text, layer: layer.optional() }),
  /** The chain's head was gone when the next record came, so a cut before this point would not show. */
  kind('head-lost', {}),
]);

/** One line of a journal. */
export type JournalRecord = z.infer<typeof recordSchema>;
export type RecordOf<Type extends JournalRecord['type']> = Extract<JournalRecord, { type: Type }>;
/** The fields that every record has. */
export type CommonField = keyof typeof common;

export function parseRecord(line: string): JournalRecord | undefined {
  return parseStored(line, recordSchema);
}
