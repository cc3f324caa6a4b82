import { HEADS, type Refs } from '../../core/git-questions.ts';
import { fitsWildcard } from '../../core/wildcard.ts';
import { HOLE } from '../../shell/word.ts';
import { type Arguments, hasOption, valuesOf } from '../programs/arguments.ts';
import { refNamed } from './foresee.ts';
import { USUAL_DEFAULTS } from './protection.ts';
import { isOn, settingOf } from './settings.ts';

/** One ref of the remote that a push sets or deletes. */
export interface Update {
  /** A ref's full name where it is one, else the revision as written. A deletion has none. */
  readonly source?: string;
  /** The full name on the remote. It holds a hole if it cannot be worked out. */
  readonly target: string;
  readonly forced: boolean;
}

export interface PushPlan {
  readonly remote: string;
  readonly mirrors: boolean;
  readonly updates: readonly Update[];
}

const TAGS = 'refs/tags/';

/** What `git push` would do. The remote-tracking refs stand in for the remote, which is never asked. */
export function planPush(args: Arguments, refs: Refs): PushPlan {
  const has = (...names: string[]) => hasOption(args, ...names);
  const [named, ...given] = args.operands.map(({ text }) => text);
  const remote = named ?? valuesOf(args, '--repo').at(-1)?.text ?? defaultRemote(refs);
  const mirrors = has('--mirror') || isOn(refs.settings, `remote.${remote}.mirror`);
  const context = { refs, remote, prunes: mirrors || has('--prune') };

  const refspecs = [
    ...joinTags(given).map((spec) => (has('-d', '--delete') ? `:${spec}` : mapped(spec, context))),
    ...(has('--tags') ? [`${TAGS}*`] : []),
    ...(has('--all', '--branches') ? [`${HEADS}*`] : []),
    ...(mirrors ? ['+refs/*'] : []),
  ];
  // An unquoted variable in the remote's place may hold refspecs too.
  if (args.operands[0]?.splits || (remote.includes(HOLE) && refspecs.length === 0)) refspecs.push(HOLE);
  if (refspecs.length === 0) refspecs.push(...(refs.settings[`remote.${remote}.push`] ?? [defaultRefspec(context)]));

  const excluded = refspecs.filter((spec) => spec.startsWith('^')).map((spec) => spec.slice(1));
  const updates = refspecs
    .flatMap((spec) => (spec.startsWith('^') || spec === '' ? [] : expand(spec, context)))
    .filter(({ target }) => !excluded.some((pattern) => fitsWildcard(pattern, target)))
    .map((update) => (has('-f', '--force') ? { ...update, forced: true } : update));
  return { remote, mirrors, updates };
}

interface Context {
  readonly refs: Refs;
  readonly remote: string;
  readonly prunes: boolean;
}

function branchSetting({ branch, settings }: Refs, key: string, of = branch): string | undefined {
  return of && settingOf(settings, `branch.${of.slice(HEADS.length)}.${key}`);
}

function defaultRemote(refs: Refs): string {
  const remotes = Object.keys(refs.settings).flatMap((key) => /^remote\.(.+)\.url$/.exec(key)?.[1] ?? []);
  return (
    branchSetting(refs, 'pushremote') ??
    settingOf(refs.settings, 'remote.pushdefault') ??
    branchSetting(refs, 'remote') ??
    (remotes.length === 1 ? remotes[0] : undefined) ??
    'origin'
  );
}

function followsUpstream({ settings }: Refs): boolean {
  return /^(upstream|tracking)$/.test(settingOf(settings, 'push.default') ?? '');
}

/** `simple` either does what `current` does or refuses. */
function defaultRefspec({ refs }: Context): string {
  const mode = settingOf(refs.settings, 'push.default');
  if (mode === 'nothing') return '';
  if (mode === 'matching') return ':';
  if (!refs.branch || mode?.includes(HOLE)) return HOLE;
  return `${refs.branch}:${(followsUpstream(refs) && branchSetting(refs, 'merge')) || refs.branch}`;
}

/** `tag v1` is one refspec. */
function joinTags(words: readonly string[]): string[] {
  return words.flatMap((word, at) =>
    word === 'tag' && at + 1 < words.length ? [] : words[at - 1] === 'tag' ? TAGS + word : word,
  );
}

