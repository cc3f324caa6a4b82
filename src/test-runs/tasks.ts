import type { Run } from '../effects/effect.ts';
import { parseArguments } from '../effects/programs/arguments.ts';
import type { Word } from '../shell/word.ts';
import { listed } from './runners.ts';
import { PICKING_VARIABLE } from './scope.ts';

/** A package script, make target or task that is named as tests. */
export interface TestTask {
  readonly name: string;
  /** Its name says that it is the project's whole suite, whatever files its recipe names. */
  readonly isMain: boolean;
  /** The variables that hold it to some of the tests, as `NAME=value`. */
  readonly variables: readonly string[];
  /** The arguments that it hands on to the runner. */
  readonly extra: readonly Word[];
  /** It is a package script, which runs in its package's folder. */
  readonly climbs: boolean;
  /** The folder that it is told to work in. */
  readonly folder?: Word;
}

const SCRIPT_RUNNERS = listed('npm pnpm yarn bun composer');
const RUNS_TASKS = new Set([
  ...SCRIPT_RUNNERS,
  ...listed('make gmake just task rake mise turbo nx lerna hatch pdm poe rails deno'),
]);
const TAKES_MANY = /make$|^rake$|^turbo$/;
const VERBS = listed('run run-script task workspaces foreach');
const PICKS_PACKAGES = /^(?:--(?:workspace|filter|scope|affected|since)(?:=|$)|-F$|workspace$|affected$)/;
const MOVES = listed('-C --prefix --dir --cwd --directory');
const VALUES = [...MOVES, ...listed('--workspace --filter -F --scope -f --file --loglevel')];
const RUNS_NOTHING = listed('-n --dry-run --just-print --dry --list --summary --show -h --help --version');
const MAKES_NOTHING = listed('-t --touch -q --question --recon -v');

const TEST_NAME = /^(?:tests?|specs?)(?:$|[:_.-])|[:_-]tests?$/;
const MAIN_NAME = /^(?:tests?|spec|check|(?:ci|all|run)[:_-]tests?|test[:_-](?:all|ci|run|full|cov|coverage))$/;
const NOT_A_RUN =
  /(?:^|[:_.-])(?:watch|ui|debug|list|build|compile|clean|setup|prepare|install|seed|report|up|down|lint|db|server|serve|data|env|deploy|types|typecheck)(?:$|[:_.-])/;

/** The task that a run starts, if its name says that it runs tests. */
export function testTaskOf({ program, words }: Run): TestTask | undefined {
  if (!RUNS_TASKS.has(program)) return undefined;
  const values = program === 'npm' ? [...VALUES, '-w'] : VALUES;
  const { options, operands, beforeDashes } = parseArguments(words.slice(1), { values });
  const inWorkspace = program === 'yarn' && operands[0]?.text === 'workspace';
  const names = operands.slice(inWorkspace ? 2 : 0, beforeDashes).filter(({ text }) => !VERBS.includes(text));
  // `bun test` and `deno test` are runners, and not the scripts of that name.
  if ((program === 'bun' || program === 'deno') && operands[0]?.text === 'test') return undefined;

  const takesMany = TAKES_MANY.test(program);
  const task = (takesMany ? names : names.slice(0, 1)).find(({ text }) => namesTests(program, text));
  if (!task) return undefined;

  // npm keeps every option before `--` for itself, where the others hand on all that follows the name.
  const handsOn = !takesMany && program !== 'npm';
  const at = words.indexOf(task);
  const own = handsOn ? parseArguments(words.slice(1, at), { values }).options : options;
  const afterName = operands.slice(takesMany ? (beforeDashes ?? operands.length) : operands.indexOf(task) + 1);
  return {
    name: task.text,
    isMain: MAIN_NAME.test(task.text) || (program === 'npm' && isNpmAlias(task.text)),
    variables: names.map(({ text }) => text).filter((text) => takesMany && picksTests(text)),
    extra: handsOn ? words.slice(at + 1) : afterName,
    climbs: SCRIPT_RUNNERS.includes(program),
    folder: own.findLast(({ name }) => MOVES.includes(name))?.value,
  };
}

/** Whether a run only shows or checks its tasks, or hands them to a shell of the caller's choice. It succeeds anyway. */
export function runsNothing({ program, words }: Run): boolean {
  if (!RUNS_TASKS.has(program)) return false;
  const isMake = program.endsWith('make');
  const optionsFirst = !TAKES_MANY.test(program) && program !== 'npm';
  const given = words.slice(1).filter(({ text }) => !VERBS.includes(text));
  const { options, operands } = parseArguments(given, { values: VALUES, optionsFirst });
  const idle = [
    ...RUNS_NOTHING,
    ...(isMake ? MAKES_NOTHING : []),
    ...(program === 'npm' ? ['-v', '--script-shell'] : []),
  ];
  return (
    options.some(({ name }) => idle.includes(name)) || (isMake && operands.some(({ text }) => /^SHELL=/.test(text)))
  );
}

/** Whether a run holds what it starts to some packages of a workspace. */
export function picksPackages({ program, words }: Run): boolean {
  if (!RUNS_TASKS.has(program)) return false;
  return words.some(({ text }) => PICKS_PACKAGES.test(text) || (text === '-w' && program === 'npm'));
}

function namesTests(program: string, name: string): boolean {
  if (name === 'check') return program.endsWith('make');
  return (
    (program === 'npm' && isNpmAlias(name)) || (TEST_NAME.test(name) && !NOT_A_RUN.test(name) && !name.includes('='))
  );
}

function isNpmAlias(name: string): boolean {
  return name === 't' || name === 'tst';
}

/** `make test TEST=x`, `make test ARGS='-k x'` */
function picksTests(operand: string): boolean {
  const [name = '', value] = operand.split('=');
  return (
    Boolean(value) && (PICKING_VARIABLE.test(name) || /TEST|ARGS|OPTS|FILE|PKG|PACKAGE|RUN|NAME|^[KT]$/.test(name))
  );
}
