import type { Site } from '../core/locations.ts';
import type { TestQuestions } from '../core/test-questions.ts';
import type { Answers } from '../core/world.ts';
import { findCheckout } from '../git/layout.ts';
import { openRepository } from '../git/run.ts';
import { afterPass } from './failures.ts';
import { untestedFiles } from './receipts.ts';
import { describeResult } from './result.ts';
import { failuresOf, lastRunIn, receiptsOf } from './store.ts';

export function testAnswers({ locations, env }: Site): Answers<TestQuestions> {
  const lastIn = (checkout: string) => {
    const place = findCheckout(checkout);
    return place && lastRunIn(place, locations);
  };
  return {
    async lastTestRun(checkout) {
      const run = lastIn(checkout);
      if (!run) return null;
      const [failure] = failuresOf(run);
      const { status, passed, full } = run;
      const summary = describeResult(failure ? { status: 'failed', failed: failure.failed } : { status, passed });
      return { failed: failure !== undefined, full, summary, ageMs: Date.now() - (failure ?? run).at };
    },
    async failsDespite(checkout, selections) {
      return afterPass(failuresOf(lastIn(checkout)), { full: false, selections }).length > 0;
    },
    async untestedFiles(checkout, commit, ignore) {
      const repository = await openRepository(checkout, env);
      return repository ? untestedFiles(repository, receiptsOf(repository, locations), commit, ignore) : null;
    },
  };
}
