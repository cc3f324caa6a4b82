import { isLiteral, type Word } from '../../shell/word.ts';
import { OTHER_SHELLS } from '../code.ts';
import type { Running } from '../running.ts';
import { runShellFile } from '../scripts/files.ts';

interface ShellArguments {
  /** The letters of the options that are turned on. */
  readonly letters: string;
  /** The options that are given by name, with the values that they take. */
  readonly named: readonly string[];
  readonly operands: readonly Word[];
}

/** Syntax that another shell reads as something else: to dash, `[[ a > b ]]` writes a file. */
const BASH_ONLY = /\$['"[]|&>|\[\[|(?<!\$)\(\(/;
/** Builtins and braces that dash lacks, and an assignment before `:`, which it keeps. */
const DASH_DIFFERS =
  /\b(declare|typeset|pushd|popd|let|mapfile|readarray|builtin|read -\w*[adn]|printf -v|echo -[eE])\b|\{[^\s{},.]*[,.]|\s:(\s|;|$)/;
const PLAIN_LETTERS = /^[celuxvn]*$/;
const PLAIN_NAMES = /^(pipefail|errexit|nounset|xtrace|--login|--norc|--noprofile|--posix)$/;

/** `sh -c code`, `sh file`, and `sh` with code for its input. */
export function readShell(step: Running): void {
  const { run } = step;
  const { letters, named, operands } = parseShellArguments(run.words.slice(1));
  const [first, ...rest] = operands;
  const lenient = OTHER_SHELLS.includes(run.program);
  const isPlain = !lenient && PLAIN_LETTERS.test(letters) && named.every((name) => PLAIN_NAMES.test(name));
  if (named.includes('--version') || named.includes('--help')) {
    if (run.words.length === 2) step.mark('read-only', 'help');
    if (!first) return;
  }
  if (
    letters.includes('n') &&
    !letters.includes('i') &&
    !lenient &&
    !run.words.some(({ text }) => text.startsWith('+'))
  ) {
    if (first && !letters.includes('c')) step.file('read', first);
    if (isPlain) step.mark('read-only');
    return;
  }

  const options = [
    ...named,
    ...(letters.includes('e') ? ['errexit'] : []),
    ...(letters.includes('u') ? ['nounset'] : []),
    ...(letters.includes('x') ? ['xtrace'] : []),
  ];
  if (options.includes('xtrace') && /[$`]/.test(first?.text ?? '')) step.mark('may-expose');
  const how = { options, lenient: lenient || run.program === 'zsh', transparent: true };
  const startUp = [
    run.env.BASH_ENV,
    ...run.words.filter((_, at) => /^--(rcfile|init-file)$/.test(run.words[at - 1]?.text ?? '')),
  ];
  for (const file of startUp) if (file) runShellFile(step, file, { lenient });
  // A trace shows each line, so a file of secrets that is run as a script is printed.
  if (first && /[xv]/.test(letters) && !/[cs]/.test(letters)) step.file('read', first);
  const inline = named.find((name) => name.startsWith('--command='))?.slice('--command='.length);
  if (inline !== undefined) step.shell({ text: inline }, how);
  else if (letters.includes('c') && first) {
    const readsAsBash = run.program === 'bash' || !(BASH_ONLY.test(first.text) || DASH_DIFFERS.test(first.text));
    if (isPlain && isLiteral(first) && readsAsBash) step.mark('read-only');
    step.shell(first, { ...how, args: rest });
  } else if (first && !letters.includes('s')) runShellFile(step, first, { ...how, args: operands });
  else if (run.stdin) step.shell(run.stdin, { ...how, args: [{ text: run.program }, ...operands], stdin: null });
}

/** Unlike getopt, a shell also takes `+x`, and the value of `-o` is always the next word. */
function parseShellArguments(words: readonly Word[]): ShellArguments {
  const named: string[] = [];
  let letters = '';
  let at = 0;
  for (let text = words[0]?.text; text && /^[-+]/.test(text); text = words[at]?.text) {
    at++;
    if (text === '--' || text === '-') break;
    if (/^--?command$/i.test(text)) letters += 'c';
    else if (text.startsWith('--') || /^-[A-Z][a-z]+[A-Z]/.test(text)) {
      named.push(text);
      if (/^--(rcfile|init-file)$/.test(text)) at++;
    } else {
      letters += text.replace(/[-+o]/g, '');
      for (const _ of text.matchAll(/[oO]/g)) named.push(words[at++]?.text ?? '');
    }
  }
  return { letters, named, operands: words.slice(at) };
}
