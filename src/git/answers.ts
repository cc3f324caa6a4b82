import type { GitQuestions } from '../core/git-questions.ts';
import type { Site } from '../core/locations.ts';
import type { Answers } from '../core/world.ts';

/** UNBUILT */
export function gitAnswers(_site: Site): Answers<GitQuestions> {
  return { checkout: () => Promise.reject(), committedText: () => Promise.reject() };
}
