import * as z from 'zod';
import type { Effect, Run } from '../effects/effect.ts';
import { runsBehind } from '../policy/match.ts';
import { spell } from '../shell/word.ts';
import type { Suite } from './recognise.ts';
import { listed } from './runners.ts';
import { FILTERS, viewOf, viewSchema } from './view.ts';

/** What a call's exit code and output can prove about its tests, going by how the command is put together. */
export const evidenceSchema = viewSchema.extend({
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
  /** The command that starts the runner prints an error last if the runner fails. */
  endsWithError: z.boolean(),
});

export type Evidence = z.infer<typeof evidenceSchema>;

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
    successProves: deciders.every((run) => run.exit !== 'lost' && !swallowsFailure(run, runs)) && !runs.some(trapsExit),
    failureProves: suites.some(({ run }) => run.exit !== 'lost') && mayFail.every(({ exit }) => exit === 'lost'),
    alone: mayFail.every(({ program }) => FILTERS.includes(program)),
    endsWithError: suites.every(({ run }) => ENDS_WITH_ERROR.includes(run.program)),
    ...viewOf([...outermost], beside, effects),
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

function trapsExit({ program, words }: Run): boolean {
  return program === 'trap' && /\bexit 0\b/.test(spell(words));
}

function isWork({ program }: Run): boolean {
  return !STEADY.includes(program) && !FILTERS.includes(program);
}
