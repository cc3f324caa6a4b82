import type { Piece } from './fields.ts';
import { fittingLengths, type Pattern, patternOf } from './patterns.ts';
import { derive, HOLE, isLiteral, type Word } from './word.ts';

/** `${name#pattern}` and its kin. */
export function removePattern(word: Word, operator: string, pieces: readonly Piece[]): Word {
  const pattern = isLiteral(word) ? patternOf(pieces) : undefined;
  const atEnd = operator.startsWith('%');
  const lengths = pattern && (atEnd ? fittingEnds(pattern, word.text) : fittingLengths(pattern, word.text));
  if (!lengths) return { ...derive(HOLE, [word]), filled: word.filled };
  const length = lengths.at(operator.length === 2 ? -1 : 0) ?? 0;
  return derive(atEnd ? word.text.slice(0, word.text.length - length) : word.text.slice(length), [word]);
}

/** `${name/pattern/replacement}` and its kin. */
export function replacePattern(word: Word, operator: string, pieces: readonly Piece[], replacement: Word): Word {
  const { text } = word;
  const pattern = isLiteral(word) && !replacement.text.includes('&') ? patternOf(pieces) : undefined;
  const made = (result: string) => derive(result, [word, replacement]);
  if (!pattern || !fittingLengths(pattern, text)) return made(HOLE);
  if (operator === '/%') {
    const length = fittingEnds(pattern, text)?.at(-1);
    return length === undefined ? word : made(text.slice(0, text.length - length) + replacement.text);
  }
  if (operator === '/#') {
    const length = fittingLengths(pattern, text)?.at(-1);
    return length === undefined ? word : made(replacement.text + text.slice(length));
  }
  let result = '';
  for (let at = 0; at < text.length; ) {
    const length = fittingLengths(pattern, text.slice(at))?.at(-1);
    result += length ? replacement.text : text.charAt(at);
    at += length || 1;
    if (length && operator === '/') return made(result + text.slice(at));
  }
  return made(result);
}

/** `${name^^}` and its kin. */
export function changeCase(word: Word, operator: string): Word {
  const end = operator.length === 2 ? word.text.length : 1;
  const start = word.text.slice(0, end);
  return {
    ...word,
    text: (operator.startsWith('^') ? start.toUpperCase() : start.toLowerCase()) + word.text.slice(end),
  };
}

function fittingEnds(pattern: Pattern, text: string): number[] | undefined {
  return fittingLengths(pattern.toReversed(), text.split('').reverse().join(''));
}
