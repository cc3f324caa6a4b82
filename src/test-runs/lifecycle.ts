import { relative } from 'node:path';
import * as z from 'zod';
import type { Site } from '../core/locations.ts';
import { isWithin } from '../core/paths.ts';
import { causeOf } from '../core/problem.ts';
import type { World } from '../core/world.ts';
import type { Effect } from '../effects/effect.ts';
import { contentOf } from '../git/content.ts';
import { findCheckout } from '../git/layout.ts';
import { openRepository } from '../git/run.ts';
import type { Policy } from '../policy/policy.ts';
import { editsSource } from './edits.ts';
import { evidenceOf, evidenceSchema } from './evidence.ts';
import { afterFailure, afterPass, type Coverage } from './failures.ts';
import { steadyContent } from './receipts.ts';
import { type Suite, suitesIn } from './recognise.ts';
import type { Result } from './result.ts';
import { selectionSchema } from './scope.ts';
import { contentSchema, failuresOf, keepLastRun, lastRunIn, type Place, settleReceipt } from './store.ts';

const checkoutSchema = z.object({
  root: z.string(),
  full: z.boolean(),
  selections: z.array(selectionSchema).default([]),
  /** What was on disk when a full run began. */
  content: contentSchema.optional(),
  /** Why this run can leave no receipt. */
  obstacle: z.string().optional(),
});

/** The tests of one call, as plain data that can wait on disk for the call to end. */
export const testRunSchema = z.object({
  evidence: evidenceSchema,
  full: z.boolean(),
  checkouts: z.array(checkoutSchema),
});

type TestRun = z.infer<typeof testRunSchema>;
type TestedCheckout = z.infer<typeof checkoutSchema>;

/** The tests among a call's effects, if it has any. */
export function testRunIn(effects: readonly Effect[], policy: Policy, world: World): TestRun | undefined {
  const suites = suitesIn(effects, policy, world);
  if (suites.length === 0) return undefined;
  // `git stash && npm test && git stash pop` looks the same before and after, and tests something else.
  const edits = effects.map((effect) => editsSource(effect, suites));
  const isBetweenEdits = ({ run }: Suite) => {
    const at = effects.indexOf(run);
    return edits.slice(0, at).includes(true) && edits.slice(at).includes(true);
  };
  const checkouts = [...new Set(suites.flatMap(({ root }) => root ?? []))].map((root) => {
    const own = suites.filter((suite) => suite.root === root);
    const selections = own.flatMap((suite) => suite.selections);
    const whole = own.filter(({ full }) => full);
    if (whole.length === 0) return { root, selections, full: false, obstacle: whyNotFull(own) };
    const obstacle = whole.every(isBetweenEdits)
      ? 'the same command edits files before and after the tests'
      : undefined;
    return { root, selections, full: true, obstacle };
  });
  return { evidence: evidenceOf(suites, effects), full: suites.some(({ full }) => full), checkouts };
}

function whyNotFull(suites: readonly Suite[]): string {
  const program = suites.find(({ lookalike }) => lookalike)?.lookalike;
  return program ? `${program} is not an installed runner, and not among tests.commands` : 'only some of the tests ran';
}

/** Notes what is on disk, just before the run starts. */
export async function begin(run: TestRun, { env }: Site): Promise<TestRun> {
  const withContent = async (checkout: TestedCheckout): Promise<TestedCheckout> => {
    if (checkout.obstacle) return checkout;
    try {
      const repository = await openRepository(checkout.root, env);
      return { ...checkout, content: repository && (await contentOf(repository)) };
    } catch (error) {
      return { ...checkout, obstacle: causeOf(error) };
    }
  };
  return { ...run, checkouts: await Promise.all(run.checkouts.map(withContent)) };
}

/** Whether a result differs from the last one there, or ends the failures that stood. A first pass is no change. */
export function isChange(run: TestRun, { status }: Result, site: Site): boolean {
  const changes = (place: Place) => {
    const last = lastRunIn(place, site.locations);
    if (status !== (last?.status ?? 'passed')) return true;
    const failures = failuresOf(last);
    return status === 'passed' && failures.length > 0 && afterPass(failures, coverageIn(place, run)).length === 0;
  };
  return status !== 'unknown' && placesOf(run, site).some(changes);
}

/**
 * Keeps the result as the last one, and leaves a receipt if the run earned one. Otherwise it gives the reason.
 * `edited` are the files that agents changed while it ran. A checkout's root stands for files that are not known.
 */
export async function finish(
  run: TestRun,
  result: Result,
  { site, policy, edited = [] }: { site: Site; policy: Policy; edited?: readonly string[] },
): Promise<{ obstacle?: string }> {
  if (result.status === 'unknown') return { obstacle: 'nothing shows that the tests passed' };
  const { status } = result;
  for (const place of placesOf(run, site)) keepResult(place, run, result, site);

  const settle = async ({ root, content, obstacle }: TestedCheckout): Promise<string | undefined> => {
    const place = findCheckout(root);
    if (status === 'failed') {
      if (place && content) settleReceipt(place, site.locations, content, false);
      return 'the tests failed';
    }
    const repository = content && (await openRepository(root, site.env));
    if (!repository) return obstacle ?? 'the start of the run was not seen';
    if (edited.includes(root)) return 'files changed during the run';
    const paths = edited.filter((file) => isWithin(file, root)).map((file) => relative(root, file));
    const steady = await steadyContent(repository, content, paths, policy.tests.ignore);
    if (steady) settleReceipt(repository, site.locations, steady, true);
    return steady ? undefined : 'files changed during the run';
  };
  const obstacles = await Promise.all(run.checkouts.map(settle));
  return obstacles.includes(undefined) ? {} : { obstacle: obstacles[0] ?? 'this is not a git repository' };
}

function keepResult(place: Place, run: TestRun, result: Result, { locations }: Site): void {
  const { status, passed, failed } = result;
  const coverage = coverageIn(place, run);
  const last = lastRunIn(place, locations);
  const before = last?.root === place.root ? failuresOf(last) : [];
  const failures = status === 'passed' ? afterPass(before, coverage) : afterFailure(before, coverage, result);
  keepLastRun(place, locations, { status, passed, failed, failures, full: coverage.full, at: Date.now() });
}

function coverageIn(place: Place, { checkouts, full }: TestRun): Coverage {
  return checkouts.find(({ root }) => root === place.root) ?? { full, selections: [] };
}

function placesOf({ checkouts }: TestRun, { project }: Site): Place[] {
  if (checkouts.length === 0) return [{ root: project, commonDir: project }];
  return checkouts.flatMap(({ root }) => findCheckout(root) ?? []);
}
