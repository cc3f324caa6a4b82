import { LRUCache } from 'lru-cache';
import { PROBE_SESSION } from '../claude/hook-input.ts';
import { type HookReply, mergeReplies } from '../claude/reply.ts';
import type { Event } from '../core/event.ts';
import type { Site } from '../core/locations.ts';
import { causeOf, describeProblem } from '../core/problem.ts';
import type { Journal } from '../journal/entry.ts';
import { judge } from '../judge/judge.ts';
import { Notifier } from '../notify/notifier.ts';
import { loadPolicy } from '../policy/load.ts';
import type { Verdict } from '../policy/verdict.ts';
import { logFault } from './faults.ts';
import { followEvents } from './hooks/follow.ts';
import { answerPrompt, gateCall } from './hooks/gate.ts';
import type { Listener, Occasion } from './listener.ts';
import { keepJournal, recordIn } from './listeners/journal.ts';
import { watchForNotices } from './listeners/notices.ts';
import { watchOverrides } from './listeners/overrides.ts';
import { guardSettings } from './listeners/settings.ts';
import { takeSnapshots } from './listeners/snapshots.ts';
import { watchTeams } from './listeners/teams.ts';
import { watchTestRuns } from './listeners/test-runs.ts';
import type { IsNews } from './told.ts';

/** What the process lends to the handling of events. */
interface Means {
  readonly journal: Journal;
  readonly isNews: IsNews;
  later(work: Promise<unknown>): void;
}

/** Gives the reply to an event. `journal` is where this event's records go. */
type Handler = (event: Event, payload: Buffer, site: Site, journal: Journal) => Promise<HookReply>;

export function createHandler({ journal: usualJournal, isNews, later }: Means): Handler {
  const notifier = new Notifier();
  const follow = followEvents();
  const notices = watchForNotices();
  const listeners: [name: string, listener: Listener][] = Object.entries({
    overrides: watchOverrides(),
    settings: guardSettings(),
    agents: watchTeams(),
    'test runs': watchTestRuns(),
    snapshots: takeSnapshots(),
    journal: keepJournal(usualJournal),
  });
  /** The verdicts of calls that are running. A verdict may hold much of its payload, so that is what is counted. */
  const running = new LRUCache<string, Verdict>({ max: 256, maxSize: 8 * 2 ** 20 });

  return async (event, payload, site, journal) => {
    const policy = loadPolicy(site);
    const { session } = event;
    if (session === PROBE_SESSION && event.kind === 'call') return judge(event.call, { site, policy });
    const parts: HookReply[] = [];
    const occasion: { -readonly [Key in keyof Occasion]: Occasion[Key] } = {
      event,
      site,
      policy,
      later,
      reply: (part) => void parts.push(part),
      isBlocked: () => parts.some(({ block }) => block) && !parts.some(({ halt }) => halt),
      tellOnce: (toUser, topic = toUser) => void (isNews(`${session} ${topic}`, 'told') && parts.push({ toUser })),
      record: (entry) => recordIn(journal, event, site, entry),
      notify: (notice) =>
        later(notifier.send(notice, { session, agent: event.agent, site, policy, record: occasion.record })),
    };

    if (event.kind === 'call') {
      const gated = await gateCall(event, payload, occasion);
      const { decision, reason } = gated.verdict;
      Object.assign(occasion, gated);
      parts.unshift({ decision, reason });
      if (decision !== 'deny') running.set(session + event.call.id, gated.verdict, { size: payload.length });
    } else if (event.kind === 'call-ended') {
      const known = event.call.id ? running.get(session + event.call.id) : undefined;
      running.delete(session + event.call.id);
      occasion.verdict = known ?? (await judge(event.call, { site, policy, transcript: event.sessionTranscript }));
    }

    tellProblems(occasion, isNews);
    for (const [name, listener] of listeners) {
      const pending = attempt(name, listener, occasion);
      if (pending) await pending;
    }
    // These come last, so that a Stop hook finds the summary written.
    if (event.kind === 'permission-request')
      await attempt('hooks', () => answerPrompt(event, payload, occasion), occasion);
    else if (event.kind !== 'call') await attempt('hooks', () => follow(occasion, payload), occasion);
    // An agent is done only if no hook has sent it back.
    attempt('notifications', notices, occasion);

    const terminal = notifier.takeSequence(session);
    return mergeReplies(terminal ? [...parts, { terminal }] : parts);
  };
}

/** Says what is wrong in the policy's files, once a session and again when it changes. */
function tellProblems({ event, policy, reply, record }: Occasion, isNews: IsNews): void {
  if (event.kind !== 'session-start' && event.kind !== 'prompt' && event.kind !== 'call') return;
  const problems = policy.problems.map(describeProblem);
  if (!isNews(`${event.session} problems`, problems.join('\n')) || problems.length === 0) return;
  const shown = problems.slice(0, 5).map((problem) => `hookgate: ${problem}`);
  if (problems.length > shown.length) shown.push(`\`hookgate doctor\` lists all ${problems.length}.`);
  reply({ toUser: shown.join('\n') });
  for (const message of problems) record({ type: 'problem', message });
}

/** One feature's failure is told and recorded, and costs neither the decision nor the other features. */
function attempt(name: string, listener: Listener, occasion: Occasion): Promise<void> | void {
  const report = (error: unknown) => {
    const message = `handling ${name} failed on ${occasion.event.name}: ${causeOf(error)}`;
    occasion.tellOnce(`hookgate: ${message}`, name);
    occasion.record({ type: 'problem', message });
    logFault(occasion.site.locations.state, error);
  };
  try {
    return listener(occasion)?.catch(report);
  } catch (error) {
    report(error);
  }
}
