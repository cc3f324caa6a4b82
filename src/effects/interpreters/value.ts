import { HOLE, type Producer, type Word } from '../../shell/word.ts';

/** What is known of an expression's result. */
export interface Value {
  /** The text, with holes. A loop variable has one for each round. */
  readonly texts: readonly string[];
  readonly glob?: boolean;
  /** It holds the whole value of a secret variable of the environment. */
  readonly isSecret?: boolean;
  /** The runs whose output went into it. */
  readonly from?: readonly Producer[];
  /** The full name of the library object that it is, such as `os.path` or `requests.Session()`. */
  readonly name?: string;
  readonly items?: Value[];
  /** Keyword arguments, or the entries of an object. */
  readonly fields?: ReadonlyMap<string, Value>;
  /** Calls it with a list of arguments, if it is one of the script's own functions. */
  readonly invoke?: (list: Value) => Value;
}

const MAX_TEXT = 20_000;
const MAX_CHOICES = 32;

const NO_TEXT = [HOLE];

export const UNKNOWN: Value = { texts: NO_TEXT };

/** Something unknown, which these runs may have printed. */
export function outputOf(from: Value['from']): Value {
  return opaque(undefined, from);
}

/** Something of which only its name and its sources are known. */
export function opaque(name: string | undefined, from?: Value['from']): Value {
  return { texts: NO_TEXT, name, from };
}

export function literal(text: string): Value {
  return { texts: [text] };
}

export function textOf(value: Value | undefined): string {
  return value?.texts[0] ?? HOLE;
}

/** What it costs to work with a value, in characters. */
export function weightOf({ texts, items }: Value): number {
  let weight = 0;
  for (const text of texts) weight += text.length + 10;
  for (const item of items ?? []) weight += item.texts.length * (textOf(item).length + 10);
  return weight;
}

function producersOf(values: readonly Value[]): Producer[] | undefined {
  if (!values.some(({ from }) => from)) return undefined;
  return [...new Set(values.flatMap(({ from }) => from ?? []))].slice(0, MAX_CHOICES);
}

/** Something unknown that was made from these values. */
export function madeFrom(values: readonly Value[]): Value {
  return outputOf(producersOf(values));
}

export function listOf(items: Value[], fields?: ReadonlyMap<string, Value>): Value {
  return { texts: NO_TEXT, from: producersOf(fields?.size ? [...items, ...fields.values()] : items), items, fields };
}

/** The values as words, once for each round of the loop that they come from. */
export function roundsOf(values: readonly Value[]): Word[][] {
  const length = values.reduce((most, { texts }) => Math.max(most, texts.length), 1);
  return Array.from({ length }, (_, round) =>
    values.map(({ texts, glob, from }) => ({ text: texts[round % texts.length] ?? HOLE, glob, from })),
  );
}

/** A value computed from the texts of others. */
export function combine(values: readonly Value[], compute: (texts: string[]) => string): Value {
  const texts = roundsOf(values).map((words) => {
    const size = words.reduce((sum, { text }) => sum + text.length, 0);
    const text = size > MAX_TEXT ? HOLE : compute(words.map((word) => word.text));
    return text.length > MAX_TEXT ? HOLE : text;
  });
  const isSecret = values.some((value) => value.isSecret);
  return { texts, glob: values.some(({ glob }) => glob), isSecret, from: producersOf(values) };
}

export function concatenate(values: readonly Value[]): Value {
  if (values.length === 1 && values[0]) return values[0];
  if (!values[0]?.items) return combine(values, (texts) => texts.join(''));
  return listOf(values.flatMap((value) => value.items ?? [value]).slice(0, MAX_CHOICES));
}

/** Any one of these values. */
export function anyOf(values: readonly Value[]): Value {
  const texts = values.slice(0, MAX_CHOICES).flatMap((value) => value.texts);
  if (texts.length === 0) return UNKNOWN;
  return { texts: texts.slice(0, MAX_CHOICES), glob: values.some(({ glob }) => glob), from: producersOf(values) };
}

/** What a loop over the value gives. A pattern stands for each of its matches already. */
export function elementOf(value: Value): Value {
  const rounds = value.items?.slice(0, MAX_CHOICES);
  if (rounds?.length && rounds.every(({ items }) => items)) {
    // Lists of different lengths are filled up with empty texts, so that the rounds stay in step.
    const length = Math.min(Math.max(...rounds.map(({ items = [] }) => items.length)), MAX_CHOICES);
    return listOf(Array.from({ length }, (_, at) => anyOf(rounds.map(({ items }) => items?.[at] ?? literal('')))));
  }
  if (rounds) return anyOf(rounds);
  return value.glob ? value : madeFrom([value]);
}
