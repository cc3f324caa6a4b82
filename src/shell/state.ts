import { flatMap } from '../core/lists.ts';
import { MOST_VALUES } from './limits.ts';
import { derive, HOLE, type Input, type Producer, type Word } from './word.ts';

/** One value that a name may have. */
export interface Value {
  /** One word for a plain variable, any number for an array, and none for a name that is unset. */
  readonly words: readonly Word[];
  readonly exported?: boolean;
  /** `refers` for `declare -n`, `fixed` for `readonly`, and `converts` where `-i` or `-u` changes what is assigned. */
  readonly attribute?: 'refers' | 'fixed' | 'converts';
  /** For a function, its definition. For a descriptor, what it is open on. */
  readonly definition?: object;
}

/** The values that a name may have by now. `undefined` is whatever it had when the shell started. */
export type Values = readonly (Value | undefined)[];

/** Runs that are known to have succeeded, latest first. */
interface Successes {
  readonly run: Producer;
  readonly earlier: Successes | undefined;
  readonly count: number;
}

/** All that is known about a shell at one point, over every way of getting there. It is never changed in place. */
export interface State {
  /** Variables by name. Everything else that a shell remembers has a name that no variable can have. */
  readonly names: ReadonlyMap<string, Values>;
  readonly succeeded?: Successes;
  /** What may have been printed so far, if anything takes it in. */
  readonly printed?: readonly Input[];
}

/** The states after a command. One is missing if the command cannot end that way. */
export interface Outcome {
  readonly ok?: State;
  readonly failed?: State;
}

export const FOLDER = '.';
export const ARGUMENTS = '@';
export const functionName = (name: string) => `${name}()`;
export const aliasName = (name: string) => `alias ${name}`;
export const descriptorName = (number: number | string) => `/dev/fd/${number}`;
export const optionName = (name: string) => `-o ${name}`;

const OPTIONS = {
  allexport: optionName('allexport'),
  errexit: optionName('errexit'),
  nounset: optionName('nounset'),
  pipefail: optionName('pipefail'),
  xtrace: optionName('xtrace'),
};

const INHERITED: Values = [undefined];

export function valuesOf(state: State, name: string): Values {
  return state.names.get(name) ?? INHERITED;
}

// States are spelled out and never spread, so that they all have one shape in V8.
export function withNames({ succeeded, printed }: State, names: State['names']): State {
  return { names, succeeded, printed };
}

export function withPrinted({ names, succeeded }: State, printed: State['printed']): State {
  return { names, succeeded, printed };
}

export function withSuccesses({ names, printed }: State, succeeded: State['succeeded']): State {
  return { names, succeeded, printed };
}

export function bind(state: State, name: string, values: Values): State {
  return withNames(state, new Map(state.names).set(name, values));
}

/** Whether a shell option is certain to be on. */
export function isOn(state: State, option: keyof typeof OPTIONS): boolean {
  return state.names.get(OPTIONS[option])?.every((value) => value?.words.length) ?? false;
}

export function succeed(state: State, runs: readonly Producer[]): State {
  let { succeeded } = state;
  for (const run of runs) succeeded = { run, earlier: succeeded, count: (succeeded?.count ?? 0) + 1 };
  return withSuccesses(state, succeeded);
}

/** The runs that succeeded since an earlier point, in order. */
export function successesSince(latest: Successes | undefined, since?: Successes): Producer[] {
  const runs: Producer[] = [];
  for (let link = latest; link && link !== since; link = link.earlier) runs.push(link.run);
  return runs.reverse();
}

/** Adds one of several possible texts to what has been printed. */
export function print(state: State, outputs: readonly Input[]): State {
  if (!state.printed) return state;
  const printed = flatMap(state.printed, (before) => outputs.map((output) => append(before, output)));
  return withPrinted(state, distinctTexts(printed));
}

function append(before: Input, output: Input): Input {
  if (before.text === '' && !before.from) return output;
  const repeats = output.text === HOLE && before.text.endsWith(HOLE);
  return derive(repeats ? before.text : before.text + output.text, [before, output]);
}

export function either(state: State): Outcome {
  return { ok: state, failed: state };
}

