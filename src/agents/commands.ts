import type { Call } from '../core/call.ts';
import type { Effect, Run } from '../effects/effect.ts';
import { parseArguments } from '../effects/programs/arguments.ts';
import { formsOf } from '../policy/forms.ts';
import { covers, runsBehind } from '../policy/match.ts';
import type { Pattern } from '../policy/pattern.ts';
import { lineOf, spell, type Word } from '../shell/word.ts';
import { isInstalled } from '../test-runs/installed.ts';

/** Variables that choose which program runs, or hand it code or options. */
const REDIRECTING =
  /^(?:PATH|HOME|ENV|(?:BASH|LD|DYLD|GIT|XDG|npm_config)_\w+)$|(?:OPTIONS|OPTS?|FLAGS|SHELL|PAGER|EDITOR|COMMAND|WRAPPER|RUNNER)$/i;

/** Options that say where or how loudly a program works, and not what it does. Those with `=` take a value. */
const NEUTRAL_OPTIONS = new Map(
  Object.entries({
    npm: '-C= --prefix= -w= --workspace= --workspaces --loglevel= -s --silent -q --quiet --if-present --no-color',
    pnpm: '-C= --dir= -F= --filter= -r --recursive -w --workspace-root --parallel --reporter= -s --silent --if-present',
    yarn: '--cwd= -s --silent',
    bun: '--cwd= -F= --filter= --silent',
    npx: '-w= --workspace= --no --no-install -y --yes -q --quiet',
    make: '-C= --directory= -j --jobs -k --keep-going -s --silent --no-print-directory',
    git: '-C= -P --no-pager --no-optional-locks',
    go: '-C=',
    cargo: '-C= --color= --locked --frozen --offline -q --quiet -v --verbose',
    mvn: '-B --batch-mode -o --offline -q --quiet',
    uv: '--directory= --project= --package= --extra= --group= --all-extras --dev --frozen --locked --no-sync -q --quiet',
    poetry: '-C= --directory= -q --quiet',
    conda: '-n= --name= --no-capture-output',
  }).map(([program, options]) => [program, options.split(' ')]),
);

/** What stands before a program to start it from the project's own packages. */
const LAUNCHER =
  /^(?:python[\d.]* -m|(?:uv|poetry|pipenv|pdm|hatch|rye|pixi|conda) run|(?:bundle|npm|pnpm|yarn) exec|npx|bunx|pnpm|yarn)(?: --)?$/;
const CHOOSES_TOOLCHAIN = /^(?:deactivate|(?:conda|mamba|micromamba|pyenv) (?:de)?activate.*|(?:nvm|fnm|sdk) use.*)$/;
const TOOLCHAIN_FILE =
  /\/(?:bin\/activate|(?:nvm|conda|asdf|sdkman-init)\.sh|\.cargo\/env|\.(?:bashrc|zshrc|\w*profile))$/;

/**
 * Tells which of a call's effects an agent's list of tools permits. A limit approves nothing, so it is less exacting
 * than an allow rule: `source .venv/bin/activate && SEED=1 python -m pytest` is `pytest*`.
 */
export function permittedBy(
  patterns: readonly Pattern[],
  call: Call,
  effects: readonly Effect[],
): (effect: Effect) => boolean {
  const plain = new Map(effects.flatMap((run) => (run.kind === 'run' ? [[run, plainRunsOf(run)] as const] : [])));
  const isListed = (effect: Effect) => {
    const standIns = runsBehind(effect).flatMap((run) =>
      (plain.get(run) ?? []).map((by) => (run === effect ? by : { ...effect, by })),
    );
    return [effect, ...standIns].some((each) => patterns.some((pattern) => covers(pattern, call, each)));
  };
  const listed = new Set(effects.filter(isListed));
  const runs = [...listed].filter((effect) => effect.kind === 'run');
  const launchers = runs.filter(isStartedPlainly).flatMap(runsBehind);
  const preparations = runs.length > 0 ? effects.flatMap(preparationIn) : [];
  const permitted = new Set([...listed, ...launchers, ...preparations]);
  return (effect) => permitted.has(effect);
}

