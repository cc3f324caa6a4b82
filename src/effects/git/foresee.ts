import { HEADS, type Refs } from '../../core/git-questions.ts';
import { HOLE } from '../../shell/word.ts';
import { hasOption, valuesOf } from '../programs/arguments.ts';
import type { Step } from '../step.ts';
import { type GitCall, knownCall, operandsOf } from './call.ts';
import { earlierCalls, earlierRuns } from './earlier.ts';
import { isOnDisk } from './pathspecs.ts';
import { givenSettings, type Setting, settingOf, storedSetting, withSettings } from './settings.ts';

/** A repository as the earlier parts of a command leave it. `branch` holds a hole if it is not known. */
export interface Foreseen extends Refs {
  /** The refs that will no longer point where `ids` says. */
  readonly moved: ReadonlySet<string>;
  /** The branch that `git checkout -` goes back to. */
  readonly previous?: string;
}

const UNKNOWN_BRANCH = `${HEADS}${HOLE}`;
const MOVES_HEAD = new Set(['commit', 'merge', 'rebase', 'cherry-pick', 'revert', 'am', 'pull', 'subtree']);
const MAX_STATES = 8;

/**
 * Each state that the repository may be in when a call's turn comes. There are several where a checkout may fail or be
 * skipped without stopping the call, as before a `;`.
 */
export function foresee(step: Step, call: GitCall, now: Refs): Foreseen[] {
  const relevant = new Set(earlierCalls(step, call));
  let states: Foreseen[] = [{ ...now, moved: new Set() }];
  for (const run of call.layout ? earlierRuns(step) : []) {
    const earlier = knownCall(run);
    if (earlier && relevant.has(earlier)) {
      const next = states.map((state) => after(step, earlier, state, earlier.layout?.root === call.layout?.root));
      const otherwise = call.run.needs(run) ? [] : states.filter(({ branch }, at) => branch !== next[at]?.branch);
      states = [...next, ...otherwise];
      if (states.length > MAX_STATES) states = next.slice(0, 1).map((state) => ({ ...state, branch: UNKNOWN_BRANCH }));
    } else if (/^(gh|glab|gt|hub)$/.test(run.program) && run.words.some(({ text }) => /^(checkout|co)$/.test(text))) {
      states = states.map((state) => ({ ...state, branch: UNKNOWN_BRANCH }));
    } else if (!earlier && run.traits.has('commits')) states = states.map((state) => moving(state, state.branch));
  }
  return states.map((state) => ({ ...state, settings: withSettings(state.settings, givenSettings(call.run)) }));
}

/** The full name of the ref that a name stands for, by git's order of preference. */
export function refNamed({ ids }: Refs, name: string): string | undefined {
  return ['', 'refs/', 'refs/tags/', HEADS, 'refs/remotes/']
    .map((start) => start + name)
    .find((ref) => Object.hasOwn(ids, ref));
}

function after(step: Step, call: GitCall, state: Foreseen, isSameCheckout: boolean): Foreseen {
  const { name } = call;
  const [first, second] = operandsOf(call);
  const stored = storedSetting(call);
  if (stored) return configured(state, [stored]);
  if (name === 'branch') return afterBranch(call, state);
  if (name === 'tag' && first && !hasOption(call.args, '-d', '--delete')) {
    const tagged = pointing(state, `refs/tags/${first}`, second ?? 'HEAD');
    return hasOption(call.args, '-a', '-m', '-s', '-F')
      ? pointing(tagged, `refs/tags/${first}^{}`, second ?? 'HEAD')
      : tagged;
  }
  if (name === 'update-ref' && first) return moving(state, first === 'HEAD' ? state.branch : first);

  const switches = name === 'checkout' || name === 'switch';
  const resets = name === 'reset' && first !== undefined && first !== 'HEAD' && second === undefined;
  if (!switches && !resets && !MOVES_HEAD.has(name) && name !== 'symbolic-ref') return state;
  if (!isSameCheckout && call.layout)
    return switches ? state : { ...state, moved: new Set([...state.moved, ...otherBranches(state)]) };
  if (!isSameCheckout || name === 'symbolic-ref') return { ...state, branch: UNKNOWN_BRANCH };
  if (switches) return afterCheckout(step, call, state);
  const onBranch = name === 'rebase' && second ? visiting(state, HEADS + second) : state;
  return moving(onBranch, onBranch.branch);
}

