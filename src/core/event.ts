import type { Agent, Call } from './call.ts';
import type { Decision } from './decision.ts';

/** How a call ended. */
export interface Outcome {
  /** `background` is a call that goes on: a `task-ended` event tells its end. */
  readonly status: 'succeeded' | 'failed' | 'interrupted' | 'background';
  readonly exitCode?: number;
  /** What a shell command printed, or the error of a failed call. The client may have cut it. */
  readonly output: string;
  readonly durationMs?: number;
  /** The subagent that the call started. */
  readonly agentId?: string;
}

/** Work in the background that has come to an end. */
export interface EndedTask {
  readonly callId: string;
  readonly status: 'succeeded' | 'failed' | 'interrupted';
  readonly exitCode?: number;
  readonly outputFile?: string;
}

export type Happening =
  | { readonly kind: 'session-start' }
  | { readonly kind: 'prompt' }
  | { readonly kind: 'task-ended'; readonly tasks: readonly EndedTask[] }
  /** A call is about to run. `canAsk` is false where the client has no prompt to show. */
  | { readonly kind: 'call'; readonly call: Call; readonly canAsk: boolean }
  /** The client is about to prompt for a call, which has no id here. */
  | { readonly kind: 'permission-request'; readonly call: Call }
  | { readonly kind: 'call-ended'; readonly call: Call; readonly outcome: Outcome }
  | { readonly kind: 'waiting'; readonly for: 'permission' | 'input' | 'other' }
  | { readonly kind: 'agent-start' }
  | { readonly kind: 'agent-stop'; readonly report: string; readonly sentBack: boolean; readonly transcript?: string }
  | { readonly kind: 'stop'; readonly report: string; readonly sentBack: boolean; readonly workPending: boolean }
  | { readonly kind: 'session-end'; readonly reason?: string }
  | { readonly kind: 'config-change'; readonly source: string; readonly file?: string }
  | { readonly kind: 'other' };

/** Something that the client reports. */
export type Event = Happening & {
  /** The client's own name for the event, which is also its key under `hooks:` in a policy. */
  readonly name: string;
  readonly session: string;
  readonly agent: Agent;
  readonly cwd: string;
  /** The session's transcript. */
  readonly sessionTranscript?: string;
};

/** One contribution to the answer to an event. */
export interface Reply {
  readonly decision?: Decision;
  /** Why, for the model on a denial and for the user in a prompt. */
  readonly reason?: string;
  /** Refuses a stop, a prompt or a change of settings, with this reason. */
  readonly block?: string;
  /** Shown to the user alone. */
  readonly toUser?: string;
  /** Added to the model's context. */
  readonly toAgent?: string;
  /** An escape sequence for the user's terminal. */
  readonly terminal?: string;
}