/** A run as if it had been typed by itself, in each spelling that means the same. */
function plainRunsOf(run: Run): Run[] {
  if (!isStartedPlainly(run)) return [];
  const dropsNothing = (words: readonly Word[]) =>
    run.words.every((word) => !/^--?\w/.test(word.text) || words.includes(word) || isNeutral(run.program, word.text));
  const forms = formsOf(run)
    .map(({ words }) => words)
    .filter(dropsNothing);
  return [...forms, pastNeutralOptions(run.program, run.words.slice(1))]
    .flatMap(withSynonyms)
    .map((words) => words.map((word) => ({ text: spell([word]) })))
    .map((words) => ({ ...run, words, env: {}, typed: true, by: undefined }));
}

/** Whether a run is the installed program of its name, on this machine, with only wrappers and launchers before it. */
function isStartedPlainly(run: Run): boolean {
  const { by, words, env, remote, scripts } = run;
  if (remote || scripts.length > 0 || !isInstalled(words[0]?.text ?? '')) return false;
  if (Object.keys(env).some((name) => REDIRECTING.test(name))) return false;
  return !by || ((by.traits.has('read-only') || launches(by, run)) && isStartedPlainly(by));
}

function launches({ program, words }: Run, started: Run): boolean {
  const at = words.length - started.words.length;
  const [, verb, ...rest] = pastNeutralOptions(program, words.slice(1, at));
  const lead = verb ? pastNeutralOptions(program, rest).toSpliced(1, 0, verb) : [{ text: program }];
  return words[at]?.text === started.words[0]?.text && LAUNCHER.test(lineOf(lead));
}

function isNeutral(program: string, option: string): boolean {
  const [name = ''] = option.split('=', 1);
  return NEUTRAL_OPTIONS.get(program)?.some((each) => each === name || each === `${name}=`) ?? false;
}

/** The command line without the neutral options that it starts with: `make -C api -j 4 test` is `make test`. */
function pastNeutralOptions(program: string, args: readonly Word[]): Word[] {
  const values = NEUTRAL_OPTIONS.get(program)?.flatMap((each) => (each.endsWith('=') ? each.slice(0, -1) : []));
  const isSetting = ({ text }: Word, at: number) =>
    program === 'cargo' ? at === 0 && text.startsWith('+') : /^\d+$/.test(text) && args[at - 1]?.text === '-j';
  const given = values ? args.filter((word, at) => !isSetting(word, at)) : args;
  const { options, operands } = parseArguments(given, { values, attached: ['-j'], optionsFirst: true });
  return [{ text: program }, ...(options.every(({ name }) => isNeutral(program, name)) ? operands : args)];
}

/** `npm run test:unit` counts as `npm test:unit`, and `python3` as `python`. */
function withSynonyms(words: readonly Word[]): (readonly Word[])[] {
  if (/^(?:npm|pnpm|yarn) run test/.test(lineOf(words.slice(0, 3)))) return [words, words.toSpliced(1, 1)];
  if (!/^python[\d.]*$/.test(words[0]?.text ?? '')) return [words];
  return [words, ...['python', 'python3'].map((text) => words.with(0, { text }))];
}

/** The effects of choosing a toolchain or loading variables. The commands in a project's own file are judged apart. */
function preparationIn(effect: Effect): Effect[] {
  if (effect.kind === 'run') return CHOOSES_TOOLCHAIN.test(lineOf(effect.words)) ? [effect] : [];
  const { by, traits } = effect;
  if (effect.kind !== 'read' || !traits.has('used') || (by?.program !== 'source' && by?.program !== '.')) return [];
  return traits.has('project') || (TOOLCHAIN_FILE.test(effect.path) && !traits.has('temp')) ? [by, effect] : [];
}
