import { flatMap } from '../../core/lists.ts';
import { fromHome } from '../../core/paths.ts';
import { fitsWildcard } from '../../core/wildcard.ts';
import type { Input, Word } from '../../shell/word.ts';
import { type Arguments, valuesOf } from './arguments.ts';

const RANGES = new Map<string, [from: number, to?: number]>([
  ['operands', [0]],
  ['first', [0, 1]],
  ['second', [1, 2]],
  ['rest', [1]],
  ['last', [-1]],
  ['but-last', [0, -1]],
]);

/** The words that a use's picks stand for. schema.ts describes their forms. */
export function pickWords(picks: readonly string[], args: Arguments, home: string, stdin?: Input): Word[] {
  return flatMap(picks, (pick) => {
    if (pick === 'input') return stdin?.text.split('\n').map((text) => ({ text })) ?? [];
    const range = RANGES.get(pick);
    // A glob may turn into several operands, and so reach into the next place.
    if (range?.[0] === 1 && args.operands[0]?.glob) return args.operands.slice(0, range[1]);
    if (range) return args.operands.slice(...range);
    if (pick.startsWith('-')) {
      const equals = pick.indexOf('=');
      return equals < 0 ? valuesOf(args, pick) : cut(pick.slice(equals + 1), valuesOf(args, pick.slice(0, equals)));
    }
    return pick.endsWith('*') ? cut(pick, args.operands) : [{ text: fromHome(pick, home) }];
  });
}

function cut(pattern: string, words: readonly Word[]): Word[] {
  const pieces = pattern.split('*').slice(0, -1);
  return words
    .filter(({ text }) => fitsWildcard(pattern, text))
    .map((word) => {
      const start = pieces.reduce((at, piece) => word.text.indexOf(piece, at) + piece.length, 0);
      return { ...word, text: word.text.slice(start) };
    });
}
