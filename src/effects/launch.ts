import { fileUnder } from '../core/lists.ts';
import type { Invocation, Ran } from '../shell/context.ts';
import { spend } from '../shell/limits.ts';
import { isOn, successesSince } from '../shell/state.ts';
import { derive, EMPTY, HOLE, isKnown, spell, type Word } from '../shell/word.ts';
import { builtinReaders } from './builtins.ts';
import { isShell } from './code.ts';
import type { Run } from './effect.ts';
import { steersPrograms } from './environment.ts';
import { type Frame, linked, record } from './frame.ts';
import { gitReaders } from './git/readers.ts';
import { interpreterReaders } from './interpreters/readers.ts';
import { localReaders } from './local/readers.ts';
import { describeOutput, markDecoding } from './outputs.ts';
import { hasOption, parseArguments } from './programs/arguments.ts';
import { programNamed, readFromTable } from './programs/table.ts';
import { type Running, stepFor } from './running.ts';
import { readProgramFile, searchPath } from './scripts/files.ts';
import { scriptReaders } from './scripts/readers.ts';
import { finishService } from './services/finish.ts';
import { serviceReaders } from './services/readers.ts';
import { readUnnamedProgram } from './unnamed.ts';
import { readHelperVariables } from './wrappers/embedded.ts';
import { wrapperReaders } from './wrappers/readers.ts';
import { inputsOf, rememberWritesOf } from './written.ts';

const READERS = new Map<string, ((step: Running) => void)[]>();
for (const area of [
  builtinReaders,
  wrapperReaders,
  scriptReaders,
  localReaders,
  gitReaders,
  serviceReaders,
  interpreterReaders,
]) {
  for (const [name, reader] of Object.entries(area)) fileUnder(READERS, name, reader);
}

const SYSTEM_PROGRAM = /^\/(usr\/(local\/)?|opt\/homebrew\/)?s?bin\/[^/]+$/;
/** Enough words to fill a link of the chain. */
const SPELLED_WORDS = 60;

/** Records a run and all that it does. */
export function launch(invocation: Invocation, frame: Frame): Ran {
  const { words, env, cwd, stdin, captured, state } = invocation;
  const first = words[0] ?? EMPTY;
  spend(frame.analysis.budget, words.length / 20);
  const program = programName(first);
  const run: Run = record(frame, {
    kind: 'run',
    chain: linked(frame.chain, spell(words.slice(0, SPELLED_WORDS))),
    by: frame.by,
    scripts: frame.scripts,
    remote: frame.remote,
    traits: new Set<string>(),
    program,
    words,
    args: parseArguments(words.slice(1), programNamed(program)),
    spellings: [],
    env,
    cwd,
    stdin,
    captured,
    typed: frame.typed,
    exit: 'lost',
    needs: (earlier) => successesSince(state.succeeded).includes(earlier),
  });
  const step = stepFor(run, invocation, frame, launch);
  if (steersPrograms(env) || (first.text !== program && !SYSTEM_PROGRAM.test(first.text))) step.mark('unsafe');
  if (isOn(state, 'xtrace')) step.mark('traced');
  if (stdin?.file?.startsWith('/dev/tcp/')) step.mark('downloads');
  if (first.glob)
    step.unknown(
      'The program is given by a pattern.',
      /^\/.*[*?[][^/]*$/.test(first.text.slice(0, 200)) ? ['disguised'] : [],
    );
  if (!isKnown({ text: program })) readUnnamedProgram(step, first, isListed);
  if (first.text.includes('/') && !SYSTEM_PROGRAM.test(first.text)) readProgramFile(step, first);
  else if (env.PATH && first.text === program && !Object.hasOwn(builtinReaders, program)) searchPath(step, program);

  for (const reader of readersOf(program) ?? []) reader(step);
  if (run.traits.has('unsafe') && !Object.hasOwn(builtinReaders, program)) readHelperVariables(step);
  readFromTable(step);
  markDecoding(step);
  finishService(step, isListed(program));
  rememberWritesOf(run, step.files, frame);
  return { succeeded: step.succeeded, inline: step.inline, isReliable: isReliable(run), output: () => outputOf(step) };
}

/** After `mkdir -p x && cd x`, the next line is taken to run in x. In a script that would leave branches unread. */
function isReliable({ program, args, scripts }: Run): boolean {
  return scripts.length === 0 && (/^(mkdir|mktemp)$/.test(program) || (program === 'rm' && hasOption(args, '-f')));
}

function outputOf(step: Running): NonNullable<Running['output']> {
  if (!step.output) describeOutput(step);
  const own = { text: '', from: [step.run] };
  if (!step.output) return [derive(HOLE, [...inputsOf(step.run, step.files, step.frame), own])];
  return step.output.map((output) => (output.from?.includes(step.run) ? output : derive(output.text, [own, output])));
}

/** Only languages are installed under versioned names such as `python3.12`. `test1` is not `test`. */
function readersOf(program: string) {
  const base = READERS.has(program) ? undefined : /^([a-z]+)-?\d[\d.]*$/.exec(program)?.[1];
  const isLanguage = base !== undefined && (Object.hasOwn(interpreterReaders, base) || isShell(base));
  return READERS.get(isLanguage ? base : program);
}

function isListed(program: string): boolean {
  return programNamed(program) !== undefined || readersOf(program) !== undefined;
}

/** macOS finds `RM` as `rm`, WSL runs `git.exe`, and zsh looks up `=rm`. */
function programName({ text }: Word): string {
  const name = text.includes('/') ? text.slice(text.lastIndexOf('/') + 1) : text;
  if (isListed(name)) return name;
  const plain = name.toLowerCase().replace(/^=|\.exe$/g, '');
  return isListed(plain) ? plain : name;
}
