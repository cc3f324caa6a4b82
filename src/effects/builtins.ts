import { onlyPrints } from '../shell/printing.ts';
import { concat, isLiteral, type Word } from '../shell/word.ts';
import type { Running } from './running.ts';
import { sourceScript } from './scripts/files.ts';

/** These change nothing but the shell, and the shell's own analysis has followed that. */
const INERT = [
  ...[':', 'true', 'false', 'echo', 'printf', 'test', '[', 'cd', 'pushd', 'popd', 'dirs', 'pwd', 'read', 'mapfile'],
  ...['readarray', 'getopts', 'let', 'shift', 'unset', 'exit', 'return', 'break', 'continue', 'wait', 'jobs', 'times'],
];
const DECLARATIONS = ['export', 'declare', 'typeset', 'local', 'readonly'];

const NO_OPTIONS = /^--$/;

/** The options that the analysis follows. With any other, the shell may be left in a state that it did not foresee. */
const FOLLOWED_OPTIONS: Record<string, RegExp> = {
  cd: /^-[L-]?$/,
  pushd: NO_OPTIONS,
  popd: NO_OPTIONS,
  dirs: /^-[lpv]+$/,
  read: /^-[rs]*[adnp]?$/,
  mapfile: /^-t$/,
  readarray: /^-t$/,
  unset: /^-[fv]$/,
  ...Object.fromEntries(DECLARATIONS.map((name) => [name, /^-([aAgrx]+|[fFp]|-)$/])),
};
const FOLLOWED_SETTING = /^([-+][aeuvxE]*o?|--|allexport|errexit|errtrace|nounset|pipefail|verbose|xtrace)$/;
/** zsh evaluates their argument as arithmetic, which can assign. */
const TAKES_NUMBER = /^(shift|exit|return|break|continue)$/;

/** The shell's own commands, as far as they are runs like any other. */
export const builtinReaders: Record<string, (step: Running) => void> = {
  ...Object.fromEntries(INERT.map((name) => [name, readInert])),
  ...Object.fromEntries(DECLARATIONS.map((name) => [name, readDeclaration])),
  set({ run: { words }, mark }) {
    const end = words.findIndex(({ text }) => text === '--');
    const settings = words.slice(1, end < 0 ? undefined : end);
    if (words.length === 1) mark('prints-environment');
    else if (settings.every(({ text }) => FOLLOWED_SETTING.test(text))) mark('read-only');
    // A trace shows every value that the shell touches, in assignments too.
    if (settings.some(({ text }) => /^-\w*x|^xtrace$/.test(text))) mark('may-expose');
  },
  shopt(step) {
    // Most options change what a pattern matches or what a name runs, which the analysis does not follow.
    const { options, operands } = step.run.args;
    if (!options.some(({ name }) => name === '-s' || name === '-u') || operands.length === 0) step.mark('read-only');
  },
  eval(step) {
    const words = step.run.words.slice(step.run.words[1]?.text === '--' ? 2 : 1);
    if (words.every(isLiteral)) step.mark('read-only');
    step.include(concat(words, ' '));
  },
  source: sourceScript,
  '.': sourceScript,
  trap(step) {
    const [code, signal] = step.run.args.operands;
    if (code && signal && code.text !== '-') step.include(code);
    else step.mark('read-only');
  },
};

function readInert(step: Running): void {
  // `echo dir/*` lists a folder.
  const listed = /^(echo|printf)$/.test(step.run.program) ? step.run.words.filter(({ glob }) => glob) : [];
  for (const word of listed) step.file('read', word, { traits: ['names-only'] });
  // `jobs -x` runs its arguments.
  if (step.run.program === 'jobs' && step.run.words[1]?.text === '-x') step.start(step.run.words.slice(2));
  else if (isFollowed(step.run.program, step.run.words.slice(1))) step.mark('read-only');
}

function isFollowed(program: string, args: readonly Word[]): boolean {
  if (program === 'printf') return onlyPrints(args[0]?.text === '-v' ? args.slice(2) : args);
  if (TAKES_NUMBER.test(program))
    return args.every(({ text, digits }) => /^\d+$/.test(text) || (digits && text.length === 1));
  const followed = FOLLOWED_OPTIONS[program];
  return !followed || args.every(({ text }) => !/^[-+]/.test(text) || followed.test(text));
}

function readDeclaration(step: Running): void {
  const { options, operands } = step.run.args;
  const lists = operands.length === 0 || options.some(({ name }) => name === '-p');
  const isAboutFunctions = options.some(({ name }) => /^-[fF]$/.test(name));
  if (lists && !isAboutFunctions) step.mark('prints-environment');
  else if (isAboutFunctions && operands.some(({ text }) => text.includes('='))) return;
  else if (isFollowed(step.run.program, step.run.words.slice(1))) step.mark('read-only');
}
