import { type Call, subjectOf } from '../core/call.ts';
import { stops } from '../core/decision.ts';
import type { Event } from '../core/event.ts';
import type { Effect } from '../effects/effect.ts';
import type { Verdict } from '../policy/verdict.ts';
import { HOLE } from '../shell/word.ts';
import type { Entry } from './entry.ts';

/** What the journal keeps of an event. Prompts, reports, file contents and output are left behind here. */
export function entriesOf(event: Event, verdict: Verdict | undefined, project: string): Entry[] {
  switch (event.kind) {
    case 'call':
      return verdict ? [callEntry(event.call, verdict, project)] : [];
    case 'permission-request':
      return [{ type: event.kind, tool: event.call.tool, subject: subjectOf(event.call) }];
    case 'call-ended': {
      const { status, exitCode, durationMs } = event.outcome;
      return [{ type: event.kind, callId: event.call.id, status, exitCode, ms: durationMs }];
    }
    case 'task-ended':
      return event.tasks.map(({ callId, status, exitCode }) => ({ type: event.kind, callId, status, exitCode }));
    case 'session-end':
      return [{ type: event.kind, reason: event.reason }];
    case 'config-change':
      return [{ type: event.kind, source: event.source, file: event.file }];
    case 'waiting':
    case 'other':
      return [];
    default:
      return [{ type: event.kind }];
  }
}

function callEntry(call: Call, { decision, matches, effects, reason, waived }: Verdict, project: string): Entry {
  const rules = new Map(
    matches.map(({ rule, decision, layer }) => [`${layer} ${decision} ${rule}`, { rule, decision, layer }]),
  );
  return {
    type: 'call',
    callId: call.id,
    tool: call.tool,
    subject: subjectOf(call),
    cwd: call.cwd === project ? undefined : call.cwd,
    decision,
    rules: [...rules.values()],
    reason: stops(waived?.decision ?? decision) ? reason : undefined,
    waived,
    changes: listed(effects.flatMap(changedPath)),
    pushes: listed(effects.flatMap((effect) => (effect.kind === 'push' ? [effect.detail ?? 'git push'] : []))),
  };
}

function changedPath(effect: Effect): string[] {
  if (effect.kind !== 'write' && effect.kind !== 'delete') return [];
  const { remote, path, traits } = effect;
  const scratch = traits.has('temp') && !traits.has('project');
  return remote || scratch || path.includes(HOLE) ? [] : [path];
}

function listed(items: string[]): string[] | undefined {
  return items.length > 0 ? [...new Set(items)] : undefined;
}
