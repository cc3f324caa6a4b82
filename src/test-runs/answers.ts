import type { Site } from '../core/locations.ts';
import type { TestQuestions } from '../core/test-questions.ts';
import type { Answers } from '../core/world.ts';

/** UNBUILT */
export function testAnswers(_site: Site): Answers<TestQuestions> {
  return { lastRun: () => Promise.reject() };
}
