import type { Step } from '../journal/ledger.ts';
import type { RecordOf } from '../journal/record.ts';
import type { Overview } from '../journal/sessions.ts';
import type { Summary } from '../journal/summary-schema.ts';

export interface PageTests
  extends Pick<RecordOf<'tests'>, 'time' | 'callId' | 'command' | 'status' | 'passed' | 'failed' | 'failing'> {
  /** The agent's id, which is empty for the main agent. */
  readonly agent: string;
}

export interface PageCall extends Omit<Step, 'version' | 'type' | 'seq' | 'session' | 'project' | 'agent' | 'prev'> {
  readonly agent: string;
}

export interface SessionData {
  readonly summary: Summary;
  readonly calls: readonly PageCall[];
  readonly tests: readonly PageTests[];
}

/** What the command hands to the page's script. */
export type PageData = { readonly home: string } & (SessionData | { readonly sessions: readonly Overview[] });
