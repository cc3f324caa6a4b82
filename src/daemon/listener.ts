import type { Event, Reply } from '../core/event.ts';
import type { Site } from '../core/locations.ts';
import type { Entry } from '../journal/entry.ts';
import type { Notice } from '../notify/notice.ts';
import type { Policy } from '../policy/policy.ts';
import type { Verdict } from '../policy/verdict.ts';

/** One event being handled, and the means to act on it. */
export interface Occasion {
  readonly event: Event;
  readonly site: Site;
  readonly policy: Policy;
  /** On `call`, the final verdict. On `call-ended`, the verdict that the call got, or a fresh one after a restart. */
  readonly verdict?: Verdict;
  /** Adds to the reply. */
  reply(part: Reply): void;
  /** Whether what has been added so far refuses the event, as when an agent that stops is sent back. */
  isBlocked(): boolean;
  /** Tells the user something once a session. Texts with the same `topic` count as one. */
  tellOnce(text: string, topic?: string): void;
  /** Adds a record to the session's journal. It works after the reply has gone, too. */
  record(entry: Entry): void;
  /** Tells the user, without waiting for the delivery. */
  notify(notice: Notice): void;
  /** Work that the reply does not wait for. The process does, before it exits. */
  later(work: Promise<unknown>): void;
}

/** One feature's part in handling events. The reply waits for it. State that it keeps must be bounded. */
export type Listener = (occasion: Occasion) => void | Promise<void>;
