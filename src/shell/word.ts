/** Stands in a word for a part that could not be worked out. No real argument can hold a NUL. */
export const HOLE = '\0';

/** Stands for a real NUL in a program's output, since that character is taken. */
export const NUL = '\uffff';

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
  /** None of the holes can be empty, as after `${name:?}`. */
  readonly filled?: boolean;
  /** Every hole is a number. */
  readonly digits?: boolean;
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

type Draft = { -readonly [Key in keyof Word]: Word[Key] };

export const EMPTY: Word = { text: '' };
export const UNKNOWN: Word = { text: HOLE };
export const SOME_NUMBER: Word = { text: HOLE, filled: true, digits: true };

export function isKnown(word: Word | Input): boolean {
  return !word.text.includes(HOLE);
}

/** Whether a word is exactly its text: it has no hole and is no pattern. */
export function isLiteral(word: Word): boolean {
  return !word.glob && isKnown(word);
}

/** Words with a space between them, and their holes kept. */
export function lineOf(words: readonly Word[]): string {
  return words.map(({ text }) => text).join(' ');
}

/** Words as one line for a person, with `…` for each hole. */
export function spell(words: readonly Word[]): string {
  const line = lineOf(words);
  return line.includes(HOLE) ? line.replaceAll(HOLE, '…') : line;
}

/** Text that was made from other words, and so comes from wherever they came from. A pattern stays one. */
export function derive(text: string, sources: readonly Word[]): Word {
  const word: Draft = { text };
  if (sources.some((source) => source.glob) && /[*?[]/.test(text)) word.glob = true;
  const from = union(sources.map((source) => source.from));
  const variables = union(sources.map((source) => source.variables));
  if (from) word.from = from;
  if (variables) word.variables = variables;
  return word;
}

/** Words joined into one, with all that is known about their holes. */
export function concat(words: readonly Word[], separator = ''): Word {
  if (words.length === 1 && words[0]) return words[0];
  const word: Draft = derive(words.map(({ text }) => text).join(separator), words);
  if (words.some(({ glob }) => glob)) word.glob = true;
  const holed = words.filter((each) => !isKnown(each));
  if (holed.length === 0) return word;
  if (holed.some(({ splits }) => splits)) word.splits = true;
  if (holed.every(({ filled }) => filled)) word.filled = true;
  if (holed.every(({ digits }) => digits)) word.digits = true;
  return word;
}

function union<Item>(lists: readonly (readonly Item[] | undefined)[]): readonly Item[] | undefined {
  const first = lists.find(Boolean);
  if (lists.every((list) => !list || list === first)) return first;
  const all = new Set<Item>();
  for (const list of new Set(lists)) for (const item of list ?? []) all.add(item);
  return [...all];
}
