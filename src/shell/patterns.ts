import type { Piece } from './fields.ts';
import { isLiteral } from './word.ts';

/** A shell pattern: `*`, or a test for one character, in turn. */
export type Pattern = readonly ('*' | ((character: string) => boolean))[];

/** Matching takes the text's length times the pattern's, and replacing squares that, so longer ones stay unknown. */
const LONGEST = 200;

/** The pattern that expanded pieces spell, unless part of it is unknown or has a form that is not followed. */
export function patternOf(pieces: readonly Piece[]): Pattern | undefined {
  if (pieces.some((piece) => piece.text.length > LONGEST || !isLiteral({ text: piece.text }))) return undefined;
  if (pieces.some(({ text, glob, fresh }) => (glob || fresh) && /\[[:=.]|[(\\]/.test(text))) return undefined;
  const pattern = pieces.flatMap(({ text, glob, fresh }) =>
    glob || fresh ? (text.match(/\[[!^]?\]?[^\]]*\]|./gs) ?? []).map(elementOf) : text.split('').map(exactly),
  );
  return pattern.length > LONGEST ? undefined : pattern;
}

/** The lengths of the starts of `text` that fit, shortest first. Nothing comes back for a text that is too long. */
export function fittingLengths(pattern: Pattern, text: string): number[] | undefined {
  if (text.length > LONGEST) return undefined;
  let lengths = [0];
  for (const element of pattern) {
    const [shortest] = lengths;
    if (shortest === undefined) break;
    lengths =
      element === '*'
        ? Array.from({ length: text.length - shortest + 1 }, (_, more) => shortest + more)
        : lengths.filter((at) => at < text.length && element(text.charAt(at))).map((at) => at + 1);
  }
  return lengths;
}

/** Whether all of `text` fits, if that can be told. */
export function fitsPattern(pattern: Pattern | undefined, text: string): boolean | undefined {
  return pattern && fittingLengths(pattern, text)?.includes(text.length);
}

function exactly(wanted: string): Pattern[number] {
  return (character) => character === wanted;
}

function elementOf(token: string): Pattern[number] {
  if (token === '*') return '*';
  if (token === '?') return () => true;
  if (token.length === 1) return exactly(token);
  const negated = token[1] === '!' || token[1] === '^';
  const ranges = token.slice(negated ? 2 : 1, -1).match(/.-.|./gs) ?? [];
  return (character) =>
    negated !== ranges.some((range) => character >= range.charAt(0) && character <= range.charAt(range.length - 1));
}
