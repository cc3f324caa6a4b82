import { setTimeout as wait } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { Agent } from '../core/call.ts';
import type { Environment, Site } from '../core/locations.ts';
import type { Entry } from '../journal/entry.ts';
import type { Channel, Policy } from '../policy/policy.ts';
import { channelName, deliver, noteDelivery } from './delivery.ts';
import { hasDesktop } from './desktop.ts';
import type { Notice, Notification } from './notice.ts';
import { terminalSequence } from './terminal.ts';
import { merge, together, word } from './wording.ts';

const BURST_MS = 3000;
const MINUTE = 60_000;

/** Where a notice comes from, and where the results of its deliveries go. */
interface Origin {
  readonly session: string;
  readonly agent: Agent;
  readonly site: Site;
  readonly policy: Policy;
  record(entry: Entry): void;
}

/** Sends notices on the policy's channels. One serves a whole process. */
export class Notifier {
  /** By session and event: when the last notice went out, and those held back since. */
  readonly #bursts = new LRUCache<string, { sentAt: number; held: Notification[] }>({ max: 1000 });
  /** By session: what is for the terminal, and no reply has carried yet. */
  readonly #unshown = new LRUCache<string, { notification: Notification; env: Environment }>({
    max: 1000,
    ttl: MINUTE,
  });
  /** The sessions whose desktop has just failed. */
  readonly #withoutDesktop = new LRUCache<string, true>({ max: 1000, ttl: 5 * MINUTE });

  /** Resolves when every channel is done, and never rejects. The terminal's part is ready as soon as this returns. */
  async send(notice: Notice, origin: Origin): Promise<void> {
    const { event } = notice;
    if (event !== 'hook' && event !== 'stuck' && !origin.policy.notify.events.includes(event)) return;
    const notification = word(notice, origin.site.project, notice.agent ?? origin.agent);
    if (event === 'tests') return this.#broadcast(notification, origin);

    const key = `${origin.session} ${event}`;
    const burst = this.#bursts.get(key);
    const quietIn = burst ? burst.sentAt + BURST_MS - performance.now() : 0;
    if (!burst || (quietIn <= 0 && burst.held.length === 0)) {
      this.#bursts.set(key, { sentAt: performance.now(), held: [] });
      return this.#broadcast(notification, origin);
    }
    if (burst.held.push(notification) > 1) return;
    await wait(quietIn);
    burst.sentAt = performance.now();
    const merged = merge(burst.held.splice(0), origin.site.project);
    if (merged) await this.#broadcast(merged, origin);
  }

  /** The escape sequence that the next reply in this session should carry. It is handed out once. */
  takeSequence(session: string): string | undefined {
    const unshown = this.#unshown.get(session);
    this.#unshown.delete(session);
    return unshown && terminalSequence(unshown.notification, unshown.env);
  }

  async #broadcast(notification: Notification, origin: Origin): Promise<void> {
    await Promise.allSettled(
      origin.policy.notify.channels.map(async (channel) => {
        if (channel.kind === 'terminal') return this.#toTerminal(notification, origin);
        if (channel.kind === 'desktop') return this.#toDesktop(channel, notification, origin);
        return report(channel, notification, await deliver(channel, notification, origin.site), origin);
      }),
    );
  }

  #toTerminal(notification: Notification, origin: Origin): void {
    const { session, site } = origin;
    const earlier = this.#unshown.get(session)?.notification;
    this.#unshown.set(session, {
      notification: earlier ? together(notification, earlier) : notification,
      env: site.env,
    });
    origin.record(entryFor('terminal', notification));
  }

  /** A desktop is tried even where none is seen, since a container's notify-send may forward to its host. */
  async #toDesktop(channel: Channel, notification: Notification, origin: Origin): Promise<void> {
    const { session, site, policy } = origin;
    const takeOver = () => {
      if (!policy.notify.channels.some(({ kind }) => kind === 'terminal')) this.#toTerminal(notification, origin);
    };
    const expected = hasDesktop(site.env);
    const hasFailed = this.#withoutDesktop.has(session);
    if (hasFailed || !expected) takeOver();
    if (hasFailed && !expected) return;

    let error = await deliver(channel, notification, site);
    if (error && expected && !hasFailed) {
      takeOver();
      error = await deliver(channel, notification, site);
    }
    this.#withoutDesktop.set(session, error ? true : undefined);
    if (expected || !error) await report(channel, notification, error, origin);
  }
}

function report(channel: Channel, notification: Notification, error: string | undefined, origin: Origin) {
  origin.record(entryFor(channelName(channel), notification, error));
  return noteDelivery(channel, error, origin.site);
}

function entryFor(channel: string, { event, title, message }: Notification, error?: string): Entry {
  return { type: 'notification', event, channel, title, message, error };
}
