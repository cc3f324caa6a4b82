import type { Word } from '../../shell/word.ts';
import { byProgram } from '../by-program.ts';
import { withFileText } from '../code.ts';
import { type Arguments, type Grammar, hasOption, parseArguments, valuesOf } from '../programs/arguments.ts';
import type { Reader, Step } from '../step.ts';
import type { Language } from './language.ts';
import { javascript } from './languages/javascript.ts';
import { perl } from './languages/perl.ts';
import { php } from './languages/php.ts';
import { python } from './languages/python.ts';
import { ruby } from './languages/ruby.ts';
import { scanCode, scanFile } from './scan.ts';

/** How an interpreter is told what to run. */
interface Interpreter extends Grammar {
  readonly language: Language;
  /** Options that, given alone, print something about the interpreter. */
  readonly about: readonly string[];
  /** Options that take code. */
  readonly code: readonly string[];
  /** Options that take a file to run first. */
  readonly preload?: readonly string[];
  /** With one of these, what the operands name is not run as a script. */
  readonly runsNoScript: readonly string[];
  /** Subcommands that stand before a script. */
  readonly runs?: readonly string[];
  /** Matches a cluster of options up to one whose value can only be attached, as in `-pi.bak`. */
  readonly cluster?: RegExp;
}

const NODE: Interpreter = {
  language: javascript,
  about: ['-v', '--version', '-h', '--help'],
  code: ['-e', '--eval', '-pe'],
  preload: ['-r', '--require', '--import', '--preload'],
  runsNoScript: ['-c', '--check', '--test', '--run'],
  singleDash: true,
  values: `--loader --experimental-loader --env-file --input-type -C --conditions --title --tsconfig -P --project
    --cwd --config --watch-path --disable-warning`.split(/\s+/),
};

const PYTHON: Interpreter = {
  language: python,
  about: ['-V', '-VV', '--version', '-h', '--help'],
  code: ['-c'],
  runsNoScript: ['-m'],
  values: ['-m', '-W', '-X'],
};

const PERL: Interpreter = {
  language: perl,
  about: ['-v', '-V', '--version', '-h', '--help'],
  code: ['-e', '-E'],
  runsNoScript: ['-c'],
  values: ['-I', '-M', '-m'],
  cluster: /^-[\dalnpstTwW]*[iFCxd]/,
};

const RUBY: Interpreter = {
  language: ruby,
  about: ['-v', '--version', '-h', '--help'],
  code: ['-e'],
  runsNoScript: ['-c', '-S'],
  values: ['-I', '-r', '-C', '-E'],
  cluster: /^-[\dalnpsw]*[iFxW]/,
};

const PHP: Interpreter = {
  language: php,
  about: ['-v', '--version', '-h', '--help'],
  code: ['-r'],
  runsNoScript: ['-l', '-S', '-m', '-i'],
  values: ['-d', '-c', '-t', '-S'],
};

function argumentsOf(interpreter: Interpreter, given: readonly Word[]): Arguments {
  const { cluster, code, preload = [], values = [], runs, singleDash } = interpreter;
  const grammar = { values: [...values, ...code, ...preload], singleDash, optionsFirst: true };
  const cut = given.map((word) => ({ ...word, text: cluster?.exec(word.text)?.[0] ?? word.text }));
  const args = parseArguments(cut, grammar);
  if (!runs?.includes(args.operands[0]?.text ?? '')) return args;
  const after = parseArguments(args.operands.slice(1), grammar);
  return { options: [...args.options, ...after.options], operands: after.operands };
}

/** One-liners in Perl and Ruby go through the lines of their operands, and with `-i` they rewrite them. */
function readLineLoop(step: Step, args: Arguments, files: readonly Word[]): void {
  for (const file of files) {
    if (hasOption(args, '-i')) step.file('write', file, { traits: ['in-place'] });
    else if (hasOption(args, '-n', '-p', '-e', '-E')) step.file('read', file);
  }
}

/** Node finds a script without its extension, and Python and Node run a folder's main file. */
function scriptNamed(step: Step, language: Language, name: Word): Word {
  const endings = language === python ? ['/__main__.py'] : language === javascript ? ['.js', '/index.js'] : [];
  const files = ['', ...endings].map((ending) => ({ ...name, text: name.text + ending }));
  return files.find((file) => step.contents(file)) ?? name;
}

function read(interpreter: Interpreter, step: Step): void {
  const { language, about, runsNoScript, preload = [] } = interpreter;
  const given = step.run.words.slice(1);
  if (given.length === 1 && about.includes(given[0]?.text ?? '')) step.mark('read-only');

  const args = argumentsOf(interpreter, given);
  const mode = args.options.find(({ name }) => interpreter.code.includes(name) || runsNoScript.includes(name));
  if (mode?.name === '-m' && mode.value && language === python)
    scanFile(step, language, { text: `${mode.value.text.replaceAll('.', '/')}.py` }, args.operands);
  if (mode && runsNoScript.includes(mode.name)) return;
  for (const file of valuesOf(args, ...preload)) scanFile(step, language, file, []);

  const inline = valuesOf(args, ...interpreter.code);
  const [first, ...rest] = args.operands;
  const scriptArgs = inline.length > 0 ? args.operands : rest;
  const prints = language === javascript && hasOption(args, '-p', '--print', '-pe');
  // `node -p` prints the value of its code, which is followed where that is one expression.
  const whole = (text: string) => (prints && !/[;\n]/.test(text) ? `console.log(${text}\n)` : text);
  if (inline.length > 0) {
    const text = whole(inline.map((word) => word.text).join('\n'));
    scanCode(step, language, { text, from: inline.flatMap((word) => word.from ?? []) }, scriptArgs);
  } else if (!first || first.text === '-' || first.text === '/dev/stdin') {
    const { stdin } = step.run;
    if (stdin?.file) scanFile(step, language, { text: stdin.file }, rest);
    else if (stdin) scanCode(step, language, withFileText(step, stdin), rest);
  } else if (prints || (language === javascript && given[0]?.text === 'eval')) {
    scanCode(step, language, { ...first, text: whole(first.text) }, rest);
  } else scanFile(step, language, scriptNamed(step, language, first), rest);
  if (interpreter.cluster) readLineLoop(step, args, scriptArgs);
}

function readerOf(interpreter: Interpreter): Reader {
  return (step) => read(interpreter, step);
}

/** Interpreters are never read-only, since reading their code finds what it does and proves nothing about the rest. */
export const interpreterReaders = byProgram({
  'python pypy py ipython': readerOf(PYTHON),
  'node nodejs ts-node vite-node zx': readerOf(NODE),
  tsx: readerOf({ ...NODE, runs: ['watch'] }),
  bun: readerOf({ ...NODE, runs: ['run'] }),
  deno: readerOf({ ...NODE, about: ['-V', ...NODE.about], runs: ['run', 'eval'], preload: [], runsNoScript: [] }),
  perl: readerOf(PERL),
  'ruby jruby': readerOf(RUBY),
  php: readerOf(PHP),
});
