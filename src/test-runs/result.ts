import * as z from 'zod';
import type { Outcome } from '../core/event.ts';
import type { Evidence } from './evidence.ts';
import { OUTPUT_LIMIT, type Reading, type Report, readOutput, sum } from './output.ts';

/** How the tests of one call ended. */
export const resultSchema = z.object({
  status: z.enum(['passed', 'failed', 'unknown']),
  passed: z.number().optional(),
  failed: z.number().optional(),
  skipped: z.number().optional(),
  failing: z.array(z.string()).optional(),
  ms: z.number().optional(),
});

export interface Result extends z.infer<typeof resultSchema> {
  /** Every failing test and file. It is left out unless the output names them all. */
  readonly culprits?: { readonly names: readonly string[]; readonly files: readonly string[] };
}

/** How a call with tests in it ended. `cut` says that the end of the output may be missing. */
export type Ending = Pick<Outcome, 'status' | 'exitCode' | 'output' | 'durationMs'> & { readonly cut?: boolean };

const NAMES_SHOWN = 5;
const MOST_CULPRITS = 100;

/** `timeout`, a command that could not be started, and the signals with which people and clients end one. */
const NOT_THE_RUNNERS = [124, 126, 127, 129, 130, 137, 141, 143];

/** `failed` on any evidence, `passed` only on the runner's own exit code or summary, and otherwise `unknown`. */
export function resultOf(evidence: Evidence, ending: Ending): Result {
  const reading = readOutput(ending.output, evidence.runners === 1 && evidence.seenInto);
  const total = (kind: 'passed' | 'failed' | 'skipped' | 'ms') => sum(reading.reports.map((report) => report[kind]));
  const status = statusOf(evidence, ending, reading);
  const hasCounts = total('passed') !== undefined;
  return {
    status,
    passed: total('passed'),
    failed: total('failed') ?? (hasCounts && status === 'passed' ? 0 : undefined),
    skipped: total('skipped'),
    failing: status === 'failed' && reading.failing.length > 0 ? reading.failing.slice(0, NAMES_SHOWN) : undefined,
    culprits: status === 'failed' ? culpritsIn(reading, total('failed')) : undefined,
    ms: Math.round(total('ms') || (ending.durationMs ?? 0)) || undefined,
  };
}

/** A result in a few words: `2 failed, 41 passed`. It never reads better than the status. */
export function describeResult({ status, passed, failed, skipped }: Result): string {
  const counts = Object.entries({ failed, passed, skipped })
    .flatMap(([word, count]) => (count ? `${count} ${word}` : []))
    .join(', ');
  if (status === 'passed' ? passed : failed) return counts;
  const verdict = status === 'unknown' ? 'result unknown' : status;
  return counts ? `${verdict}, though ${counts}` : verdict;
}

function statusOf(evidence: Evidence, ending: Ending, reading: Reading): Result['status'] {
  const { reports } = reading;
  if (reading.neverStarted && reports.length === 0 && !reading.showsFailure) return 'unknown';
  if (reading.saysFailed || reports.some(({ failed }) => failed)) return 'failed';

  const view = shownPart(evidence, ending);
  const good = reports.filter(({ goodRuns }) => goodRuns > 0);
  const pass = (view === 'all' || view === 'mixed') && ranNothing(reading) ? 'unknown' : 'passed';
  const exitedWell = ending.status === 'succeeded' && !ending.exitCode && evidence.successProves;
  // A test that passed when it was tried again, or one that prints a runner's output, leaves signs of failure behind.
  const isOverruled = exitedWell && evidence.seenInto && good.length > 0;
  if (reading.showsFailure && !isOverruled) return 'failed';
  if (exitedWell) return pass;

  if (wasStopped(ending)) return 'unknown';
  if (ending.exitCode && evidence.failureProves) return 'failed';
  if (reading.showsTrouble) return evidence.alone ? 'failed' : 'unknown';
  const proven = good.filter((report) => isConclusive(report, view, evidence)).map(({ goodRuns }) => goodRuns);
  return (sum(proven) ?? 0) >= evidence.runners ? pass : 'unknown';
}

function culpritsIn({ failing: names, failingFiles: files }: Reading, failed = 0): Result['culprits'] {
  const count = names.length + files.length;
  return count > 0 && count <= MOST_CULPRITS && names.length >= failed ? { names, files } : undefined;
}

function wasStopped({ status, exitCode }: Ending): boolean {
  return (
    status === 'interrupted' || (exitCode === undefined ? status === 'failed' : NOT_THE_RUNNERS.includes(exitCode))
  );
}

function shownPart({ view, lines }: Evidence, { output, cut }: Ending): Evidence['view'] {
  if (cut && view !== 'mixed') return 'some';
  if (view === 'all' && output.length > OUTPUT_LIMIT) return 'end';
  // The client trims blank lines at the edges, so a short `tail` only counts as whole with some to spare.
  return lines && output.split('\n').length + 3 < lines ? 'all' : view;
}

function isConclusive({ format, hasCompanion }: Report, view: Evidence['view'], evidence: Evidence): boolean {
  if (view === 'end') return hasCompanion || evidence.endsWithError;
  if (view === 'some') return hasCompanion && !format.needsEnd && evidence.seenInto;
  return view === 'all';
}

function ranNothing({ reports, showsNoTests }: Reading): boolean {
  if (reports.some(({ passed }) => passed)) return false;
  // Go says of each package whether it has tests, and counts none.
  if (reports.some(({ format, goodRuns }) => format.each && goodRuns > 0)) return false;
  return showsNoTests || reports.some(({ passed, skipped }) => passed === 0 || skipped);
}
