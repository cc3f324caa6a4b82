import { setTimeout as sleep } from 'node:timers/promises';
import { STALE_MS } from './lock.ts';
import { spooled } from './spool.ts';

/** Moves what waits in the spool into the journals. Call it before reading them. */
export async function takeInSpool(state: string): Promise<void> {
  if (spooled(state).length === 0) return;
  const { openJournal } = await import('./journal.ts');
  const journal = openJournal(state);
  try {
    const deadline = Date.now() + 3 * STALE_MS;
    while (!journal.takeIn() && spooled(state).length > 0) {
      if (Date.now() > deadline) throw new Error('the journal stays locked by another process');
      await sleep(10);
    }
  } finally {
    journal.close();
  }
}
