import { appendFileSync, renameSync, statSync } from 'node:fs';
import { faultLog } from './address.ts';

const MAX_LOG_BYTES = 256 * 1024;

/** Keeps the place of an exception for a bug report. The message is left out, as it may quote a command. */
export function logFault(state: string, error: unknown): void {
  const file = faultLog(state);
  const { name, code, stack } = Object(error) as Partial<NodeJS.ErrnoException>;
  const frames = (stack ?? '').split('\n').filter((line) => line.startsWith('    at '));
  try {
    if ((statSync(file, { throwIfNoEntry: false })?.size ?? 0) > MAX_LOG_BYTES) renameSync(file, `${file}.old`);
    appendFileSync(file, `${[`${new Date().toISOString()} ${code ?? name}`, ...frames].join('\n')}\n`, { mode: 0o600 });
  } catch {
    // The state folder cannot be written, which the journal tells the user.
  }
}
