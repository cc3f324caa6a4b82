import * as z from 'zod';
import type { Agent, Call, PermissionMode } from '../core/call.ts';
import type { EndedTask, Event, Happening, Outcome } from '../core/event.ts';
import { canAsk } from './events.ts';
import { describeIssues } from './malformed.ts';
import { actionOf, toolName } from './tools.ts';

/** A field that hookgate can do without. A newer client may change its type, and that must not block anything. */
const loose = <Field extends z.ZodType>(field: Field) => field.optional().catch(undefined);
const text = loose(z.string());

const payloadSchema = z.object({
  hook_event_name: z.string(),
  session_id: z.string().min(1),
  cwd: z.string().min(1),
  transcript_path: text,
  agent_id: text,
  agent_type: text,
  permission_mode: text,
  tool_name: text,
  tool_input: z.unknown().optional(),
  tool_use_id: text,
  tool_response: loose(
    z.object({
      stdout: text,
      stderr: text,
      interrupted: loose(z.boolean()),
      backgroundTaskId: text,
      returnCodeInterpretation: text,
      status: text,
      agentId: text,
    }),
  ),
  error: text,
  is_interrupt: loose(z.boolean()),
  duration_ms: loose(z.number()),
  prompt: text,
  notification_type: text,
  last_assistant_message: text,
  stop_hook_active: loose(z.boolean()),
  agent_transcript_path: text,
  background_tasks: loose(z.array(z.object({ status: text }))),
  reason: text,
  source: text,
  file_path: text,
});
type Payload = z.infer<typeof payloadSchema>;

const MODES: Record<string, PermissionMode> = {
  default: 'default',
  acceptEdits: 'accept-edits',
  plan: 'plan',
  auto: 'auto',
  dontAsk: 'dont-ask',
  bypassPermissions: 'bypass',
};

/** The permission mode that the client means by a name. A newer one is taken for auto, where allow rules do not approve. */
export function modeOf(name?: string): PermissionMode {
  return MODES[name || 'default'] ?? 'auto';
}

/** Reads a hook's payload. Throws an error that names the cause if it is malformed. */
export function parseEvent(json: unknown): Event {
  const parsed = payloadSchema.safeParse(json);
  if (!parsed.success) throw new Error(`the payload is malformed: ${describeIssues(parsed.error)}`);
  const payload = parsed.data;
  const agent = { id: payload.agent_id || undefined, type: payload.agent_type || undefined };
  const { hook_event_name: name, session_id: session, cwd, transcript_path: sessionTranscript } = payload;
  return { name, session, agent, cwd, sessionTranscript, ...happeningOf(payload, agent) };
}

function happeningOf(payload: Payload, agent: Agent): Happening {
  const ending = () => ({ report: payload.last_assistant_message ?? '', sentBack: payload.stop_hook_active ?? false });
  switch (payload.hook_event_name) {
    case 'PreToolUse':
    case 'PreSkillShellCommand':
      return { kind: 'call', call: callOf(payload, agent), canAsk: canAsk(payload.hook_event_name) };
    case 'PermissionRequest':
      return { kind: 'permission-request', call: callOf(payload, agent) };
    case 'PostToolUse':
    case 'PostToolUseFailure':
      return { kind: 'call-ended', call: callOf(payload, agent), outcome: outcomeOf(payload) };
    case 'UserPromptSubmit': {
      const tasks = endedTasksIn(payload.prompt ?? '');
      return tasks.length > 0 ? { kind: 'task-ended', tasks } : { kind: 'prompt' };
    }
    case 'Notification': {
      const type = payload.notification_type;
      return {
        kind: 'waiting',
        for: type === 'permission_prompt' ? 'permission' : type === 'idle_prompt' ? 'input' : 'other',
      };
    }
    case 'SessionStart':
      return { kind: 'session-start' };
    case 'SubagentStart':
      return { kind: 'agent-start' };
    case 'SubagentStop':
      return { kind: 'agent-stop', ...ending(), transcript: payload.agent_transcript_path };
    case 'Stop':
      return {
        kind: 'stop',
        ...ending(),
        workPending:
          payload.background_tasks?.some(({ status }) => status === 'running' || status === 'pending') ?? false,
      };
    case 'SessionEnd':
      return { kind: 'session-end', reason: payload.reason };
    case 'ConfigChange':
      return { kind: 'config-change', source: payload.source ?? '', file: payload.file_path };
    default:
      return { kind: 'other' };
  }
}

function callOf({ tool_name, tool_input: input, tool_use_id: id, cwd, permission_mode }: Payload, agent: Agent): Call {
  if (!tool_name || typeof input !== 'object' || input === null) {
    throw new Error('the payload is malformed: it has no tool_name or no tool_input');
  }
  const tool = toolName(tool_name);
  const mode = modeOf(permission_mode);
  return { id, tool, input: input as Call['input'], action: actionOf(tool, input), agent, cwd, mode };
}

function outcomeOf({
  hook_event_name,
  tool_name,
  tool_response: response,
  error = '',
  is_interrupt,
  duration_ms: durationMs,
}: Payload): Outcome {
  if (hook_event_name === 'PostToolUseFailure') {
    const [line = '', code] = /^Exit code (\d+)\n?/.exec(error) ?? [];
    const exitCode = code === undefined ? undefined : Number(code);
    return { status: is_interrupt ? 'interrupted' : 'failed', exitCode, output: error.slice(line.length), durationMs };
  }
  const goesOn =
    tool_name === 'Monitor' || response?.backgroundTaskId !== undefined || response?.status === 'async_launched';
  return {
    status: goesOn ? 'background' : response?.interrupted ? 'interrupted' : 'succeeded',
    // The client calls it a success when a last `grep` or `diff` exits with 1, and then says what that means.
    exitCode: response?.returnCodeInterpretation ? 1 : undefined,
    output: [response?.stdout, response?.stderr].filter(Boolean).join('\n'),
    durationMs,
    agentId: response?.agentId,
  };
}

/** The client reports the end of background work as a prompt made of `<task-notification>` blocks. */
function endedTasksIn(prompt: string): EndedTask[] {
  const [before, ...blocks] = prompt.split('<task-notification>');
  if (before?.trim()) return [];
  return blocks.flatMap((block) => {
    const field = (name: string) => block.split(`<${name}>`, 2)[1]?.split(`</${name}>`, 1)[0];
    const [callId, status] = [field('tool-use-id'), field('status')];
    if (!callId || !status) return [];
    const code = /exit (?:code )?(\d+)\)?$/.exec(field('summary') ?? '')?.[1];
    return {
      callId,
      status: status === 'completed' ? 'succeeded' : status === 'failed' ? 'failed' : 'interrupted',
      exitCode: code === undefined ? undefined : Number(code),
      outputFile: field('output-file'),
    };
  });
}
