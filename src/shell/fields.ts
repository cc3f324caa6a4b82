import { checkLimit } from './limits.ts';
import { concat, isKnown, type Word } from './word.ts';

/** Part of a word, expanded but not yet split. */
export interface Piece extends Word {
  /** It is the result of an unquoted expansion, so it is split, and wildcards in it count. */
  readonly fresh?: boolean;
}

/** Stands between the elements of `"$@"` or of an array. */
export const BREAK: Piece = { text: ' ' };

export const DEFAULT_SEPARATORS = ' \t\n';

/** Pieces as one word, where the shell does not split: in an assignment, say. */
export function joinPieces(pieces: readonly Piece[]): Word {
  return concat(pieces.map((piece) => (piece.fresh || piece.splits ? whole(piece) : piece)));
}

/** Splits pieces into words. `separators` gives the value of IFS, and is called only if that matters. */
export function splitFields(pieces: readonly Piece[], separators: () => string): Word[] {
  const fields: Word[] = [];
  let field: Word[] = [];
  let afterBlank = false;
  const finish = () => {
    if (field.length > 0) checkLimit('expansion', fields.push(concat(field)));
    field = [];
  };
  for (const piece of pieces) {
    if (piece === BREAK) finish();
    else if (!piece.fresh) field.push(piece);
    else {
      splitKeeping(piece.text, separators()).forEach((text, index) => {
        if (index % 2 === 0) {
          if (text) field.push(unquoted(piece, text));
          return;
        }
        const blank = DEFAULT_SEPARATORS.includes(text);
        if (!blank && field.length === 0 && !afterBlank) field.push({ text: '' });
        afterBlank = blank && (field.length > 0 || afterBlank);
        finish();
      });
    }
  }
  finish();
  return fields;
}

/** The texts between separators, with each separator in between. */
function splitKeeping(text: string, separators: string): string[] {
  if (separators === DEFAULT_SEPARATORS) return text.split(/([ \t\n])/);
  return text.split(new RegExp(`([${separators.replace(/[\\\]^-]/g, '\\$&')}])`));
}

function whole({ fresh, splits, ...word }: Piece): Word {
  return word;
}

function unquoted(piece: Piece, text: string): Word {
  const word = whole(piece);
  const glob = /[*?]/.test(text) || (text.includes('[') && text.includes(']'));
  return { ...word, text, ...(glob && { glob }), ...(!isKnown({ text }) && !word.digits && { splits: true }) };
}
