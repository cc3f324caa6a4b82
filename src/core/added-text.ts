import type { Addition } from './git-questions.ts';
import { findSecrets } from './secret-patterns.ts';

const SPEAKS_OF_SECRETS = /\0|key|token|secret|passw|credential|:\/\/[^\s/:@]{1,99}:[^\s/@]{1,99}@/i;

/** What the push guard needs to know of text that goes into a commit. It never holds the text itself. */
export function describeAddedText(text: string): Pick<Addition, 'mentionsSecret' | 'token'> {
  const [first] = findSecrets(text);
  return { mentionsSecret: SPEAKS_OF_SECRETS.test(text), token: first?.name };
}
