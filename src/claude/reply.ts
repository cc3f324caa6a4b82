import { stricter } from '../core/decision.ts';
import type { Reply } from '../core/event.ts';
import { GATING_EVENTS } from './events.ts';

/** A reply with the parts that only the user's own hooks can give. */
export interface HookReply extends Reply {
  /** Takes the place of the call's input. */
  readonly input?: Readonly<Record<string, unknown>>;
  /** Ends the turn, with this reason. */
  readonly halt?: string;
}

const TAKES_BLOCK = new Set(['UserPromptSubmit', 'PostToolUse', 'Stop', 'SubagentStop', 'ConfigChange']);
const TAKES_CONTEXT = new Set([
  'SessionStart',
  'UserPromptSubmit',
  'PreToolUse',
  'PostToolUse',
  'PostToolUseFailure',
  'SubagentStart',
]);

/** One reply from many: the strictest decision with the reasons given for it, and every text. */
export function mergeReplies(parts: readonly HookReply[]): HookReply {
  if (parts.length < 2) return parts[0] ?? {};
  const decision = parts.map((part) => part.decision ?? 'none').reduce(stricter);
  const joined = (texts: (string | undefined)[], gap = '\n') =>
    [...new Set(texts)].filter(Boolean).join(gap) || undefined;
  const all = (key: 'block' | 'toUser' | 'toAgent' | 'terminal' | 'halt') => parts.map((part) => part[key]);
  return {
    decision,
    reason: joined(parts.map((part) => ((part.decision ?? decision) === decision ? part.reason : undefined))),
    block: joined(all('block')),
    toUser: joined(all('toUser')),
    toAgent: joined(all('toAgent')),
    terminal: joined(all('terminal'), ''),
    halt: joined(all('halt')),
    input: parts.findLast((part) => part.input)?.input,
  };
}

/** What to print for an event. Having nothing to say is no output at all, since even `{}` grows the transcript. */
export function encodeReply(event: string, reply: HookReply): string {
  const blocks = reply.block && TAKES_BLOCK.has(event);
  // Where nothing can be blocked, the client shows the reason: to the model after a call, and otherwise to the user.
  const spare = blocks ? {} : { [event === 'PostToolUseFailure' ? 'toAgent' : 'toUser']: reply.block };
  const { toUser, toAgent } = reply.block ? mergeReplies([reply, spare]) : reply;
  const specific = {
    ...decisionFields(event, reply),
    ...(toAgent && TAKES_CONTEXT.has(event) && { additionalContext: toAgent }),
  };
  const text = JSON.stringify({
    ...(Object.keys(specific).length > 0 && { hookSpecificOutput: { hookEventName: event, ...specific } }),
    ...(blocks && { decision: 'block', reason: reply.block }),
    ...(reply.halt && { continue: false, stopReason: reply.halt }),
    systemMessage: toUser,
    terminalSequence: reply.terminal,
  });
  return text === '{}' ? '' : `${text}\n`;
}

function decisionFields(event: string, { decision = 'none', reason, input }: HookReply): object | undefined {
  if (event === 'PermissionRequest') {
    if (decision === 'deny') return { decision: { behavior: 'deny', message: reason } };
    return decision === 'allow' ? { decision: { behavior: 'allow', updatedInput: input } } : undefined;
  }
  if (!GATING_EVENTS.has(event)) return undefined;
  return {
    ...(decision !== 'none' && { permissionDecision: decision }),
    ...(decision !== 'none' && reason && { permissionDecisionReason: reason }),
    ...(input && decision !== 'deny' && { updatedInput: input }),
  };
}
