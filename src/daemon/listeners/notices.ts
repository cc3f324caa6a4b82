import { LRUCache } from 'lru-cache';
import { type Agent, type Call, subjectOf } from '../../core/call.ts';
import { roughly } from '../../core/duration.ts';
import type { Site } from '../../core/locations.ts';
import { shortPath } from '../../core/paths.ts';
import { excerpt } from '../../journal/excerpt.ts';
import type { Listener, Occasion } from '../listener.ts';

const LONG_TURN_MS = 30_000;
const SESSIONS = 1000;
const OPEN_PROMPTS = 20;

/** A call that the client has put to the user. */
interface Prompt {
  readonly agent: Agent;
  readonly call: string;
}

/** Tells the user of denials, of agents that wait for them, and of long turns and subagents that are done. */
export function watchForNotices(): Listener {
  const turnStarts = new LRUCache<string, number>({ max: SESSIONS });
  // The client reports a wait only when a prompt has stood for some seconds, and does not say what it is about.
  const prompts = new LRUCache<string, readonly Prompt[]>({ max: SESSIONS });

  /** An agent that has moved on no longer waits. */
  function closePrompts({ event }: Occasion, call?: () => string): void {
    const open = prompts.get(event.session);
    const rest = open?.filter((prompt) => prompt.agent.id !== event.agent.id || (call && prompt.call !== call()));
    if (rest) prompts.set(event.session, rest.length > 0 ? rest : undefined);
  }

  return (occasion) => {
    const { event, site, verdict } = occasion;
    const { session } = event;
    switch (event.kind) {
      case 'prompt':
        turnStarts.set(session, Date.now());
        return closePrompts(occasion);
      case 'task-ended':
        if (!turnStarts.has(session)) turnStarts.set(session, Date.now());
        return;
      case 'call':
        if (verdict?.decision === 'deny') {
          const rule = verdict.matches[0]?.rule;
          occasion.notify({
            event: 'denied',
            message: `Denied${rule ? ` by ${rule}` : ''}: ${name(event.call, site)}`,
          });
        }
        return closePrompts(occasion);
      case 'permission-request': {
        const prompt = { agent: event.agent, call: name(event.call, site) };
        prompts.set(session, [...(prompts.get(session) ?? []), prompt].slice(-OPEN_PROMPTS));
        return;
      }
      case 'call-ended':
        return closePrompts(occasion, () => name(event.call, site));
      case 'waiting':
        if (event.for === 'permission') announceWait(occasion, prompts.get(session) ?? []);
        return;
      case 'agent-stop':
        if (!occasion.isBlocked()) occasion.notify({ event: 'subagent', message: withGist('Done', event.report) });
        return closePrompts(occasion);
      case 'stop': {
        if (event.workPending || occasion.isBlocked()) return closePrompts(occasion);
        const ms = Date.now() - (turnStarts.get(session) ?? Date.now());
        turnStarts.delete(session);
        if (ms >= LONG_TURN_MS)
          occasion.notify({ event: 'done', message: withGist(`Done (${roughly(ms)})`, event.report) });
        return closePrompts(occasion);
      }
    }
  };
}

function announceWait(occasion: Occasion, [first, ...others]: readonly Prompt[]): void {
  const about = first ? `${others.length > 0 ? ` (and ${others.length} more)` : ''}: ${first.call}` : '';
  occasion.notify({ event: 'waiting', agent: first?.agent, message: `Waiting for permission${about}` });
}

function name(call: Call, { project, locations }: Site): string {
  const subject = excerpt(subjectOf(call));
  if ('command' in call.action) return subject;
  return `${call.tool} ${'path' in call.action ? shortPath(subject, project, locations.home) : subject}`.trim();
}

function withGist(heading: string, report: string): string {
  const [firstLine] = report.trimStart().split('\n', 1);
  return firstLine ? `${heading}: ${firstLine}` : heading;
}
