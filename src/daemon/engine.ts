import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { canAsk, GATING_EVENTS } from '../claude/events.ts';
import { parseEvent } from '../claude/payload.ts';
import { encodeReply } from '../claude/reply.ts';
import type { Event } from '../core/event.ts';
import { locate, type Site } from '../core/locations.ts';
import { causeOf } from '../core/problem.ts';
import { pathOutside, projectAt } from '../core/project.ts';
import type { Journal, Origin } from '../journal/entry.ts';
import { Exporter } from '../journal/export.ts';
import { openJournal } from '../journal/journal.ts';
import { openSpool } from '../journal/spool.ts';
import { decodeContext } from './context.ts';
import { logFault } from './faults.ts';
import { createHandler } from './handler.ts';
import { withFullCommand } from './spelling.ts';
import { toldInMemory, toldOnDisk } from './told.ts';
import { type Answer, MAX_PAYLOAD_BYTES, type Request } from './wire.ts';

/** How long a daemon that is leaving tries to export. The next one sends the rest. */
const LAST_EXPORT_MS = 1000;

interface Engine {
  /** Never rejects. */
  answer(request: Request): Promise<Answer>;
  /** Waits for the work that no reply waited for, and closes the journal. */
  finish(): Promise<void>;
}

/** Starts what turns requests into answers. Only while `isDaemon` says so does it append to the journal itself. */
export function startEngine(state: string, packageFolder: string, isDaemon: () => boolean): Engine {
  const [writer, spool] = [openJournal(state), openSpool(state)];
  const pending = new Set<Promise<unknown>>();
  const sites = new LRUCache<string, Site>({ max: 64 });
  let latest: Journal = writer;
  let lastOrigin: Origin | undefined;
  const exporter = new Exporter(locate(process.env), (cause) => {
    const message = `the journal cannot be exported for now: ${cause}`;
    if (lastOrigin) journal.append({ ...lastOrigin, agent: {} }, { type: 'problem', message });
  });
  const exports = isDaemon();
  if (exports) exporter.wake();

  /** A request that was sent before may be in the journal already, and the spool is taken in without twins. */
  const journalFor = (isResent: boolean): Journal => ({
    append(origin, entry) {
      latest = isDaemon() && !isResent ? writer : spool;
      latest.append(origin, entry);
      lastOrigin = origin;
      if (!isDaemon()) return;
      if (latest === spool) takeIn();
      exporter.wake(origin.session);
    },
    close: () => writer.close(),
    get failure() {
      return latest.failure;
    },
  });
  const [journal, resentJournal] = [journalFor(false), journalFor(true)];

  function takeIn(): void {
    try {
      writer.takeIn();
    } catch (error) {
      logFault(state, error);
    }
  }

  function later(work: Promise<unknown>): void {
    const tracked = work.catch((error) => logFault(state, error)).finally(() => pending.delete(tracked));
    pending.add(tracked);
  }

  function siteOf(context: string, cwd: string): Site {
    const known = sites.get(context);
    if (known) return known;
    const { fixed, env } = decodeContext(context);
    const [locations, project] = [locate(fixed), projectAt(cwd, env)];
    const PATH = pathOutside(project, env.PATH, locations.home);
    const site = { locations, project, env: { ...env, PATH }, clientPath: env.PATH };
    if (env.CLAUDE_PROJECT_DIR) sites.set(context, site);
    return site;
  }

  const handle = createHandler({ journal, later, isNews: isDaemon() ? toldInMemory() : toldOnDisk(state) });
  return {
    async answer({ event: name, context, payload, tries }) {
      if (!payload) return unjudged(name, `The payload is over the limit of ${MAX_PAYLOAD_BYTES / 2 ** 20} MB.`);
      let event: Event;
      try {
        event = parseEvent(JSON.parse(payload.toString()));
      } catch (error) {
        const cause = payload.length === 0 ? 'the payload is empty' : causeOf(error);
        return { refused: true, text: `hookgate cannot read this ${name} event: ${cause}\n` };
      }
      try {
        const site = siteOf(context, event.cwd);
        const reply = await handle(event, payload, site, tries ? resentJournal : journal);
        return {
          refused: false,
          text: encodeReply(event.name, withFullCommand(reply, packageFolder, site.clientPath)),
        };
      } catch (error) {
        logFault(state, error);
        return unjudged(event.name, `This could not be judged: ${causeOf(error)}`);
      }
    },
    async finish() {
      while (pending.size > 0) await Promise.all(pending);
      if (lastOrigin && exports)
        await Promise.race([exporter.flush(), sleep(LAST_EXPORT_MS, undefined, { ref: false })]);
      journal.close();
    },
  };
}

function unjudged(event: string, why: string): Answer {
  const text = `hookgate: ${why}`;
  const decision = canAsk(event) ? 'ask' : 'deny';
  const reply = GATING_EVENTS.has(event) ? ({ decision, reason: text } as const) : { toUser: text };
  return { refused: false, text: encodeReply(event, reply) };
}
