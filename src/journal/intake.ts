import { setTimeout as sleep } from 'node:timers/promises';
import { causeOf } from '../core/problem.ts';
import { STALE_MS } from './lock.ts';
import { spooled } from './spool.ts';

/**
 * Moves what waits in the spool into the journals. Call it before reading them. Where that fails it warns and goes on,
 * since a full disk must not keep anybody from reading or pruning.
 */
export async function takeInSpool(state: string): Promise<void> {
  if (spooled(state).length === 0) return;
  const { openJournal } = await import('./journal.ts');
  const journal = openJournal(state);
  try {
    const deadline = Date.now() + 3 * STALE_MS;
    while (!journal.takeIn() && spooled(state).length > 0) {
      if (Date.now() > deadline) throw new Error('another process keeps the journal locked');
      await sleep(10);
    }
    if (journal.failure) throw new Error(journal.failure);
  } catch (error) {
    console.warn(`hookgate: some records still wait in the spool, and are left out: ${causeOf(error)}`);
  } finally {
    journal.close();
  }
}
