import type { Input, Word } from '../../shell/word.ts';
import type { Effect, Network, Run } from '../effect.ts';
import { hasOption, valuesOf } from '../programs/arguments.ts';
import { programNamed } from '../programs/table.ts';
import type { Scene } from '../scene.ts';
import { type Flow, follow, ownVariables } from './carriers.ts';
import { showsPlainSettings } from './plain-settings.ts';
import { isSecretVariable } from './secrets.ts';

const SIGNS_IN = /^(-H|-u|-a|--(header|user|auth|oauth2-bearer|password|token|api-key|proxy-user|cookie))$/;
const HEADER = /^[\w-]+: ?(?![/=\d])/;
const PRINTS_WORDS = new Set(['echo', 'printf', 'print', 'yes']);
const PRINTS_NOTHING = new Set('declare eval export local read readonly source . test [ [[ typeset'.split(' '));
const LOOPBACK = /^(localhost|127(\.\d+){3}|::1|0\.0\.0\.0)$/;

/**
 * Marks what becomes of each secret, on the effect that brings it up: `exposed` if it is shown or copied, `leaks` if it
 * is sent away, and `may-leak` if that may be its purpose or it may not be there. A secret that is only used gets none.
 */
export function markLeaks(effects: readonly Effect[], scene: Scene): void {
  for (const effect of effects) if (isShownByTrace(effect, scene)) effect.traits.add('exposed');
  const sources = new Set(effects.filter(isSource));
  if (sources.size === 0) return;
  const runs = effects.filter((effect) => effect.kind === 'run');
  const repeats = (run: Run) => PRINTS_WORDS.has(run.program) || printsSecret(run);
  const flow = follow(effects, sources, { takes: payloadOf, repeats, keeps: keepsQuiet });

  for (const effect of effects) {
    if (effect.kind === 'network' && effect.sends && !LOOPBACK.test(effect.host)) markSent(effect, flow);
  }
  for (const source of sources) if (source.kind === 'run' && printsSecret(source)) source.traits.add('unsafe');
  for (const source of exposedBy(effects, runs, sources, flow)) {
    const isCertain =
      source.kind === 'run'
        ? showsSecret(source, effects, scene)
        : source.kind === 'read' && source.traits.has('secret') && !showsPlainSettings(source, effects, scene);
    if (isCertain) source.traits.add('exposed');
  }
}

/** Under `set -x` each command is shown with its values, wherever its output goes. A script may well run without them. */
function isShownByTrace(effect: Effect, { env }: Scene): boolean {
  const run = effect.kind === 'run' ? effect : effect.by;
  if (!run?.traits.has('traced')) return false;
  if (effect !== run) return effect.kind === 'read' && effect.traits.has('secret') && /^(source|\.)$/.test(run.program);
  const isThere = (name: string) => run.scripts.length === 0 || Boolean(env[name]);
  return run.words.flatMap(ownVariables).some((name) => isSecretVariable(name) && isThere(name));
}

function isSource(effect: Effect): boolean {
  const { traits } = effect;
  if (effect.kind === 'run') return printsSecret(effect) || namesSecret(effect);
  const isRead = effect.kind === 'read' && !traits.has('names-only') && !traits.has('used');
  return isRead && (traits.has('secret') || traits.has('may-reach-secret'));
}

function printsSecret(run: Run): boolean {
  const { traits, program, stdin } = run;
  if (traits.has('help') || traits.has('dry-run')) return false;
  if (traits.has('prints-credentials') || traits.has('prints-environment')) return true;
  if (program === 'printenv') return run.args.operands.some(({ text }) => isSecretVariable(text));
  if (PRINTS_WORDS.has(program)) return run.words.some(holdsSecretVariable);
  return traits.has('read-only') && !keepsQuiet(run) && stdin !== undefined && holdsSecretVariable(stdin);
}

function namesSecret(run: Run): boolean {
  if (run.stdin && holdsSecretVariable(run.stdin)) return true;
  return run.words.some(({ variables }) => variables) && payloadOf(run).some(holdsSecretVariable);
}

function holdsSecretVariable(text: Word | Input): boolean {
  return ownVariables(text).some(isSecretVariable);
}

/** A run's words, but for those with which a client signs in. */
function payloadOf({ args, words, program }: Run): readonly Word[] {
  if (PRINTS_WORDS.has(program)) return words;
  const values = args.options.flatMap(({ name, value }) => (value && !SIGNS_IN.test(name) ? [value] : []));
  return [...values, ...args.operands.filter(({ text }) => !HEADER.test(text))];
}

function keepsQuiet({ traits, program, args }: Run): boolean {
  if (traits.has('hides-content') || PRINTS_NOTHING.has(program)) return true;
  return hasOption(args, '--password-stdin', '--with-token');
}

