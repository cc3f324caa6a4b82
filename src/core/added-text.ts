import type { Addition } from './git-questions.ts';
import { findSecrets, isFilled } from './secret-patterns.ts';

/** Any name such as `DB_PASSWORD` or `key` with a literal value. In a file of secrets that is enough. */
const SETS_SECRET =
  /(?:key|token|secret|passw(?:or)?d|_pass|_auth)\w{0,20}["']? {0,9}[=:] {0,9}["']?(?!process\.|var\.|true|false)[\w+/.-]{6}/i;

/** What the push guard needs to know of text that goes into a commit. It never holds the text itself. */
export function describeAddedText(text: string): Pick<Addition, 'secret' | 'token'> {
  const [first] = findSecrets(text);
  return { secret: isFilled(text) ? 'likely' : SETS_SECRET.test(text) ? 'possible' : undefined, token: first?.name };
}
