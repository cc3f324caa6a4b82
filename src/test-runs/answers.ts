import type { Site } from '../core/locations.ts';
import type { TestQuestions } from '../core/test-questions.ts';
import type { Answers } from '../core/world.ts';
import { findCheckout } from '../git/layout.ts';
import { openRepository } from '../git/run.ts';
import { untestedFiles } from './receipts.ts';
import { describeResult } from './result.ts';
import { lastRunIn, receiptsOf } from './store.ts';

export function testAnswers({ locations, env }: Site): Answers<TestQuestions> {
  return {
    async lastTestRun(checkout) {
      const place = findCheckout(checkout);
      const run = place && lastRunIn(place, locations);
      if (!run) return null;
      const { status, full, at, passed, failed } = run;
      const summary = describeResult(status === 'failed' ? { status, failed } : { status, passed });
      return { failed: status === 'failed', full, summary, ageMs: Date.now() - at };
    },
    async untestedFiles(checkout, commit, ignore) {
      const repository = await openRepository(checkout, env);
      return repository ? untestedFiles(repository, receiptsOf(repository, locations), commit, ignore) : null;
    },
  };
}
