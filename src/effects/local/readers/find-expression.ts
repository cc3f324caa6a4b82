import { globTest } from '../../../core/glob.ts';
import type { Word } from '../../../shell/word.ts';
import type { Found } from '../walk.ts';

/** An action of find's, with the words that follow it. */
export interface Action {
  readonly name: string;
  readonly words: readonly Word[];
}

/** Whether a file passes, or `undefined` if that takes more than its name and type to tell. */
type Outcome = boolean | undefined;

/** Tries a file, and tells `reach` of each action that it may get to, and whether it is sure to. */
type Test = (file: Found, reach: (action: Action, isSure: boolean) => void, isSure: boolean) => Outcome;

export interface Expression {
  readonly test: Test;
  readonly actions: readonly Action[];
  /** The tests and options that it holds, each with its value. */
  readonly primaries: ReadonlyMap<string, Word | undefined>;
  /** It has no `-o` and no `!`, so a file must pass every test. */
  readonly isConjunction: boolean;
  /** A pattern that every file's name must fit. */
  readonly name?: string;
  readonly isUnderstood: boolean;
}

const OPTIONS = /^-(depth|d|xdev|mount|noleaf|daystart|follow|(no)?warn|ignore_readdir_race|true|print0?|ls|quit)$/;
const SETTINGS = /^-(maxdepth|mindepth|regextype|printf)$/;
const BARE_TESTS = /^-(empty|readable|writable|executable|nouser|nogroup|false)$/;
const VALUED_TESTS =
  /^-(i?(name|path|wholename|lname|regex)|x?type|[acmB](time|min|newer)|newer([aBcm][aBcmt])?|size|perm|user|group|[ug]id|links|inum|samefile|fstype|used|flags)$/;
const ACTION_WORDS = new Map(
  Object.entries({ '-delete': 0, '-prune': 0, '-fprint': 1, '-fprint0': 1, '-fls': 1, '-fprintf': 2 }),
);
const TYPES = { file: 'f', folder: 'd', link: 'l' };

export const STARTS_COMMAND = /^-(exec|ok)(dir)?$/;

export function parseExpression(words: readonly Word[]): Expression {
  const actions: Action[] = [];
  const primaries = new Map<string, Word | undefined>();
  let isUnderstood = true;
  let at = 0;
  const skip = (...texts: string[]) => texts.includes(words[at]?.text ?? '') && ++at > 0;

  function either(): Test {
    const tests = [both()];
    while (skip('-o', '-or')) tests.push(both());
    return inTurn(tests, true);
  }

  function both(): Test {
    const tests: Test[] = [];
    while (at < words.length && !/^(-o|-or|\))$/.test(words[at]?.text ?? ''))
      if (!skip('-a', '-and')) tests.push(primary());
    return inTurn(tests, false);
  }

  function primary(): Test {
    if (skip('!', '-not')) {
      const test = primary();
      return (...given) => {
        const outcome = test(...given);
        return outcome === undefined ? outcome : !outcome;
      };
    }
    if (skip('(')) {
      const test = either();
      skip(')');
      return test;
    }
    const name = words[at++]?.text ?? '';
    if (STARTS_COMMAND.test(name) || ACTION_WORDS.has(name)) return action(name);
    const value = SETTINGS.test(name) || VALUED_TESTS.test(name) ? words[at++] : undefined;
    primaries.set(name, value);
    if (OPTIONS.test(name) || SETTINGS.test(name)) return () => true;
    if (!value && !BARE_TESTS.test(name)) isUnderstood = false;
    return value ? valuedTest(name, value.text) : () => undefined;
  }

  function action(name: string): Test {
    const start = at;
    const endsCommand = () => words[at]?.text === ';' || (words[at]?.text === '+' && words[at - 1]?.text === '{}');
    const count = ACTION_WORDS.get(name);
    if (count === undefined) while (at < words.length && !endsCommand()) at++;
    const found = { name, words: words.slice(start, count === undefined ? at : at + count) };
    at += count ?? 1;
    actions.push(found);
    return (_, reach, isSure) => {
      reach(found, isSure);
      return count === undefined ? undefined : true;
    };
  }

  const test = either();
  const isConjunction = !words.some(({ text }) => /^(!|,|-not|-or?)$/.test(text));
  const name = isConjunction ? (primaries.get('-name') ?? primaries.get('-iname'))?.text : undefined;
  return { test, actions, primaries, isConjunction, name, isUnderstood: isUnderstood && at >= words.length };
}

/** Tries tests until one has the outcome that settles the whole. */
function inTurn(tests: readonly Test[], settles: boolean): Test {
  return (file, reach, isSure) => {
    let isOpen = false;
    for (const test of tests) {
      const outcome = test(file, reach, isSure && !isOpen);
      if (outcome === settles) return settles;
      isOpen ||= outcome === undefined;
    }
    return isOpen ? undefined : !settles;
  };
}

function valuedTest(name: string, value: string): Test {
  if (name === '-type') return ({ type }) => value.includes(TYPES[type]);
  if (!/^-i?(name|path|wholename)$/.test(name) || /[\0\\]/.test(value)) return () => undefined;
  const fold = (text: string) => (name.startsWith('-i') ? text.toLowerCase() : text);
  const fits = globTest(fold(value));
  return (file) => fits(fold(name.endsWith('path') || name.endsWith('wholename') ? file.path : file.name));
}
