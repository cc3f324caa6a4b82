import { basename } from 'node:path';
import * as z from 'zod';
import type { Selection } from '../core/test-questions.ts';
import { fitsWildcard } from '../core/wildcard.ts';
import type { Run } from '../effects/effect.ts';
import { type Arguments, type Option, parseArguments } from '../effects/programs/arguments.ts';
import { isKnown, spell, type Word } from '../shell/word.ts';
import { ALL_TESTS, listed, RUNNERS, type Runner } from './runners.ts';

export const selectionSchema = z.object({
  folder: z.string(),
  operands: z.array(z.string()),
  options: z.array(z.string()),
}) satisfies z.ZodType<Selection>;

/** What a command line picks out of the tests. With nothing picked, it runs them all. */
export type Picks = Omit<Selection, 'folder'>;

/** A runner as it is started. It has no picks if it only watches, lists or compiles. */
interface Start {
  readonly runner: Runner;
  readonly picks?: Picks;
  /** The script that is the runner, where an interpreter starts it. */
  readonly script?: string;
}

/** Variables through which runners and task files are told which tests to run. */
export const PICKING_VARIABLE = /^(?:TESTS?|SPEC|TESTOPTS|FILTER|PYTEST_ADDOPTS|GOFLAGS)$/;

const BY_PROGRAM = new Map(RUNNERS.flatMap((runner) => listed(runner.programs).map((name) => [name, runner] as const)));
const INTERPRETER = /^(?:python[\d.]*|pypy3?|coverage|php|ruby|node)$/;
/** Runners and their plugins have more options that choose tests than a table can hold, and name them alike. */
const CHOOSING_OPTION =
  /^--(?!no-|forbid-|allow|cov|ignore-scripts|watch).*(?:pattern|regex|match|grep|filter|select|shard|exclude(?!-task)|ignore|only|changed|related|splits)/i;
/** A runner's second configuration, such as `vitest.e2e.config.ts`, usually holds another set of tests. */
const USUAL_CONFIG =
  /^(?:\.\/)?(?:\w+\.config|\.mocharc|deno|package|pytest|pyproject|setup|tox|phpunit)\.\w+(?:\.dist)?$/;
const RUBY_TEST_FILE = /(?:^|\/)test_[^/]*\.rb$|_(?:test|spec)\.rb$/;

/** The runner that a run starts, if it starts one. */
export function runnerOf(run: Run): Start | undefined {
  const own = BY_PROGRAM.get(run.program);
  const direct = own && started(own, run.words.slice(1));
  if (direct || !INTERPRETER.test(run.program)) return direct;

  // `python -m pytest`, `php vendor/bin/phpunit`, `node node_modules/jest/bin/jest.js`
  const words = run.words.slice(run.program === 'coverage' ? 2 : 1);
  const { operands, options } = parseArguments(words, { values: listed('-W -X -I -d -r'), optionsFirst: true });
  const [script, ...rest] = operands;
  if (!script || options.some(({ name }) => name === '-c' || name === '-e')) return undefined;
  if (RUBY_TEST_FILE.test(script.text))
    return {
      runner: { programs: 'ruby' },
      picks: { operands: [script, ...rest].map(({ text }) => text), options: [] },
    };
  const runner = BY_PROGRAM.get(basename(script.text).replace(/\.[cm]?js$|\.phar$/, ''));
  const start = runner && started(runner, rest);
  return start && !options.some(({ name }) => name === '-m') ? { ...start, script: script.text } : start;
}

/** What arguments that are handed on to a runner do to its choice of tests. */
export function picksOfExtra(runner: Runner, words: readonly Word[]): Picks | undefined {
  return picksOf({ ...runner, needsOperand: false }, split(runner, words));
}

function started(runner: Runner, words: readonly Word[]): Start | undefined {
  const args = split(runner, words);
  const operands = runner.starts ? pastStart(runner, args) : args.operands;
  return operands && { runner, picks: picksOf(runner, { ...args, operands }) };
}

/** What follows `--` goes to the test binary or the real runner, which reads it in much the same way. */
function split({ values, picks, configs, singleDash }: Runner, words: readonly Word[]): Arguments {
  const grammar = { values: [...listed(values), ...listed(picks), ...listed(configs)], singleDash };
  // Some values are optional, as in `pytest --cov --lf`.
  const lacksValue = (text: string, at: number) => listed(values).includes(text) && words[at + 1]?.text.startsWith('-');
  const telling = words.filter(({ text }, at) => text !== '--' && !lacksValue(text, at));
  return parseArguments(telling, grammar);
}

/** The operands besides the words that start a run, or nothing if those are missing. */
function pastStart({ starts = [], whole }: Runner, { options, operands }: Arguments): readonly Word[] | undefined {
  if (options.some(({ name }) => starts.includes(name))) return operands;
  for (const start of starts.map(listed)) {
    const fitsAt = (at: number) => start.every((word, index) => fitsWildcard(word, operands[at + index]?.text ?? ''));
    // Only what picks nothing may come first: `mvn clean test`, `cargo +nightly test`.
    const at = operands.findIndex(({ text }, index) => fitsAt(index) || !whole?.test(text));
    if (at < 0 || !fitsAt(at)) continue;
    // A task that a wildcard found is still judged as an operand: `:app:test` is one module.
    return start[0]?.includes('*') ? operands : operands.toSpliced(at, start.length);
  }
  return undefined;
}

function picksOf(runner: Runner, { options, operands }: Arguments): Picks | undefined {
  const given = options.flatMap(({ name, value }) => (value?.text === 'false' ? [] : [name, `${name}=${value?.text}`]));
  const idle = ['--help', '-h', '-help', '--version', ...listed(runner.idle)];
  if (idle.some((word) => given.includes(word) || operands[0]?.text === word)) return undefined;

  const picking = [...listed(runner.picks), ...listed(runner.narrows)];
  const picks = ({ name, value }: Option) =>
    listed(runner.configs).includes(name)
      ? !USUAL_CONFIG.test(value?.text ?? '')
      : value?.text !== 'false' && (picking.includes(name) || CHOOSING_OPTION.test(name));
  const picksNothing = (word: Word) =>
    isKnown(word) && (runner.whole?.test(word.text) || (!runner.needsOperand && ALL_TESTS.test(word.text)));
  const chosen = options.filter(picks).map(({ name, value }) => (value ? `${name}=${spell([value])}` : name));
  const named = operands.filter((word) => !picksNothing(word)).map((word) => spell([word]));
  return { operands: runner.needsOperand && operands.length === 0 ? ['.'] : named, options: chosen };
}
