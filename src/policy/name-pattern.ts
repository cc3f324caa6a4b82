import picomatch from 'picomatch';
import { fitsWildcard } from '../core/wildcard.ts';

const LONGEST_NAME = 255;
const MOST_CHOICES = 64;
const TOKEN = /\\.|\[[!^]?\]?(?:\[:\w+:\]|[^[\]])*\]|./gsu;

/** A test for one character, or a star. */
type Token = '*' | ((character: string) => boolean);

/** Whether a name in a path rule holds anything but plain characters. */
export function isWild(pattern: string): boolean {
  return /[*?[{\\]/.test(pattern);
}

/**
 * The test for one name in a path rule, with `*`, `?`, `[…]` and `{…,…}`. A regular expression would backtrack, and a
 * cloned repository's deny rules count at once, so picomatch only gets the character classes.
 */
export function nameMatcher(pattern: string): (name: string) => boolean {
  if (!/[?[{\\]/.test(pattern)) return (name) => fitsWildcard(pattern, name);
  const choices = pattern.length > LONGEST_NAME ? undefined : choicesOf(pattern);
  if (!choices) {
    throw new Error(
      `"${pattern}" is too intricate: a name may have ${LONGEST_NAME} characters and ${MOST_CHOICES} choices.`,
    );
  }
  const lists = choices.map((choice) => (choice.match(TOKEN) ?? []).map(tokenOf));
  return (name) => name.length <= LONGEST_NAME && lists.some((tokens) => fitsTokens(tokens, [...name]));
}

/** The pattern with its braces multiplied out, unless that gives too many. */
function choicesOf(pattern: string): string[] | undefined {
  const choices: string[] = [];
  const open = [pattern];
  for (let text = open.pop(); text !== undefined; text = open.pop()) {
    const [braces, inside] = /(?<!\\)\{([^{},]*,[^{}]*)\}/.exec(text) ?? [];
    if (!braces || !inside) choices.push(text);
    else for (const choice of inside.split(',')) open.push(text.replace(braces, () => choice));
    if (choices.length + open.length > MOST_CHOICES) return undefined;
  }
  return choices;
}

function tokenOf(text: string): Token {
  if (text === '*') return '*';
  if (text === '?') return () => true;
  if (text.length > 1 && text.startsWith('[')) {
    // picomatch matches no name that is just a dot.
    const fits = picomatch(`_${text}`, { posix: true });
    return (character) => fits(`_${character}`);
  }
  const literal = text.replace(/^\\(?=.)/s, '');
  return (character) => character === literal;
}

/** On a mismatch only the last star takes one more character, so the cost is at most the product of the lengths. */
function fitsTokens(tokens: readonly Token[], characters: readonly string[]): boolean {
  let [next, star, taken] = [0, -1, 0];
  for (let at = 0; at < characters.length; ) {
    const token = tokens[next];
    if (token === '*') [star, taken] = [next++, at];
    else if (token?.(characters[at] ?? '')) [next, at] = [next + 1, at + 1];
    else if (star < 0) return false;
    else [next, at] = [star + 1, ++taken];
  }
  return tokens.slice(next).every((token) => token === '*');
}