export function mapOutcome({ ok, failed }: Outcome, change: (state: State) => State): Outcome {
  return ok && ok === failed ? either(change(ok)) : { ok: ok && change(ok), failed: failed && change(failed) };
}

/** The outcome of a command that may also have left every name as it was. */
export function orUnchanged(outcome: Outcome, { names }: State): Outcome {
  return mapOutcome(outcome, (after) =>
    after.names === names ? after : (merge(after, withNames(after, names)) ?? after),
  );
}

/** The state after a command, however it ended. */
export function settle({ ok, failed }: Outcome): State | undefined {
  return merge(ok, failed);
}

export function mergeOutcomes(a: Outcome, b: Outcome): Outcome {
  return { ok: merge(a.ok, b.ok), failed: merge(a.failed, b.failed) };
}

/** What is known where two ways meet. */
export function merge(a: State | undefined, b: State | undefined): State | undefined {
  if (!a || !b || a === b) return a ?? b;
  const printed = a.printed === b.printed ? a.printed : distinctTexts([...(a.printed ?? []), ...(b.printed ?? [])]);
  const succeeded = commonSuccesses(a.succeeded, b.succeeded);
  if (a.names === b.names) return { names: a.names, succeeded, printed };
  const names = new Map(a.names);
  for (const name of differingNames(a, b))
    names.set(name, distinctValues([...valuesOf(a, name), ...valuesOf(b, name)]));
  return { names, succeeded, printed };
}

/** The names that have been bound anew in either state since they parted. */
export function differingNames(a: State, b: State): string[] {
  if (a.names === b.names) return [];
  const differing: string[] = [];
  for (const [name, values] of a.names) if (b.names.get(name) !== values) differing.push(name);
  for (const name of b.names.keys()) if (!a.names.has(name)) differing.push(name);
  return differing;
}

/** A value that stands for any of these, and for any other. */
export function anyValue(values: Values): Value {
  const words = values.flatMap((value) => value?.words ?? []);
  const digits = words.length === values.length && words.every((word) => word.digits || /^\d+$/.test(word.text));
  return {
    words: [{ ...derive(HOLE, words), ...(digits ? { digits, filled: true } : { splits: true }) }],
    exported: values.some((value) => value?.exported),
  };
}

export function distinctValues(values: Values): Values {
  const distinct: (Value | undefined)[] = [];
  for (const value of values) {
    if (!distinct.some((kept) => isSameValue(kept, value))) distinct.push(value);
    if (distinct.length > MOST_VALUES) return [...distinct.slice(0, MOST_VALUES - 1), anyValue(values)];
  }
  return distinct;
}

export function isSameValue(a: Value | undefined, b: Value | undefined): boolean {
  if (!a || !b || a === b) return a === b;
  return (
    a.definition === b.definition &&
    !a.exported === !b.exported &&
    a.attribute === b.attribute &&
    a.words.length === b.words.length &&
    a.words.every((word, at) => isSameWord(word, b.words[at]))
  );
}

function isSameWord(a: Word, b: Word | undefined): boolean {
  return (
    a.text === b?.text &&
    a.glob === b.glob &&
    a.filled === b.filled &&
    a.splits === b.splits &&
    a.from?.at(-1) === b.from?.at(-1) &&
    a.variables?.join() === b.variables?.join()
  );
}

/** Too many texts become the longest, which holds the most commands, and an unknown one. */
export function distinctTexts(texts: readonly Input[]): readonly Input[] {
  if (texts.length === 1) return texts;
  const byText = new Map<string, Input>();
  for (const input of texts) {
    const same = byText.get(input.text);
    byText.set(input.text, same && same !== input ? derive(input.text, [same, input]) : input);
  }
  const distinct = [...byText.values()];
  if (distinct.length <= MOST_VALUES) return distinct;
  return [distinct.reduce((a, b) => (b.text.length > a.text.length ? b : a)), derive(HOLE, distinct)];
}

function commonSuccesses(first: Successes | undefined, second: Successes | undefined): Successes | undefined {
  let [a, b] = [first, second];
  while (a && b && a !== b) {
    if (a.count > b.count) a = a.earlier;
    else b = b.earlier;
  }
  return a && b;
}
