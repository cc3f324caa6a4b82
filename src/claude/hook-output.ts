import * as z from 'zod';
import { causeOf } from '../core/problem.ts';
import { GATING_EVENTS } from './events.ts';
import { describeIssues } from './malformed.ts';
import type { HookReply } from './reply.ts';

const PLAIN_TEXT_IS_CONTEXT = new Set(['SessionStart', 'UserPromptSubmit']);

/** Python, perl and dash exit with 2, which means "block", when they cannot find the script. */
const MISSING_SCRIPT = /^\S+ (can't open file '|\d+: (cannot|Can't) open )|^Can't open perl script /;

const text = z.string().nullish();
const input = z.record(z.string(), z.unknown()).nullish();
const output = z.object({
  continue: z.boolean().nullish(),
  stopReason: text,
  systemMessage: text,
  terminalSequence: text,
  decision: z.enum(['approve', 'block']).nullish(),
  reason: text,
  permissionDecision: z.never('belongs inside hookSpecificOutput').optional(),
  hookSpecificOutput: z
    .object({
      permissionDecision: z.enum(['allow', 'ask', 'deny', 'defer']).nullish(),
      permissionDecisionReason: text,
      updatedInput: input,
      additionalContext: text,
      decision: z.object({ behavior: z.enum(['allow', 'deny']), message: text, updatedInput: input }).nullish(),
    })
    .nullish(),
});

export interface HookOutput {
  readonly exitCode: number;
  readonly stdout: string;
  readonly stderr: string;
}

/** What a command hook's exit code and output mean to Claude Code. A failed hook may still have refused the call. */
export function readHookOutput(event: string, result: HookOutput): { reply: HookReply; failure?: string } {
  const { exitCode, stdout, stderr } = result;
  if (exitCode === 2 && !MISSING_SCRIPT.test(stderr)) return { reply: refusal(event, stderr.trim()) };
  const exited = exitCode === 0 ? undefined : `exited with ${exitCode}`;
  try {
    const reply = readStdout(event, stdout.trim());
    if (!exited) return { reply };
    return { reply: reply.decision === 'deny' ? refusal(event, reply.reason) : {}, failure: exited };
  } catch (error) {
    const cause = error instanceof z.ZodError ? describeIssues(error) : causeOf(error);
    return { reply: {}, failure: exited ?? `gave an answer that cannot be read (${cause})` };
  }
}

function refusal(event: string, given: string | null | undefined): HookReply {
  const reason = given || 'One of your hooks refused this, and gave no reason.';
  return GATING_EVENTS.has(event) || event === 'PermissionRequest' ? { decision: 'deny', reason } : { block: reason };
}

function readStdout(event: string, stdout: string): HookReply {
  if (!stdout.startsWith('{')) {
    if (PLAIN_TEXT_IS_CONTEXT.has(event)) return { toAgent: stdout };
    if (stdout.includes('"permissionDecision"')) throw new Error('there is other text before the JSON');
    return {};
  }
  const answer = output.parse(JSON.parse(stdout));
  const specific = answer.hookSpecificOutput ?? {};
  const given = specific.permissionDecision ?? specific.decision?.behavior;
  return {
    // hookgate cannot put a call off, and the nearest that it can do is to ask.
    decision: given === 'defer' ? 'ask' : (given ?? (answer.decision === 'approve' ? 'allow' : undefined)),
    reason: specific.permissionDecisionReason ?? specific.decision?.message ?? answer.reason ?? undefined,
    ...(answer.decision === 'block' && refusal(event, answer.reason)),
    input: specific.updatedInput ?? specific.decision?.updatedInput ?? undefined,
    toAgent: specific.additionalContext ?? undefined,
    toUser: answer.systemMessage ?? undefined,
    terminal: answer.terminalSequence ?? undefined,
    halt: answer.continue === false ? answer.stopReason || 'One of your hooks ended the turn.' : undefined,
  };
}
