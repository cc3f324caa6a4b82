import type { Word } from '../../shell/word.ts';

/** What must be known about a program to tell its options from its operands. */
export interface Grammar {
  /** The options that take a value. */
  readonly values?: readonly string[];
  /** `-name` is one option, and not a cluster of four. */
  readonly singleDash?: boolean;
  /** Options end at the first operand, as they do for a program that runs another. */
  readonly optionsFirst?: boolean;
  /** Long options that may be cut short, as `--rec` for `--recursive`. */
  readonly fullNames?: readonly string[];
  /** Short options whose value is optional, and so counts only when attached: `-i.bak`. */
  readonly attached?: readonly string[];
}

export interface Option {
  /** In full, with its dashes: `-f` or `--force`. */
  readonly name: string;
  readonly value?: Word;
}

export interface Arguments {
  readonly options: readonly Option[];
  readonly operands: readonly Word[];
  /** How many operands stand before `--`, if there is one. */
  readonly beforeDashes?: number;
}

/** Splits a program's arguments the way getopt does. */
export function parseArguments(words: readonly Word[], grammar: Grammar = {}): Arguments {
  const options: Option[] = [];
  const operands: Word[] = [];
  const takesValue = (name: string) => grammar.values?.includes(name) ?? false;
  let at = 0;
  const next = () => words[at++];

  for (let word = next(); word; word = next()) {
    const { text } = word;
    if (text === '--') return { options, operands: operands.concat(words.slice(at)), beforeDashes: operands.length };
    if (text.length < 2 || text[0] !== '-') {
      if (grammar.optionsFirst) return { options, operands: words.slice(at - 1) };
      operands.push(word);
    } else if (text[1] === '-' || grammar.singleDash) {
      const equals = text.indexOf('=');
      const name = inFull(equals > 0 ? text.slice(0, equals) : text, grammar);
      if (equals > 0) options.push({ name, value: { ...word, text: text.slice(equals + 1) } });
      else options.push({ name, value: takesValue(name) ? next() : undefined });
    } else {
      for (let letter = 1; letter < text.length; letter++) {
        const name = `-${text[letter]}`;
        if (takesValue(name) || (letter + 1 < text.length && grammar.attached?.includes(name))) {
          const rest = text.slice(letter + 1);
          options.push({ name, value: rest ? { ...word, text: rest } : next() });
          break;
        }
        options.push({ name, value: undefined });
      }
    }
  }
  return { options, operands };
}

/** The program refuses a start that fits several names, so any of them will do. */
function inFull(name: string, { fullNames }: Grammar): string {
  if (!fullNames || fullNames.includes(name)) return name;
  return fullNames.find((full) => full.startsWith(name)) ?? name;
}

export function hasOption({ options }: Arguments, ...names: string[]): boolean {
  return options.some(({ name }) => names.includes(name));
}

/** The values given to any of these options, in order. */
export function valuesOf({ options }: Arguments, ...names: string[]): Word[] {
  const values: Word[] = [];
  for (const { name, value } of options) if (value && names.includes(name)) values.push(value);
  return values;
}
