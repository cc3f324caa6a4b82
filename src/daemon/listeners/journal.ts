import { LRUCache } from 'lru-cache';
import { agentMeta, agentTranscript } from '../../claude/transcript-files.ts';
import type { Event } from '../../core/event.ts';
import type { Site } from '../../core/locations.ts';
import { entriesOf } from '../../journal/entries.ts';
import type { Entry, Journal, Origin } from '../../journal/entry.ts';
import type { Listener } from '../listener.ts';

const subagents = new LRUCache<string, Origin['agent']>({ max: 1000 });
const transcripts = new LRUCache<string, string>({ max: 1000 });

/** Adds a record to the journal of an event's session, in the name of the event's agent. */
export function recordIn(journal: Journal, event: Event, site: Site, entry: Entry): void {
  const { session, sessionTranscript } = event;
  const transcript = transcripts.get(session) === sessionTranscript ? undefined : sessionTranscript;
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

/** Records each event, and tells the user once a session when that fails. */
export function keepJournal(journal: Journal): Listener {
  const told = new LRUCache<string, true>({ max: 1000 });
  return ({ event, site, verdict, record, reply }) => {
    for (const entry of entriesOf(event, verdict, site.project)) record(entry);
    if (journal.failure && !told.has(event.session)) {
      told.set(event.session, true);
      reply({ toUser: `hookgate still decides every call, but nothing is being recorded: ${journal.failure}` });
    }
  };
}
