import type { Layer } from '../core/decision.ts';

/** What other parts hand to the journal, which adds the time, the agent and the chain, and redacts. */
export type Entry =
  | { type: 'hook'; event: string; command: string; exitCode?: number; stderr?: string; error?: string; ms: number }
  | {
      type: 'tests';
      callId?: string;
      command: string;
      status: 'passed' | 'failed' | 'unknown';
      passed?: number;
      failed?: number;
      skipped?: number;
      failing?: string[];
      ms?: number;
      full: boolean;
      receipt: boolean;
    }
  | { type: 'notification'; event: string; channel: string; title: string; message: string; error?: string }
  | { type: 'overlap'; path: string; others: string[] }
  | { type: 'repeated-failure'; command: string; times: number }
  | { type: 'sent-back'; missing: string[] }
  | { type: 'snapshot'; callId?: string; snapshot?: string; error?: string }
  | { type: 'override'; action: 'allow' | 'pause' | 'resume'; detail: string }
  | { type: 'problem'; message: string; layer?: Layer };
