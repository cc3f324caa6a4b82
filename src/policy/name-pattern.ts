import { globTest } from '../core/glob.ts';
import { fitsWildcard } from '../core/wildcard.ts';

const LONGEST_NAME = 255;
const MOST_CHOICES = 64;

/** Whether a name in a path rule holds anything but plain characters. */
export function isWild(pattern: string): boolean {
  return /[*?[{\\]/.test(pattern);
}

/** The test for one name in a path rule, with `*`, `?`, `[…]` and `{…,…}`. It never backtracks. */
export function nameMatcher(pattern: string): (name: string) => boolean {
  if (!/[?[{\\]/.test(pattern)) return (name) => fitsWildcard(pattern, name);
  const choices = pattern.length > LONGEST_NAME ? undefined : choicesOf(pattern);
  if (!choices) {
    throw new Error(
      `"${pattern}" is too intricate: a name may have ${LONGEST_NAME} characters and ${MOST_CHOICES} choices.`,
    );
  }
  const tests = choices.map((choice) => globTest(choice, { escapes: true }));
  return (name) => name.length <= LONGEST_NAME && tests.some((fits) => fits(name));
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
