import { doubt } from './doubts.ts';
import { expandArithmetic, expandText, expandWhole, expandWord } from './expand.ts';
import { spendOn } from './limits.ts';
import { assign, elementsOf, type Scope } from './scope.ts';
import { anyValue, bind, functionName, type State, type Value, valuesOf } from './state.ts';
import { type Assignment, parseWords, type WordNode } from './syntax.ts';
import { concat, derive, EMPTY, HOLE, isKnown, type Word } from './word.ts';

/** The elements that an assignment gives its variable. */
export function assignedWords({ name, value, append, index }: Assignment, scope: Scope): readonly Word[] {
  if (value.type === 'ArrayValue')
    return [...(append ? elementsOf(scope, name) : []), ...arrayOf(value.elements, scope)];
  const at = index ? Number(expandArithmetic(index.text, scope).text) : 0;
  const word = expandWhole(value, scope);
  if (value.text.includes(':~')) doubt(scope.context, 'A tilde after a colon is not followed.');
  if (name === 'PS4') expandText(word.text, scope);
  if (!append && !index) return [word];
  const before = elementsOf(scope, name);
  if (!(at >= 0 && at <= before.length)) return [{ ...derive(HOLE, [word]), splits: true }, ...before, word];
  const element = append ? concat([before[at] ?? EMPTY, word]) : word;
  spendOn(scope.context.budget, element);
  return before.toSpliced(at, 1, element);
}

function arrayOf(elements: readonly WordNode[], scope: Scope): Word[] {
  return elements.flatMap((element) => {
    const close = element.text.startsWith('[') ? element.text.indexOf(']=') : -1;
    if (close < 0) return expandWord(element, scope);
    expandArithmetic(element.text.slice(1, close), scope);
    const words = (parseWords(element.text.slice(close + 2)) ?? []).map((word) => expandWhole(word, scope));
    return [{ ...derive(HOLE, words), splits: true }, ...words];
  });
}

/** The variable that a builtin's argument names. bash evaluates a subscript in it, with any substitutions. */
export function variableNamed(word: Word, scope: Scope): string | undefined {
  if (/^[A-Za-z_]\w*$/.test(word.text)) return word.text;
  if (word.text.includes('[') || !isKnown(word) || word.glob) {
    scope.context.host.unknown('The name of a variable is worked out as the command runs.');
    expandText(word.text, scope);
  }
  return undefined;
}

/** `declare`, `export`, `local` and their kin. `arrays` has the elements of the arguments that were `name=(…)`. */
export function declare(words: readonly Word[], scope: Scope, arrays: ReadonlyMap<Word, readonly Word[]>): void {
  const [builtin, ...args] = words.map(({ text }) => text);
  const flags = args.filter((text) => text.startsWith('-')).join('');
  const exports = builtin === 'export' ? !flags.includes('n') : flags.includes('x');
  if (builtin === 'local' && !scope.context.hidden) doubt(scope.context, 'local fails outside a function.');
  const isLocal = builtin !== 'export' && builtin !== 'readonly' && !flags.includes('g');
  for (const word of words.slice(1).filter(({ text }) => !/^[-+]/.test(text))) {
    const equals = word.text.indexOf('=');
    const target = equals < 0 ? word.text : word.text.slice(0, equals);
    const variable = variableNamed({ text: target.replace(/\+$/, '') }, scope);
    if (!variable) continue;
    const name = flags.includes('f') ? functionName(variable) : variable;
    const { hidden } = scope.context;
    if (isLocal && hidden && !hidden.has(name)) {
      hidden.set(name, valuesOf(scope.state, name));
      scope.state = bind(scope.state, name, [
        { words: [], exported: valuesOf(scope.state, name).some((value) => value?.exported) },
      ]);
    }
    if (equals >= 0) {
      const value = { ...word, text: word.text.slice(equals + 1) };
      const whole = target.endsWith('+') ? concat([...elementsOf(scope, name).slice(0, 1), value]) : value;
      assign(scope, name, arrays.get(word) ?? declaredWords(whole, flags, scope));
    }
    const refers = builtin !== 'export' && flags.includes('n');
    if (refers) scope.context.host.unknown(`${name} stands for another variable.`);
    const isFixed = builtin === 'readonly' || flags.includes('r');
    const attribute = refers ? 'refers' : /[ilu]/.test(flags) ? 'converts' : isFixed ? 'fixed' : undefined;
    if (exports || attribute)
      amend(scope, name, { ...(exports && { exported: true }), ...(attribute && { attribute }) });
  }
}

/** bash evaluates a quoted value once more if it is declared as an array or a number. */
function declaredWords(value: Word, flags: string, scope: Scope): readonly Word[] {
  if (flags.includes('i')) return [expandArithmetic(value.text, scope)];
  if (flags.includes('u')) return [{ ...value, text: value.text.toUpperCase() }];
  if (flags.includes('l')) return [{ ...value, text: value.text.toLowerCase() }];
  if (value.text.startsWith('(') || (/a/i.test(flags) && !isKnown(value))) {
    scope.context.host.unknown('A quoted array is expanded as the command runs.');
    if (/a/i.test(flags)) return arrayOf(parseWords(value.text.slice(1, -1)) ?? [], scope);
  }
  return [value];
}

export function amend(scope: Scope, name: string, change: Partial<Value>): void {
  const values = valuesOf(scope.state, name).map((value) => ({
    ...(value ?? { words: [scope.context.host.variable(name)] }),
    ...change,
  }));
  scope.state = bind(scope.state, name, values);
}

const NO_VARIABLES = {};
const environments = new WeakMap<State['names'], Record<string, Word>>();

/** The variables that the shell has set for the programs that it starts. */
export function environmentOf({ names }: State): Readonly<Record<string, Word>> {
  let env = environments.get(names);
  if (env) return env;
  for (const [name, values] of names) {
    if (!values.some((value) => value?.exported) || name.endsWith(')')) continue;
    env ??= {};
    env[name] = (values.length === 1 ? values[0] : anyValue(values))?.words[0] ?? EMPTY;
  }
  if (env) environments.set(names, env);
  return env ?? NO_VARIABLES;
}
