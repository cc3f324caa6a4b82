import { relative, resolve } from 'node:path';
import type { Selection } from '../core/test-questions.ts';
import type { World } from '../core/world.ts';
import type { Effect, Run } from '../effects/effect.ts';
import { findCheckout } from '../git/layout.ts';
import { matchRun } from '../policy/command-pattern.ts';
import { runsBehind } from '../policy/match.ts';
import type { Policy } from '../policy/policy.ts';
import { spell } from '../shell/word.ts';
import { isInstalled } from './installed.ts';
import { isWholeProject } from './projects.ts';
import { ANY_RUNNER, type Runner } from './runners.ts';
import { PICKING_VARIABLE, type Picks, picksOfExtra, runnerOf } from './scope.ts';
import { picksPackages, runsNothing, type TestTask, testTaskOf } from './tasks.ts';

/** One test run in a call. */
export interface Suite {
  /** The outermost command that stands for tests, such as `npm test`. */
  readonly run: Run;
  /** The innermost ones, whose exit codes tell how the tests ended. */
  readonly deciders: readonly Run[];
  /** Whether each of those is a known runner, and not a script that cannot be seen into. */
  readonly isSeenInto: boolean;
  /** It runs all of a project's tests, on this machine. */
  readonly full: boolean;
  /** What each of the deciders is asked for. */
  readonly selections: readonly Selection[];
  /** A program that has a runner's name, and is not where runners are installed. */
  readonly lookalike?: string;
  /** The root of the checkout that it runs in. */
  readonly root?: string;
}

interface Candidate {
  readonly run: Run;
  /** There are none if it runs no tests. */
  readonly picks?: Picks;
  readonly runner?: Runner;
  readonly script?: string;
  readonly task?: TestTask;
  /** It is one of the policy's `tests.commands`. */
  readonly declared?: boolean;
}

/** Whether a run is a test runner at work, or a script or target that is named as tests. */
export function isTestRun(run: Run): boolean {
  return candidateOf(run)?.picks !== undefined && !runsNothing(run);
}

/** The test runs among a call's effects, in order. */
export function suitesIn(effects: readonly Effect[], { tests }: Policy, world: World): Suite[] {
  const candidates = new Map<Run, Candidate>();
  for (const run of effects) {
    if (run.kind !== 'run') continue;
    const declared = tests.commands.some((each) => each.kind === 'command' && matchRun(each.command, run) === 'yes');
    const candidate: Candidate | undefined = declared
      ? { run, picks: { operands: [], options: [] }, declared }
      : candidateOf(run);
    if (candidate && !runsBehind(run).some(runsNothing)) candidates.set(run, candidate);
  }

  const around = ({ run }: Candidate) => runsBehind(run).flatMap((each) => candidates.get(each) ?? []);
  const outer = new Set([...candidates.values()].flatMap((candidate) => around(candidate).slice(1)));
  const innermost = new Map<Candidate, Candidate[]>();
  for (const candidate of candidates.values()) {
    const outermost = around(candidate).at(-1);
    if (!outermost || outer.has(candidate) || !candidate.picks) continue;
    const found = innermost.get(outermost);
    if (found) found.push(candidate);
    else innermost.set(outermost, [candidate]);
  }
  return [...innermost].flatMap(([outermost, inner]) => suiteOf(outermost, inner, world) ?? []);
}

function candidateOf(run: Run): Candidate | undefined {
  const found = runnerOf(run);
  if (found) return { run, ...found };
  const task = testTaskOf(run);
  if (!task) return undefined;
  const picks = picksOfExtra(ANY_RUNNER, task.extra);
  return { run, task, picks: picks && !task.isMain ? { ...picks, options: [task.name, ...picks.options] } : picks };
}

function suiteOf(outermost: Candidate, inner: readonly Candidate[], world: World): Suite | undefined {
  const { run, task, runner, declared } = outermost;
  const local = runsBehind(run).find(({ remote }) => !remote);
  const folder = local?.cwd && resolve(local.cwd, task?.folder?.text ?? '.');
  const lookalike = declared ? undefined : lookalikeIn(outermost, inner, world);
  const selections = inner.flatMap((each) => {
    // The main script decides what "all" means, so only what is added to it can narrow it.
    const picks = task?.isMain ? picksOfExtra(each.runner ?? ANY_RUNNER, task.extra) : each.picks;
    const own = (each !== outermost && !each.run.remote && each.run.cwd) || folder || '/';
    // A runner that was followed into its package is told apart by its folder.
    const packages = runsBehind(run).filter((by) => picksPackages(by) && by.cwd === own);
    const limits = [...variablesOf(outermost), ...packages.map(({ words }) => spell(words)), lookalike ?? []].flat();
    return picks ? selectionIn(own, picks, limits) : [];
  });
  if (!outermost.picks || selections.length === 0) return undefined;

  const root = folder && findCheckout(folder, world)?.root;
  const climbs = Boolean(task?.climbs ?? runner?.climbs);
  const isWhole = () =>
    selections.some(({ operands, options }) => operands.length + options.length === 0) &&
    !runsBehind(run).some(picksPackages) &&
    Boolean(folder && (!root || isWholeProject(world.realPath(folder), root, climbs, world)));
  return {
    run,
    root,
    selections,
    lookalike,
    deciders: declared ? [run] : inner.map((each) => each.run),
    isSeenInto: !declared && inner.every((each) => each.runner),
    full: declared || (!run.remote && isWhole()),
  };
}

function selectionIn(folder: string, { operands, options }: Picks, limits: readonly string[]): Selection {
  const fromFolder = (operand: string) => (operand.startsWith('/') ? relative(folder, operand) || '.' : operand);
  return { folder, operands: operands.map(fromFolder), options: [...options, ...limits] };
}

/** The variables that hold a run to some of the tests. */
function variablesOf({ run, task }: Candidate): string[] {
  const picking = Object.entries(run.env).filter(
    ([name, { text }]) => PICKING_VARIABLE.test(name) && !/^(?:1|true)?$/.test(text),
  );
  return [...(task?.variables ?? []), ...picking.map(([name, value]) => `${name}=${spell([value])}`)];
}

/** The project's tasks may start what they like, and a script that goes on to the real runner may have any name. */
function lookalikeIn(outermost: Candidate, inner: readonly Candidate[], world: World): string | undefined {
  const wraps = inner.every(({ run }) => run.scripts.length > outermost.run.scripts.length);
  const judged = outermost.task ? [outermost] : wraps ? inner : [outermost, ...inner];
  return judged
    .flatMap(({ run, script }) => {
      const { words, env, cwd = '/' } = run;
      const name = words[0]?.text ?? '';
      const onPath = (name.includes('/') ? [] : (env.PATH?.text.split(':') ?? []))
        .map((folder) => resolve(cwd, folder, name))
        .find((file) => world.kind(file) === 'file');
      // An interpreter looks for its script in the working folder, and not on the path.
      return [onPath ?? name, ...(script ? [script.includes('/') ? script : `./${script}`] : [])];
    })
    .find((program) => !isInstalled(program));
}