function markSent(network: Network, flow: Flow): void {
  const sent = network.content ? flow.within(network.content) : network.by ? flow.held(network.by) : [];
  for (const source of sent) {
    const { traits } = source;
    const isCertain = traits.has('secret') || traits.has('prints-environment') || traits.has('prints-credentials');
    traits.add(isCertain ? 'leaks' : 'may-leak');
  }
}

/** The sources whose content ends on the screen, in another file, or with a program that is not known. */
function exposedBy(
  effects: readonly Effect[],
  runs: readonly Run[],
  sources: ReadonlySet<Effect>,
  flow: Flow,
): Set<Effect> {
  // A wrapper leaves it to what it starts, unless it reads a redirected file itself, as xargs does.
  const parents = new Set(runs.filter(({ by, stdin }) => !by?.stdin?.file || stdin).map(({ by }) => by));
  const inputs = new Set(runs.map(({ stdin }) => stdin?.file));
  const fed = effects.flatMap((effect) =>
    effect.kind === 'run' ? [effect.stdin ?? {}, ...effect.words] : 'content' in effect ? [effect.content ?? {}] : [],
  );
  const consumed = new Set(fed.flatMap((each) => ('from' in each && each.from) || []));
  const isConsumed = (run: Run): boolean => run.captured || consumed.has(run) || (!!run.by && isConsumed(run.by));
  const exposed = new Set<Effect>();

  for (const run of runs) {
    if ((keepsQuiet(run) && !printsSecret(run)) || isConsumed(run)) continue;
    for (const source of flow.held(run)) {
      const isOwn = source.by === run && source.kind === 'read' && !inputs.has(source.path);
      if (!isOwn && parents.has(run) && !run.traits.has('prints-credentials')) continue;
      const prints = PRINTS_WORDS.has(run.program) || (run.traits.has('read-only') && run.stdin !== undefined);
      if (source.kind === 'run') {
        if (source === run ? printsSecret(run) : prints) exposed.add(source);
      } else if (isOwn || prints || run.stdin || getsWholeFile(run, source)) exposed.add(source);
    }
  }
  effects.forEach((effect, at) => {
    if (effect.kind === 'write') {
      const copied = effect.content ? flow.within(effect.content) : effect.by ? flow.held(effect.by) : [];
      for (const source of copied) if (source.kind === 'read') exposed.add(source);
      // Under its new name it is as well guarded as it was.
      const moved = effects[at - 1];
      if (moved && effect.traits.has('move') && effect.traits.has('secret')) moved.traits.add('renamed');
    } else if (effect.kind === 'read' && sources.has(effect) && !effect.by && !inputs.has(effect.path))
      exposed.add(effect);
  });
  return exposed;
}

/** One value cut out of a file is being used. All of it, given to a program that is not known, may go anywhere. */
function getsWholeFile({ program, words }: Run, read: Effect): boolean {
  const isDirect = ({ from }: Word) => from?.length === 1 && from[0] === read.by;
  return !programNamed(program) && words.some(isDirect);
}

/** The whole environment shows a secret if there is one in it that no search filters out, or if one is searched for. */
function showsSecret(source: Run, effects: readonly Effect[], { env, world }: Scene): boolean {
  if (!source.traits.has('prints-environment')) return true;
  const named = /^(declare|typeset|export)$/.test(source.program) ? source.args.operands : [];
  if (named.length > 0) return named.some(({ text }) => isSecretVariable(text));
  const loaded = effects.flatMap((each) =>
    each.kind === 'read' && each.traits.has('secret') ? (world.text(each.real)?.match(/\b\w+(?==)/g) ?? []) : [],
  );
  const secrets = [...Object.keys(env), ...loaded].filter(isSecretVariable);
  const search = effects
    .filter((effect) => effect.kind === 'run')
    .find(({ program, stdin }) => /grep$|^rg$/.test(program) && stdin?.from?.includes(source));
  if (!search || hasOption(search.args, '-v')) return secrets.length > 0 || isInService(source);
  const patterns = [...search.args.operands, ...valuesOf(search.args, '-e')];
  return patterns
    .flatMap(({ text }) => text.toUpperCase().match(/\w+/g) ?? [''])
    .some((term) => isSecretVariable(term) || term === 'KEY' || secrets.some((name) => name.includes(term)));
}

/** The environment of another machine cannot be looked at, and holds a service's passwords. A bare container's does not. */
function isInService({ remote, by }: Run): boolean {
  const isBare = by?.args.operands[0]?.text === 'run' && !by.words.some(({ text }) => text.startsWith('--env-file'));
  return remote !== undefined && !isBare;
}
