import * as z from 'zod';
import { callSchema, type JournalRecord, type RecordOf } from './record.ts';

/** `unknown` is a call of which no end was reported: the client refused it by its own rules, or was killed. */
export const outcomeSchema = z.enum(['ran', 'failed', 'interrupted', 'refused', 'background', 'pending', 'unknown']);

export const stepSchema = callSchema.extend({
  outcome: outcomeSchema,
  /** The user was asked, by hookgate or by the client. */
  prompted: z.boolean(),
  /** The user was asked, and the call then ran. */
  approved: z.boolean(),
  exitCode: z.number().optional(),
  ms: z.number().optional(),
});

/** A call together with how it ended. */
export type Step = z.infer<typeof stepSchema>;

const OUTCOMES = { succeeded: 'ran', failed: 'failed', interrupted: 'interrupted', background: 'background' } as const;
const MAX_OPEN = 500;

/** A call as it stands when it has just been decided. */
export function stepOf(call: RecordOf<'call'>): Step {
  const outcome = call.decision === 'deny' ? 'refused' : 'pending';
  return Object.assign(call, { outcome, prompted: call.decision === 'ask', approved: false } as const);
}

/**
 * Applies a session's next record to its open calls, and returns those that it closes. A call's record becomes its
 * step, and is updated in place.
 */
export function settle(open: Step[], record: JournalRecord): Step[] {
  switch (record.type) {
    case 'call': {
      const step = stepOf(record);
      if (step.outcome === 'refused') return [step];
      return open.push(step) > MAX_OPEN ? abandon(open, (other) => other === open[0]) : [];
    }
    case 'permission-request': {
      const { tool, subject, agent } = record;
      const same = (step: Step) => step.tool === tool && step.subject === subject && step.agent.id === agent.id;
      const step = open.findLast((step) => step.outcome === 'pending' && same(step));
      if (step) step.prompted = true;
      return [];
    }
    case 'call-ended':
    case 'task-ended':
      return end(open, record);
    case 'stop':
    case 'agent-stop':
      return abandon(open, (step) => step.outcome === 'pending' && step.agent.id === record.agent.id);
    case 'session-end':
      return abandon(open, () => true);
    default:
      return [];
  }
}

function end(open: Step[], record: RecordOf<'call-ended' | 'task-ended'>): Step[] {
  const at = open.findLastIndex(({ callId }) => callId === record.callId);
  const step = open[at];
  if (!step) return [];
  step.outcome = OUTCOMES[record.status];
  step.approved = step.prompted;
  step.exitCode = record.exitCode;
  step.ms = record.ms ?? record.time - step.time;
  return step.outcome === 'background' ? [] : open.splice(at, 1);
}

function abandon(open: Step[], isOver: (step: Step) => boolean): Step[] {
  const over = open.filter(isOver);
  for (const step of over) {
    open.splice(open.indexOf(step), 1);
    if (step.outcome === 'pending') step.outcome = step.prompted ? 'refused' : 'unknown';
  }
  return over;
}
