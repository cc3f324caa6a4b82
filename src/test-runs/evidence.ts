import * as z from 'zod';
import { type Effect, isFileEffect, type Run } from '../effects/effect.ts';
import { runsBehind } from '../policy/match.ts';
import { spell } from '../shell/word.ts';
import { readOutput } from './output.ts';
import type { Suite } from './recognise.ts';
import { listed } from './scope.ts';

/** What a call's exit code and output can prove about its tests, going by how the command is put together. */
export const evidenceSchema = z.object({
  /** How many runners must be seen to pass. */
  runners: z.number(),
  /** All of them are known runners. */
  seenInto: z.boolean(),
  /** Exit code 0 means that they all passed. */
  successProves: z.boolean(),
  /** Any other exit code comes from the tests. */
  failureProves: z.boolean(),
  /** Nothing else in the call is likely to print an error. */
  alone: z.boolean(),
  /** What reaches the output: all of it, its last lines, some lines, or also text that is not the runner's. */
  view: z.enum(['all', 'end', 'some', 'mixed']),
  /** For `end`, how many lines are kept. */
  lines: z.number().optional(),
  /** The command that starts the runner prints an error last if the runner fails. */
  endsWithError: z.boolean(),
});

export type Evidence = z.infer<typeof evidenceSchema>;

const TAIL_LINES = 10;
const PASSES_ON = listed('cat tee');
const FILTERS = [...PASSES_ON, ...listed('tail head grep egrep rg sed awk cut sort uniq tr wc less more')];
/** These all but never fail, so a failure beside them is not theirs. */
const STEADY = listed(
  'cd pushd popd echo printf export set unset source . true : sleep mkdir rm cat tee tail head pwd date',
);
const ENDS_WITH_ERROR = listed('pnpm bun make gmake just mise');

export function evidenceOf(suites: readonly Suite[], effects: readonly Effect[]): Evidence {
  const runs = effects.filter((effect) => effect.kind === 'run');
  const outermost = new Set(suites.map(({ run }) => run));
  const parents = new Set(runs.map(({ by }) => by));
  const isInside = (run: Run) => runsBehind(run).some((each) => outermost.has(each));
  const beside = runs.filter((run) => !parents.has(run) && !isInside(run));
  const mayFail = beside.filter(({ program }) => !STEADY.includes(program));
  const deciders = suites.flatMap((suite) => suite.deciders);
  return {
    runners: deciders.length,
    seenInto: suites.every(({ isSeenInto }) => isSeenInto),
    successProves: deciders.every((run) => run.exit !== 'lost' && !swallowsFailure(run, runs)),
    failureProves: suites.some(({ run }) => run.exit !== 'lost') && mayFail.every(({ exit }) => exit === 'lost'),
    alone: mayFail.every(({ program }) => FILTERS.includes(program)),
    endsWithError: suites.every(({ run }) => ENDS_WITH_ERROR.includes(run.program)),
    ...viewOf(beside, isInside, effects),
  };
}

/** A script such as `node check.js || true` succeeds whatever happens in it, and so does one that may be absent. */
export function swallowsFailure(script: Run, effects: readonly Effect[]): boolean {
  const work = effects.filter(
    (effect): effect is Run => effect.kind === 'run' && effect.by === script && isWork(effect),
  );
  if (work.length === 0) return script.words.some(({ text }) => text === '--if-present');
  return work.every(({ exit }) => exit === 'lost');
}

function isWork({ program }: Run): boolean {
  return !STEADY.includes(program) && !FILTERS.includes(program);
}

function viewOf(
  beside: readonly Run[],
  isInside: (run: Run) => boolean,
  effects: readonly Effect[],
): Pick<Evidence, 'view' | 'lines'> {
  const files = effects.filter(isFileEffect);
  const written = new Set(files.filter(({ kind }) => kind === 'write').map(({ path }) => path));
  const reads = files.filter(({ kind }) => kind === 'read');
  const showsOldFile = reads.some(
    ({ by, path }) => by && beside.includes(by) && FILTERS.includes(by.program) && !written.has(path),
  );
  if (showsOldFile || beside.some(quotesSummary)) return { view: 'mixed' };

  const readers = new Set(reads.filter(({ path }) => written.has(path)).map(({ by }) => by));
  const isDownstream = (run: Run) => readers.has(run) || run.stdin?.from?.some((source) => isInside(source as Run));
  const filters = beside.filter((run) => isDownstream(run) && !PASSES_ON.includes(run.program));
  const [only] = filters;
  if (!only) return { view: 'all' };
  if (filters.some(({ program }) => program !== 'tail')) return { view: 'some' };
  const lines =
    only.args.options.length === 0 ? TAIL_LINES : /^tail (?:-n ?|-|--lines[= ])(\d+)/.exec(spell(only.words))?.[1];
  return { view: 'end', lines: filters.length === 1 && lines ? Number(lines) : undefined };
}

function quotesSummary({ program, words, stdin }: Run): boolean {
  const text =
    program === 'echo' || program === 'printf' ? words.slice(1).map((word) => word.text) : [stdin?.text ?? ''];
  return text.some((each) => /\d/.test(each) && readOutput(each.replaceAll('\\n', '\n')).reports.length > 0);
}
