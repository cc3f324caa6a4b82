/** Stands in a word for a part that could not be worked out. No real argument can hold a NUL. */
export const HOLE = '\0';

/** Something that ran. The shell only passes these around; the effects layer says what they are. */
export interface Producer {
  readonly kind: 'run';
}

/** One argument, after expansion. */
export interface Word {
  readonly text: string;
  /** The text is an unquoted pattern, which the shell replaces with the names that match. */
  readonly glob?: boolean;
  /** An unquoted hole: it may turn into no words or several. */
  readonly splits?: boolean;
  /** The commands whose output went into the word. */
  readonly from?: readonly Producer[];
  /** The variables of the environment that went into the word. */
  readonly variables?: readonly string[];
}

/** What arrives on a command's standard input. */
export interface Input {
  /** The text, with holes where it is not known. */
  readonly text: string;
  /** The commands whose output is in it, through any number of pipes. */
  readonly from?: readonly Producer[];
  readonly variables?: readonly string[];
  /** The file that it is redirected from, as an absolute path. */
  readonly file?: string;
}

export function isKnown(word: Word | Input): boolean {
  return !word.text.includes(HOLE);
}

/** Words as one line for a person, with `…` for each hole. */
export function spell(words: readonly Word[]): string {
  return words.map(({ text }) => text.replaceAll(HOLE, '…')).join(' ');
}
