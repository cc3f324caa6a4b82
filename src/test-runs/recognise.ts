import { resolve } from 'node:path';
import type { World } from '../core/world.ts';
import type { Effect, Run } from '../effects/effect.ts';
import { findCheckout } from '../git/layout.ts';
import { matchRun } from '../policy/command-pattern.ts';
import { runsBehind } from '../policy/match.ts';
import type { Policy } from '../policy/policy.ts';
import { isWholeProject } from './projects.ts';
import { ANY_RUNNER, type Runner } from './runners.ts';
import { PICKING_VARIABLE, runnerOf, type Scope, scopeOfExtra } from './scope.ts';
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
  /** The root of the checkout that it runs in. */
  readonly root?: string;
}

interface Candidate {
  readonly run: Run;
  readonly scope: Scope;
  readonly runner?: Runner;
  readonly task?: TestTask;
  /** It is one of the policy's `tests.commands`. */
  readonly declared?: boolean;
}

/** Whether a run is a test runner at work, or a script or target that is named as tests. */
export function isTestRun(run: Run): boolean {
  return (candidateOf(run)?.scope ?? 'none') !== 'none' && !runsNothing(run);
}

/** The test runs among a call's effects, in order. */
export function suitesIn(effects: readonly Effect[], { tests }: Policy, world: World): Suite[] {
  const candidates = new Map<Run, Candidate>();
  for (const run of effects) {
    if (run.kind !== 'run') continue;
    const declared = tests.commands.some((each) => each.kind === 'command' && matchRun(each.command, run) === 'yes');
    const candidate: Candidate | undefined = declared ? { run, scope: 'all', declared } : candidateOf(run);
    if (candidate && !runsBehind(run).some(runsNothing)) candidates.set(run, candidate);
  }

  const around = ({ run }: Candidate) => runsBehind(run).flatMap((each) => candidates.get(each) ?? []);
  const outer = new Set([...candidates.values()].flatMap((candidate) => around(candidate).slice(1)));
  const innermost = new Map<Candidate, Candidate[]>();
  for (const candidate of candidates.values()) {
    const outermost = around(candidate).at(-1);
    if (!outermost || outer.has(candidate) || candidate.scope === 'none') continue;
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
  const scope = scopeOfExtra(ANY_RUNNER, task.extra);
  return { run, task, scope: scope === 'all' && !task.isMain ? 'some' : scope };
}

function suiteOf(outermost: Candidate, inner: readonly Candidate[], world: World): Suite | undefined {
  const { run, task, runner, declared } = outermost;
  // The main script decides what "all" means, so only what is added to it can narrow it.
  const scopes = inner.map((each) => (task?.isMain ? scopeOfExtra(each.runner ?? ANY_RUNNER, task.extra) : each.scope));
  if (outermost.scope === 'none' || scopes.every((scope) => scope === 'none')) return undefined;

  const local = runsBehind(run).find(({ remote }) => !remote);
  const folder = local?.cwd && resolve(local.cwd, task?.folder?.text ?? '.');
  const root = folder && findCheckout(folder, world)?.root;
  const climbs = Boolean(task?.climbs ?? runner?.climbs);
  const isWhole = () =>
    scopes.includes('all') &&
    !isNarrowed(outermost) &&
    Boolean(folder && (!root || isWholeProject(world.realPath(folder), root, climbs, world)));
  return {
    run,
    root,
    deciders: declared ? [run] : inner.map((each) => each.run),
    isSeenInto: !declared && inner.every((each) => each.runner),
    full: declared || (!run.remote && isWhole()),
  };
}

function isNarrowed({ run, task }: Candidate): boolean {
  const picks = ([name, { text }]: [string, { text: string }]) =>
    PICKING_VARIABLE.test(name) && !/^(?:1|true)?$/.test(text);
  return Boolean(task?.narrowed) || runsBehind(run).some(picksPackages) || Object.entries(run.env).some(picks);
}
