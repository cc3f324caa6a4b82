import type { NoticeEvent } from '../policy/policy.ts';

/** Something to tell the user about. Its title, the project and the agent, is added on the way out. */
export interface Notice {
  /** `hook` is a policy's `notify:` entry and `stuck` a command that keeps failing. Both are always sent. */
  readonly event: NoticeEvent | 'hook' | 'stuck';
  readonly message: string;
  readonly tests?: {
    readonly status: 'passed' | 'failed' | 'unknown';
    readonly passed?: number;
    readonly failed?: number;
  };
}
