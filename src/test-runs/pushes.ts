import { join, relative } from 'node:path';
import { roughly } from '../core/duration.ts';
import { someOf } from '../core/lists.ts';
import { isWithin } from '../core/paths.ts';
import type { World } from '../core/world.ts';
import type { Effect, Push } from '../effects/effect.ts';
import type { Policy } from '../policy/policy.ts';
import { editsSource, leftUncommitted, movesBranch } from './edits.ts';
import { swallowsFailure } from './evidence.ts';
import { usualTestCommand } from './projects.ts';
import { ignoring } from './receipts.ts';
import { type Suite, suitesIn } from './recognise.ts';

/** A push, and what is around it. */
interface Case {
  readonly push: Push;
  /** The parts of the call that come before it. */
  readonly earlier: readonly Effect[];
  readonly suites: readonly Suite[];
  readonly policy: Policy;
  readonly world: World;
}

/** Adds to each push what is known of its tests, and the requirements that it does not meet. */
export function weighPushes(effects: readonly Effect[], policy: Policy, world: World): void {
  for (const [at, push] of effects.entries()) {
    if (push.kind !== 'push' || push.traits.has('dry-run')) continue;
    if (push.traits.has('deleting') && push.tips.length === 0 && !push.pending) continue;
    const earlier = effects.slice(0, at);
    const it = { push, earlier, suites: suitesIn(earlier, policy, world), policy, world };
    const sentences = [push.detail, ...weighTests(it), weighTree(it)];
    push.detail = sentences.filter(Boolean).join(' ') || undefined;
  }
}

function weighTests(it: Case): (string | undefined)[] {
  const { push, policy, world } = it;
  const gates = it.suites.filter((suite) => isGate(suite, it));
  if (gates.some(({ full }) => full)) return ['Tests: they run first, and must pass.'];

  const last = push.checkout === undefined ? undefined : world.ask('lastTestRun', push.checkout);
  if (last?.failed && !isMadeGood(gates, it)) push.traits.add('tests-failed');
  const history =
    last && `Tests: ${last.summary}${last.full || last.failed ? '' : ' in a partial run'}, ${roughly(last.ageMs)} ago.`;
  const sentences = [history === null ? 'Tests: no run recorded.' : history];

  const isRequired = policy.push.require.includes('tests');
  const mayMislead = last?.full && !last.failed && !push.pending;
  const untested = isRequired || mayMislead ? untestedIn(it) : [];
  if (untested?.length) sentences.push(`Not tested as pushed: ${someOf(untested)}.`);
  if (isRequired && untested?.length !== 0) {
    push.traits.add('untested');
    sentences.push(`Run ${testCommand(it)} first.`);
  }
  return sentences;
}

/** Whether the tests that must pass before the push include all that have failed. */
function isMadeGood(gates: readonly Suite[], { push, world }: Case): boolean {
  const selections = gates.flatMap((suite) => suite.selections);
  return gates.length > 0 && world.ask('failsDespite', push.checkout ?? '', selections) === false;
}

/** The push happens only if these tests pass, and nothing is edited in between. */
function isGate(suite: Suite, { push, earlier, suites }: Case): boolean {
  const between = earlier.slice(earlier.indexOf(suite.run));
  return (
    suite.root === push.checkout &&
    suite.deciders.every((run) => push.by?.needs(run) && !swallowsFailure(run, earlier)) &&
    !between.some((effect) => editsSource(effect, suites))
  );
}

/** The pushed files that no receipt covers, or nothing if that cannot be told. */
function untestedIn(it: Case): readonly string[] | undefined {
  const { checkout, tips, pending } = it.push;
  if (checkout === undefined) return undefined;
  if (pending) return tips.length > 1 ? undefined : untestedOnDisk(checkout, it);
  const answers = tips.map((tip) => it.world.ask('untestedFiles', checkout, tip, it.policy.tests.ignore));
  return answers.length > 0 && answers.every(Boolean)
    ? [...new Set(answers.flatMap((files) => files ?? []))]
    : undefined;
}

/** What a call is about to commit is what is on disk, unless it edits first or leaves some of it out. */
function untestedOnDisk(checkout: string, { earlier, suites, policy, world }: Case): string[] | undefined {
  if (earlier.some((effect) => editsSource(effect, suites) || movesBranch(effect))) return undefined;
  const files = world.ask('untestedFiles', checkout, null, policy.tests.ignore);
  const state = world.ask('checkout', checkout);
  if (!files || !state) return undefined;
  const { changed, untracked } = leftUncommitted(state, earlier);
  const isIgnored = ignoring(policy.tests.ignore);
  const taken = files.filter((file) => !untracked.some((path) => isWithin(join(checkout, file), path)));
  const leftOut = changed.map((path) => relative(checkout, path)).filter((file) => !isIgnored(file));
  return [...new Set([...taken, ...leftOut])];
}

function weighTree({ push, earlier, policy, world }: Case): string | undefined {
  if (!policy.push.require.includes('clean-tree')) return undefined;
  const state = push.checkout === undefined ? undefined : world.ask('checkout', push.checkout);
  const left = state && Object.values(leftUncommitted(state, earlier)).flat();
  if (left?.length === 0) return undefined;
  push.traits.add('unclean');
  if (!state || !left) return 'The state of the working tree is not known.';
  return `Not committed: ${someOf(left.map((path) => relative(state.root, path)))}.`;
}

function testCommand({ push, policy, world }: Case): string {
  const declared = policy.tests.commands.find((each) => each.kind === 'command')?.command.line.replace(/ ?\*$/, '');
  const command = declared ?? (push.checkout && usualTestCommand(push.checkout, world));
  return command ? `\`${command}\`` : "the project's whole test suite";
}
