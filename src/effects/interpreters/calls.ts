import { HOLE } from '../../shell/word.ts';
import { COMPUTATIONS, GIVENS } from './computations.ts';
import { DATABASE_CALLS } from './databases.ts';
import type { Given, Meaning } from './language.ts';
import { OPERATIONS } from './operations.ts';
import type { Invocation, ScriptState } from './script.ts';
import { madeFrom, opaque, outputOf, textOf, type Value } from './value.ts';

const MAX_NAME = 100;
/** What a first argument is called when it is given by name. */
const FIRST_KEYWORDS = ['path', 'file', 'command', 'url', 'src', 'dst'];
const HANDLERS: Record<Exclude<Meaning, Given>, (call: Invocation) => Value> = {
  ...COMPUTATIONS,
  ...OPERATIONS,
  ...DATABASE_CALLS,
};

function isGiven(meaning: Meaning | undefined): meaning is Given {
  return meaning !== undefined && meaning in GIVENS;
}

export function meaningOf({ language, opened }: ScriptState, name: string | undefined): Meaning | undefined {
  if (name === undefined) return undefined;
  const { meanings } = language;
  for (const module of opened) if (meanings.has(`${module}.${name}`)) return meanings.get(`${module}.${name}`);
  return meanings.get(name);
}

/** The library object that a full name stands for. */
export function named(script: ScriptState, spelled: string, from?: Value['from']): Value {
  if (spelled.length > MAX_NAME) return outputOf(from);
  const { noise } = script.language;
  const name = noise ? spelled.replace(noise, '') : spelled;
  const meaning = meaningOf(script, name);
  return isGiven(meaning) ? { ...GIVENS[meaning](script), name } : opaque(name, from);
}

export function isCallable(script: ScriptState, value: Value): boolean {
  const meaning = meaningOf(script, value.name);
  return value.invoke !== undefined || (meaning !== undefined && !isGiven(meaning));
}

/** Makes a call, with the list of its arguments. A method comes with the value that it is called on. */
export function call(script: ScriptState, callee: Value, list: Value, line: number, receiver?: Value): Value {
  if (callee.invoke) return callee.invoke(list);
  const name = callee.name ?? '';
  const meaning = meaningOf(script, name);
  if (meaning === undefined || isGiven(meaning)) {
    const { from } = madeFrom([callee, list]);
    return name ? named(script, `${name}()`, from) : outputOf(from);
  }

  const given = list.items ?? [];
  const isOptions = (value: Value) => value.fields !== undefined && !value.items && textOf(value) === HOLE;
  const options = new Map([list, ...given.filter(isOptions)].flatMap(({ fields }) => [...(fields ?? [])]));
  const placed = [...(receiver ? [receiver] : []), ...given.filter((value) => !isOptions(value))];
  const args = placed.length > 0 ? placed : FIRST_KEYWORDS.flatMap((key) => options.get(key) ?? []);
  const result = HANDLERS[meaning]({ script, name, args, options, line });
  if (meaning === 'module' || meaning === 'attribute') return named(script, result.name ?? '');
  return isCallable(script, result) && meaning === 'same' ? result : { ...result, name: `${name}()` };
}

/** A member of a value, and the value itself if that is to be the first argument of a call. */
export function memberOf(script: ScriptState, value: Value, key: string): { member: Value; receiver?: Value } {
  const field = value.fields?.get(key);
  if (field) return { member: field };
  const member = value.name ? named(script, `${value.name}.${key}`, value.from) : madeFrom([value]);
  if (meaningOf(script, member.name)) {
    // `Bun.file(path).text()` is about its path, while a session's `get` is about its own first argument.
    const wrapsPath = value.name?.endsWith('()') && meaningOf(script, value.name.slice(0, -2)) === 'same';
    return { member, receiver: wrapsPath ? value : undefined };
  }
  const method = meaningOf(script, `.${key}`);
  // Any library may have an `open` or a `rename`: they are known to be about files only on something path-like.
  const isVague = (method === 'open' || method === 'move') && textOf(value) === HOLE;
  return method && !isVague ? { member: opaque(`.${key}`), receiver: value } : { member };
}