function otherBranches({ ids, branch }: Foreseen): string[] {
  return Object.keys(ids).filter((ref) => ref.startsWith(HEADS) && ref !== branch);
}

function afterCheckout(step: Step, call: GitCall, state: Foreseen): Foreseen {
  const { args } = call;
  const [target] = args.operands;
  const created = valuesOf(args, '-b', '-B', '-c', '-C', '--create', '--force-create', '--orphan').at(-1);
  if (created) return visiting(branching(call, state, created.text, target?.text ?? 'HEAD'), HEADS + created.text);
  if (!target || args.operands.length > (args.beforeDashes === 0 ? 0 : 1)) return state;

  const { text } = target;
  const detached = { ...pointing(state, 'HEAD', text), branch: undefined, previous: state.branch };
  if (hasOption(args, '--detach', '-d')) return detached;
  if (text === '-' || text.startsWith('@{-'))
    return visiting(state, (text === '-' && state.previous) || UNKNOWN_BRANCH);
  if (text === 'HEAD' || text === '@') return state;
  if (Object.hasOwn(state.ids, HEADS + text) || text.includes(HOLE)) return visiting(state, HEADS + text);

  const tracks = hasOption(args, '-t', '--track');
  const local = tracks ? text.slice(text.indexOf('/') + 1) : text;
  const remote = Object.keys(state.ids).find(
    (ref) => ref.replace(/^refs\/remotes\/[^/]+\//, '') === local && ref !== local,
  );
  if (remote) return visiting(branching(call, state, local, tracks ? text : remote), HEADS + local);
  if (refNamed(state, text) || /[~^]|^[0-9a-f]{7,}$/.test(text)) return detached;
  return call.name === 'checkout' && isOnDisk(call, target, step.scene.world) ? state : visiting(state, HEADS + text);
}

function afterBranch(call: GitCall, state: Foreseen): Foreseen {
  const [first, second] = operandsOf(call);
  const current = state.branch?.slice(HEADS.length) ?? HOLE;
  const upstream = valuesOf(call.args, '-u', '--set-upstream-to').at(-1);
  if (upstream)
    return tracking(state, first ?? current, refNamed(state, upstream.text) ?? `refs/remotes/${upstream.text}`);
  if (!first || hasOption(call.args, '-d', '-D', '--delete')) return state;
  if (!hasOption(call.args, '-m', '-M', '--move')) return branching(call, state, first, second ?? 'HEAD');
  const [from, to] = second ? [first, second] : [current, first];
  const kept = ['remote', 'merge', 'pushremote'].flatMap((key): Setting[] => {
    const text = settingOf(state.settings, `branch.${from}.${key}`);
    return text ? [[`branch.${to}.${key}`, { text }]] : [];
  });
  const renamed = configured(pointing(state, HEADS + to, HEADS + from), kept);
  return from === current ? { ...renamed, branch: HEADS + to } : renamed;
}

/** A branch that starts from a remote's branch tracks it. */
function branching({ args }: GitCall, state: Foreseen, name: string, start: string): Foreseen {
  const made = pointing(state, HEADS + name, start);
  return hasOption(args, '--no-track') ? made : tracking(made, name, refNamed(state, start));
}

function tracking(state: Foreseen, name: string, upstream: string | undefined): Foreseen {
  const [, remote, branch] = /^refs\/remotes\/([^/]+)\/(.+)/.exec(upstream ?? '') ?? [];
  if (!remote) return state;
  return configured(state, [
    [`branch.${name}.remote`, { text: remote }],
    [`branch.${name}.merge`, { text: HEADS + branch }],
  ]);
}

/** Where the revision is not a plain ref, HEAD's commit stands in for it, and the ref counts as moved. */
function pointing(state: Foreseen, ref: string, revision: string): Foreseen {
  const source = revision === 'HEAD' ? (state.branch ?? revision) : refNamed(state, revision);
  const id = source && state.ids[source];
  const next = { ...state, ids: { ...state.ids, [ref]: id || (state.ids.HEAD ?? '') } };
  return id && !state.moved.has(source) ? next : moving(next, ref);
}

function visiting(state: Foreseen, branch: string): Foreseen {
  return { ...state, branch, previous: state.branch };
}

function moving(state: Foreseen, ref = 'HEAD'): Foreseen {
  return { ...state, moved: new Set([...state.moved, ref]) };
}

function configured(state: Foreseen, settings: readonly Setting[]): Foreseen {
  return { ...state, settings: withSettings(state.settings, settings) };
}
