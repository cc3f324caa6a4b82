import type { Agent } from '../core/call.ts';
import type { NoticeEvent } from '../policy/policy.ts';

/** Something to tell the user about. Its title, the project and the agent, is added on the way out. */
export interface Notice {
  /** `hook` is a policy's `notify:` entry and `stuck` a command that keeps failing. Both are always sent. */
  readonly event: NoticeEvent | 'hook' | 'stuck';
  readonly message: string;
  /** The agent that it is about, where that is not the one whose event brought it up. */
  readonly agent?: Agent;
  readonly tests?: {
    readonly status: 'passed' | 'failed' | 'unknown';
    readonly passed?: number;
    readonly failed?: number;
  };
}

/** A notice as the channels get it: two short lines of plain text, with no secrets in them. */
export interface Notification extends Pick<Notice, 'tests'> {
  readonly event: Notice['event'] | 'sample';
  readonly title: string;
  readonly message: string;
}
