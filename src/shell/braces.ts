import { checkLimit } from './limits.ts';
import type { WordPart } from './syntax.ts';
import { HOLE } from './word.ts';

/** A longer run of numbers is its two ends and a hole, since one number is as harmless as the next. */
const LONGEST_SEQUENCE = 64;

/** The source text of each word that a word's braces make. */
export function expandBraces(parts: readonly WordPart[]): string[] {
  // One entry for each open brace: the choices that are complete, and the texts of the one being read.
  const open: { before: string[]; choices: string[]; commas: number }[] = [];
  let texts = [''];
  for (const token of parts.flatMap(tokensOf)) {
    const group = open.at(-1);
    if (token === '{') {
      checkLimit('nesting', open.push({ before: texts, choices: [], commas: 0 }));
      texts = [''];
    } else if (token === ',' && group) {
      checkLimit('expansion', group.choices.push(...texts));
      group.commas++;
      texts = [''];
    } else if (token === '}' && group) {
      open.pop();
      const choices = group.commas ? [...group.choices, ...texts] : texts.flatMap((text) => sequence(text));
      texts = product(group.before, choices);
    } else {
      texts = product(texts, [token]);
    }
  }
  return open.reduceRight(
    (rest, { before, choices }) => product(before, product([`{${[...choices, ''].join(',')}`], rest)),
    texts,
  );
}

/** Braces and commas that count are tokens of their own; anything quoted or substituted stays whole. */
function tokensOf(part: WordPart): string[] {
  if (part.type === 'BraceExpansion' && part.parts) return ['{', ...part.parts.flatMap(tokensOf), '}'];
  if (part.type !== 'Literal' && part.type !== 'BraceExpansion') return [part.text];
  return part.text.match(/\\.?|[{},]|[^\\{},]+/gs) ?? [];
}

function product(heads: readonly string[], tails: readonly string[]): string[] {
  checkLimit('expansion', heads.length * tails.length);
  checkLimit('length', heads.length * tails.length * ((heads[0]?.length ?? 0) + (tails[0]?.length ?? 0)));
  return heads.flatMap((head) => tails.map((tail) => head + tail));
}

function sequence(text: string): string[] {
  const [, first = '', last = '', by = '1'] = /^(-?\d+|[a-z])\.\.(-?\d+|[a-z])(?:\.\.-?(\d+))?$/i.exec(text) ?? [];
  // zsh counts between any two characters.
  if (!first && /^.\.\..$/.test(text)) return [HOLE];
  const letters = /[a-z]/i.test(first);
  if (!first || letters !== /[a-z]/i.test(last)) return [`{${text}}`];
  const numberOf = (end: string) => (letters ? end.charCodeAt(0) : Number(end));
  const distance = numberOf(last) - numberOf(first);
  const step = Number(by) || 1;
  const length = Math.floor(Math.abs(distance) / step) + 1;
  if (!(length <= LONGEST_SEQUENCE)) return [first, HOLE, last];
  const width = /^0\d/.test(first) || /^0\d/.test(last) ? Math.max(first.length, last.length) : 0;
  return Array.from({ length }, (_, index) => {
    const value = numberOf(first) + Math.sign(distance) * step * index;
    return letters ? `\\${String.fromCharCode(value)}` : String(value).padStart(width, '0');
  });
}
