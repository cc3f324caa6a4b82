import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { agentMeta, agentTranscript } from '../../claude/transcript-files.ts';
import type { Event } from '../../core/event.ts';
import type { Site } from '../../core/locations.ts';
import { entriesOf } from '../../journal/entries.ts';
import type { Entry, Journal, Origin } from '../../journal/entry.ts';
import { fileNameOf } from '../../journal/files.ts';
import { takeInSpool } from '../../journal/intake.ts';
import { summarise } from '../../journal/summary.ts';
import type { Listener } from '../listener.ts';

/** The client gives a hook 1.5 s at the end of a session. A summary that takes longer is finished after the reply. */
const SESSION_END_MS = 700;

const subagents = new LRUCache<string, Origin['agent']>({ max: 1000 });
const transcripts = new LRUCache<string, string>({ max: 1000 });

/** Adds a record to the journal of an event's session, in the name of the event's agent. */
export function recordIn(journal: Journal, event: Event, site: Site, entry: Entry): void {
  const { session, sessionTranscript } = event;
  const isNoted = entry.type !== 'stop' && transcripts.get(session) === sessionTranscript;
  const transcript = isNoted ? undefined : sessionTranscript;
  journal.append({ session, project: site.project, agent: agentOf(event), transcript }, entry);
  if (transcript && !journal.failure) transcripts.set(session, transcript);
}

/** No event names an agent's parent: the client notes it in a file, which may not be there yet when the agent starts. */
function agentOf({ agent, sessionTranscript }: Event): Origin['agent'] {
  if (!agent.id || !sessionTranscript) return agent;
  const file = agentTranscript(sessionTranscript, agent.id);
  const known = subagents.get(file);
  if (known) return known;
  const meta = agentMeta(file);
  if (!meta) return agent;
  const placed = { ...agent, parent: meta.parent };
  subagents.set(file, placed);
  return placed;
}

/** Records each event, writes the summary when a turn or the session ends, and tells the user when recording fails. */
export function keepJournal(journal: Journal): Listener {
  const summaries = new Map<string, Promise<unknown>>();

  /** One after the other, so that an older summary never replaces a newer one. */
  function summariseNext(state: string, session: string): Promise<unknown> {
    const write = () => takeInSpool(state).then(() => summarise(state, fileNameOf(session), { mustStore: true }));
    const next = (summaries.get(session) ?? Promise.resolve()).then(write, write).finally(() => {
      if (summaries.get(session) === next) summaries.delete(session);
    });
    summaries.set(session, next);
    return next;
  }

  return ({ event, site, verdict, record, tellOnce, later }) => {
    for (const entry of entriesOf(event, verdict, site.project)) record(entry);
    if (journal.failure) {
      return tellOnce(
        `hookgate still decides every call, but nothing is being recorded: ${journal.failure}`,
        'journal',
      );
    }
    if (event.kind !== 'stop' && event.kind !== 'session-end') return;
    const written = summariseNext(site.locations.state, event.session);
    later(written);
    if (event.kind === 'stop') return written.then(() => {});
    return Promise.race([written, sleep(SESSION_END_MS, undefined, { ref: false })]).then(() => {});
  };
}