/** A ref that is named alone goes where the remote's refspecs or the branch's upstream send it. */
function mapped(spec: string, { refs, remote }: Context): string {
  const source = /^[+^]|:|^(HEAD|@)$/.test(spec) ? undefined : refNamed(refs, spec);
  if (!source) return spec;
  for (const configured of refs.settings[`remote.${remote}.push`] ?? []) {
    const [, force, from = '', to] = /^(\+?)([^:]*):(.+)/.exec(configured) ?? [];
    if (to && fitsWildcard(from, source)) return `${force}${source}:${carryOver(source, from, to)}`;
  }
  const upstream = source.startsWith(HEADS) && followsUpstream(refs) && branchSetting(refs, 'merge', source);
  return upstream ? `${source}:${upstream}` : spec;
}

/** The name that `to` gives a ref that fits `from`. */
function carryOver(ref: string, from: string, to: string): string {
  const [start = '', end = ''] = from.split('*');
  return to.replace('*', () => ref.slice(start.length, ref.length - end.length));
}

function expand(spec: string, context: Context): Update[] {
  const { refs } = context;
  const forced = spec.startsWith('+');
  const body = spec.slice(forced ? 1 : 0);
  const colon = body.lastIndexOf(':');
  const [from, to] = colon < 0 ? [body, ''] : [body.slice(0, colon), body.slice(colon + 1)];

  if (body === ':') {
    return remoteBranches(context).flatMap((ref): Update[] => {
      if (ref in refs.ids) return [{ source: ref, target: ref, forced }];
      return context.prunes ? [{ target: ref, forced }] : [];
    });
  }
  if (from === '') return [{ target: targetNamed(to, undefined, context), forced }];
  if (from.includes('*')) return expandPattern(from, to || from, context).map((update) => ({ ...update, forced }));

  const source = from === 'HEAD' || from === '@' ? (refs.branch ?? 'HEAD') : (refNamed(refs, from) ?? from);
  if (to) return [{ source, target: targetNamed(to, source, context), forced }];
  const isName = source !== 'HEAD' && !/[~^]|@\{/.test(source);
  return [{ source, target: isName ? targetNamed(source, undefined, context) : HOLE, forced }];
}

function expandPattern(from: string, to: string, context: Context): Omit<Update, 'forced'>[] {
  const sources = Object.keys(context.refs.ids).filter((ref) => fitsWildcard(from, ref) && !/^HEAD$|\^\{\}$/.test(ref));
  const updates = sources.map((source) => ({ source, target: carryOver(source, from, to) }));
  if (!context.prunes) return updates;
  const targets = new Set(updates.map(({ target }) => target));
  const pruned = remoteBranches(context).filter((ref) => fitsWildcard(to, ref) && !targets.has(ref));
  // The remote may have more than was last fetched.
  return [...updates, ...[...pruned, to.replace('*', HOLE)].map((target) => ({ target }))];
}

function remoteBranches({ refs, remote }: Context): string[] {
  const start = `refs/remotes/${remote}/`;
  const names = Object.keys(refs.ids).flatMap((ref) => (ref.startsWith(start) ? [ref.slice(start.length)] : []));
  return names.filter((name) => name !== 'HEAD').map((name) => HEADS + name);
}

/** A short name is the remote's branch if it has one, and otherwise of the same kind as the source. */
function targetNamed(name: string, source: string | undefined, { refs, remote }: Context): string {
  if (name.startsWith('refs/')) return name;
  const isBranch = (branch: string) =>
    `refs/remotes/${remote}/${branch}` in refs.ids || USUAL_DEFAULTS.includes(branch);
  if (name.startsWith('heads/') && isBranch(name.slice('heads/'.length))) return `refs/${name}`;
  if (name.startsWith('tags/') && `refs/${name}` in refs.ids) return `refs/${name}`;
  if (isBranch(name)) return HEADS + name;
  // A version that is not found yet is most likely a tag that an earlier step makes.
  const isTag = source ? source.startsWith(TAGS) : TAGS + name in refs.ids || /^v?\d+\.\d+/.test(name);
  return (isTag ? TAGS : HEADS) + name;
}
