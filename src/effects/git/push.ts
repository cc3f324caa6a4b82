import { HEADS, type Outgoing, type Refs } from '../../core/git-questions.ts';
import { someOf } from '../../core/lists.ts';
import { HOLE, spell } from '../../shell/word.ts';
import { type Arguments, hasOption } from '../programs/arguments.ts';
import type { Scene } from '../scene.ts';
import type { Step } from '../step.ts';
import type { GitCall } from './call.ts';
import { earlierCalls } from './earlier.ts';
import { type Foreseen, foresee, refNamed } from './foresee.ts';
import { defaultsOf, protects } from './protection.ts';
import { type PushPlan, planPush, type Update } from './push-plan.ts';
import { comingAdditions, describeSecrets, mergedRevisions } from './push-secrets.ts';
import { isOn } from './settings.ts';

/** A revision that is more than a ref's name: `HEAD~2`, an id, `FETCH_HEAD`, or what `git describe` prints. */
const EXPRESSION = /[~^@:]|HEAD$|(^|-g)[0-9a-fA-F]{4,64}$/;
const MOST_EXPRESSIONS = 16;

/** With no repository to look at, only what the command itself names is known. */
const UNSEEN: Refs = { branch: HEADS + HOLE, ids: {}, defaults: {}, settings: {} };

/** Reports a push: one effect for each place that it may go, which is nearly always one. */
export function readPush(step: Step, call: GitCall, args: Arguments): void {
  const checkout = call.layout?.root;
  if (hasOption(args, '-n', '--dry-run')) {
    step.push(['dry-run'], { checkout, tips: [], pending: false });
    return;
  }
  const refs = (checkout && step.scene.world.ask('refs', checkout)) || undefined;
  const seen = new Set<string>();
  for (const state of foresee(step, call, refs ?? UNSEEN)) {
    const plan = planPush(args, state);
    const key = JSON.stringify(plan);
    if (!seen.has(key)) report(step, { call, args, state, plan, root: refs && checkout });
    seen.add(key);
  }
}

interface Prospect {
  readonly call: GitCall;
  readonly args: Arguments;
  readonly state: Foreseen;
  readonly plan: PushPlan;
  /** The checkout, if git could be asked about it. */
  readonly root?: string;
}

function report(step: Step, prospect: Prospect): void {
  const { call, state, plan, root } = prospect;
  const { world } = step.scene;
  const unnamed = new Set<string>();
  const idOf = (revision: string) => {
    const ref = refNamed(state, revision);
    const known = ref && (state.ids[`${ref}^{}`] || state.ids[ref]);
    if (known || !root || !EXPRESSION.test(revision) || unnamed.add(revision).size > MOST_EXPRESSIONS)
      return known || [];
    return world.ask('revision', root, revision) ?? [];
  };
  const sources = plan.updates.flatMap(({ source }) => source ?? []);
  const tips = [...new Set(sources.flatMap(idOf))];
  const pending = sources.some(
    (source) => state.moved.has(source) || (!(source in state.ids) && earlierCalls(step, call).length > 0),
  );

  const scanned = [...tips, ...(pending ? mergedRevisions(step, call).flatMap(idOf) : [])];
  const outgoing =
    scanned.length === 0
      ? { commits: [], additions: [] }
      : root
        ? world.ask('outgoing', root, scanned, plan.remote)
        : null;
  const coming = pending ? comingAdditions(step, call) : [];
  const secrets = describeSecrets([...(outgoing?.additions ?? []), ...(coming ?? [])], step.scene);

  const traits = traitsOf(prospect, step.scene);
  if (secrets) traits.add('secret');
  else if (
    sources.length > 0 &&
    (!root || !outgoing || !coming || unnamed.size > MOST_EXPRESSIONS) &&
    !traits.has('unknown-destination')
  )
    traits.add('unscanned');
  if (followsTags(prospect, [...tips, ...(outgoing?.commits ?? [])])) traits.add('tags');

  const detail = [
    summarise(prospect, root && (tips.length > 0 || pending) ? outgoing : undefined, pending, step.scene),
    secrets,
  ]
    .filter(Boolean)
    .join(' ');
  step.push([...traits], { checkout: call.layout?.root, tips, pending, detail });
}

function traitsOf({ call, args, state, plan }: Prospect, scene: Scene): Set<string> {
  const traits = new Set<string>();
  const defaults = defaultsOf(plan.remote, state);
  const leases = hasOption(args, '--force-with-lease');
  if (plan.mirrors) traits.add('mirror');
  if (hasOption(args, '--no-verify') || skipsHooks(call)) traits.add('no-verify');
  if (hasOption(args, '--tags', '--follow-tags')) traits.add('tags');
  if (hasOption(args, '-f', '--force')) traits.add('forced');
  for (const { source, target, forced } of plan.updates) {
    const branch = target.startsWith(HEADS) ? target.slice(HEADS.length) : undefined;
    const isProtected = branch !== undefined && protects(branch, defaults, scene);
    if (isProtected) traits.add('protected');
    if (forced) traits.add('forced');
    if (!source) traits.add('deleting');
    if (target.startsWith('refs/tags/')) traits.add('tags');
    if (source && (target.includes(HOLE) || source.includes(HOLE))) traits.add('unknown-destination');
    if (isProtected || (branch !== undefined && defaults.includes(branch))) {
      if (!source) traits.add('deletes-protected');
      else if (forced || leases) traits.add('forces-protected');
    }
  }
  // Another configuration or namespace may send a push that names no target elsewhere.
  if (call.redirected && args.operands.length < 2) traits.add('unknown-destination');
  return traits;
}

function skipsHooks({ run }: GitCall): boolean {
  return run.args.options.some(({ value }) => /^core\.hookspath=/i.test(value?.text ?? ''));
}

/** With `push.followTags`, an annotated tag goes along with its commit. */
function followsTags({ args, state }: Prospect, commits: readonly string[]): boolean {
  if (!isOn(state.settings, 'push.followtags') || hasOption(args, '--no-follow-tags')) return false;
  return Object.entries(state.ids).some(([ref, id]) => ref.endsWith('^{}') && commits.includes(id));
}

/** `3 commits → origin/main (protected).` */
function summarise(
  { state, plan }: Prospect,
  outgoing: Outgoing | null | undefined,
  pending: boolean,
  scene: Scene,
): string {
  const remote = plan.remote.replace(/\/\/[^/]*@/, '//');
  const list = (updates: readonly Update[]) => {
    const names = updates.map(({ target }) => {
      const name = target.replace(/^refs\/(heads|tags)\//, '');
      const mark =
        target.startsWith(HEADS) && protects(name, defaultsOf(plan.remote, state), scene) ? ' (protected)' : '';
      return target.startsWith('refs/tags/') ? `tag ${name} on ${remote}` : `${remote}/${name}${mark}`;
    });
    return someOf(names.sort((a, b) => Number(b.endsWith(')')) - Number(a.endsWith(')'))));
  };
  const sets = plan.updates.filter(({ source }) => source);
  const deletes = plan.updates.filter(({ source }) => !source);
  const count = outgoing?.commits.length;
  const counted = count === undefined ? 'Commits' : `${count} commit${count === 1 ? '' : 's'}`;
  const what = pending ? (count ? `${counted} and what this command adds` : 'What this command adds') : counted;
  const sentences = [sets.length > 0 && `${what} → ${list(sets)}.`, deletes.length > 0 && `Deletes ${list(deletes)}.`];
  return spell([{ text: sentences.filter(Boolean).join(' ') }]);
}
