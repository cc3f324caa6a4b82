import type { Addition } from './git-questions.ts';
import { findSecrets, PASSWORD_IN_ADDRESS } from './secret-patterns.ts';

/** A name such as `DB_PASSWORD` with a literal value. A key helper is a command, and a number of tokens is a limit. */
const SETS_SECRET =
  /(?:key(?!_?helper)|token(?!s\W{1,4}\d+\b)|secret|passw(?:or)?d|_pass|_auth)\w{0,20}["']? {0,9}[=:] {0,9}["']?(?!process\.|var\.|true|false)[\w+/.-]{6}/i;

/** What the push guard needs to know of text that goes into a commit. It never holds the text itself. */
export function describeAddedText(text: string): Pick<Addition, 'setsSecret' | 'token'> {
  const [first] = findSecrets(text);
  return { setsSecret: SETS_SECRET.test(text) || PASSWORD_IN_ADDRESS.test(text), token: first?.name };
}
