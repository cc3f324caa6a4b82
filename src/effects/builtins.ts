import { concat, isLiteral } from '../shell/word.ts';
import type { Running } from './running.ts';
import { sourceScript } from './scripts/files.ts';

/** These change nothing but the shell, and the shell's own analysis has followed that. */
const INERT = [
  ...[':', 'true', 'false', 'echo', 'printf', 'test', '[', 'cd', 'pushd', 'popd', 'dirs', 'pwd', 'read', 'mapfile'],
  ...['readarray', 'getopts', 'let', 'shift', 'unset', 'exit', 'return', 'break', 'continue', 'wait', 'jobs', 'times'],
];
const DECLARATIONS = ['export', 'declare', 'typeset', 'local', 'readonly'];

/** The shell's own commands, as far as they are runs like any other. */
export const builtinReaders: Record<string, (step: Running) => void> = {
  ...Object.fromEntries(INERT.map((name) => [name, readInert])),
  ...Object.fromEntries(DECLARATIONS.map((name) => [name, readDeclaration])),
  set: (step) => step.mark(step.run.words.length === 1 ? 'prints-environment' : 'read-only'),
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
  else step.mark('read-only');
}

function readDeclaration(step: Running): void {
  const { options, operands } = step.run.args;
  const lists = operands.length === 0 || options.some(({ name }) => name === '-p');
  step.mark(lists && !options.some(({ name }) => /^-[fF]$/.test(name)) ? 'prints-environment' : 'read-only');
}
