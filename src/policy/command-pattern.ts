import { fitsWildcard } from '../core/wildcard.ts';
import type { Run } from '../effects/effect.ts';
import { steersPrograms } from '../effects/environment.ts';
import { type Arguments, parseArguments } from '../effects/programs/arguments.ts';
import { programNamed } from '../effects/programs/table.ts';
import { HOLE, isKnown, lineOf, type Word } from '../shell/word.ts';
import { formsOf } from './forms.ts';

/** The part of `Bash(…)` between the brackets. */
export interface CommandPattern {
  /** As written, with `:*` turned into ` *`. */
  readonly written: string;
  /** With quotes taken off, as the shell would. */
  readonly line: string;
  /** What stands before the first wildcard. */
  readonly lead: string;
  /** The whole words of the lead. */
  readonly words: readonly string[];
  /** It holds a pipe, a redirect or the like outside quotes. */
  readonly hasOperator: boolean;
  /** It starts with an assignment, as in `HUSKY=0 git commit *`. */
  readonly setsVariables: boolean;
}

/** Stands for `\*` in a pattern, and for `*` in the text that it is held against. */
const STAR = '\u0001';

const USUAL_LETTERS: Record<string, string> = { '--force': '-f', '--recursive': '-r' };

export function parseCommandPattern(text: string): CommandPattern {
  const written = text.replaceAll('\\*', STAR).replace(/:\*$/, ' *');
  const line = written.replace(/"([^"]*)"|'([^']*)'|\s+/g, (_, double, single) => double ?? single ?? ' ').trim();
  const [lead = ''] = line.split('*', 1);
  const words = lead.replaceAll(STAR, '*').split(' ');
  return {
    written,
    line,
    lead: lead.trimEnd(),
    words: lead === line ? words : words.slice(0, -1),
    hasOperator: /[|;&<>]/.test(written.replace(/"[^"]*"|'[^']*'/g, '')),
    setsVariables: /^\w+=/.test(line),
  };
}

/** A pattern that matches this command line and no other. */
export function exactly(command: string): string {
  return command.trim().replaceAll('*', '\\*');
}

/** Whether a command line fits. `x *` also fits a bare `x`. */
export function fitsLine(pattern: string, line: string): boolean {
  const text = pattern.includes(STAR) ? line.replaceAll('*', STAR) : line;
  return fitsWildcard(pattern, text) || (pattern.endsWith(' *') && pattern.slice(0, -2) === text);
}

/** Whether the text of a command, or of one pipeline in it, fits. Spaces around a pipe do not count. */
export function fitsText({ written }: CommandPattern, command: string): boolean {
  if (fitsLine(written, command.trim())) return true;
  const spaced = (text: string) => text.replace(/\|/g, ' $& ').replace(/\s+/g, ' ').trim();
  const wanted = spaced(written);
  // A here-document is data, and so is what stands in quotes.
  const [code = ''] = command.replace(/"[^"]*"|'[^']*'/g, '""').split('<<', 1);
  return code.split(/&&|\|\||[;\n]/).some((pipeline) => fitsLine(wanted, spaced(pipeline)));
}

/** Whether the run is the command, however it is spelled; `maybe` if that hangs on a word that is not known. */
export function matchRun(pattern: CommandPattern, run: Run): 'yes' | 'maybe' | 'no' {
  const forms = formsOf(run);
  if (pattern.setsVariables) {
    const variables = Object.entries(run.env);
    const prefixes = [assignments(variables), ...variables.map((each) => assignments([each]))];
    return forms.some(({ line }) => prefixes.some((prefix) => fitsLine(pattern.line, prefix + line))) ? 'yes' : 'no';
  }
  if (forms.some(({ line }) => fitsLine(pattern.line, line))) return 'yes';
  if (forms.some(({ words }) => fitsReordered(pattern, words) || fitsPastOptions(pattern, words))) return 'yes';
  const isOpen = !pattern.hasOperator && forms.some(({ words, known }) => !known && couldComplete(pattern, words));
  return isOpen ? 'maybe' : 'no';
}

/** Whether the run is the command as the rule spells it, with nothing unknown and no variable that could redirect it. */
export function fitsAsTyped(pattern: CommandPattern, run: Run): boolean {
  if (!run.words.every(isKnown) || (!pattern.setsVariables && steersPrograms(run.env))) return false;
  const line = lineOf(run.words);
  const synonym = line.replace(
    /^(npm|pnpm|yarn) (run )?test(?= |$)/,
    (_, tool, long) => `${tool} ${long ? '' : 'run '}test`,
  );
  const prefix = pattern.setsVariables ? assignments(Object.entries(run.env)) : '';
  return [line, synonym].some((each) => fitsLine(pattern.line, prefix + each));
}

/** What a run has to hold in order to match: a program, and perhaps a later word. With neither, any run can. */
export function keysOfCommand({ hasOperator, setsVariables, words: [program, second] }: CommandPattern): string[] {
  if (hasOperator || setsVariables || program === undefined) return [];
  // An option has other spellings, and `npm test` is `npm run test`.
  const isFixed = second !== undefined && !/^(-|run$|test$)/.test(second);
  return isFixed ? [program, second] : [program];
}

function assignments(variables: [string, Word][]): string {
  return variables.map(([name, { text }]) => `${name}=${text} `).join('');
}

/** `rm -rf *` also means `rm -r -f x` and `rm x --force --recursive`, for a program whose grammar is known. */
function fitsReordered({ line, lead }: CommandPattern, words: readonly Word[]): boolean {
  const program = words[0]?.text ?? '';
  const ending = line.slice(lead.length);
  if (!lead.startsWith(`${program} `) || !lead.includes(' -') || !['', '*', ' *'].includes(ending)) return false;
  const known = programNamed(program);
  if (!known) return false;
  // Options after a subcommand are the subcommand's own, and may stand anywhere.
  const grammar = { ...known, optionsFirst: known.optionsFirst && lead.startsWith(`${program} -`) };
  const written = `${lead}${ending === '*' ? '*' : ''}`.split(' ').map((text) => ({ text }));
  const [wanted, given] = [parseArguments(written.slice(1), grammar), parseArguments(words.slice(1), grammar)];
  const usual = (name: string) => USUAL_LETTERS[name] ?? (program === 'rm' && name === '-R' ? '-r' : name);
  const isGiven = ({ name, value }: Arguments['options'][number]) =>
    name === '-*' ||
    given.options.some(
      (option) =>
        (fitsWildcard(name, option.name) || usual(name.replace(/\*$/, '')) === usual(option.name)) &&
        (!value || fitsLine(value.text, option.value?.text ?? '')),
    );
  return (
    wanted.options.some(({ name }) => name !== '-*') &&
    wanted.options.every(isGiven) &&
    wanted.operands.every(({ text }, at) => fitsLine(text, given.operands[at]?.text ?? HOLE)) &&
    (ending !== '' || wanted.operands.length === given.operands.length)
  );
}

/** `kubectl delete *` also means `kubectl -n web delete pod api`. */
function fitsPastOptions({ line, lead }: CommandPattern, words: readonly Word[]): boolean {
  const [program, ...args] = words;
  if (!program || lead.includes(' -') || !args.some(({ text }) => text.startsWith('-'))) return false;
  const { operands } = parseArguments(args, { ...programNamed(program.text), optionsFirst: false });
  const named = operands.slice(0, lead.split(' ').length - 1);
  const last = named.at(-1);
  return last !== undefined && fitsLine(line, lineOf([program, ...named, ...args.slice(args.indexOf(last) + 1)]));
}

/** Whether the holes among the first words could be filled so that they spell the start of the pattern. */
function couldComplete({ line, lead }: CommandPattern, words: readonly Word[]): boolean {
  const wanted = lead.split(' ');
  const isExact = line === lead;
  let hasHole = false;
  for (const [at, text] of wanted.entries()) {
    const word = words[at];
    if (!word || text === '') return false;
    const [before = ''] = word.text.split(HOLE, 1);
    const goesOn = at === wanted.length - 1 && line[lead.length] === '*';
    if (isKnown(word)) {
      if (goesOn ? !before.startsWith(text) : before !== text) return false;
    } else if (word.splits || goesOn) {
      return text.startsWith(before);
    } else if (fitsWildcard(word.text.replaceAll(HOLE, '*'), text)) hasHole = true;
    else return false;
  }
  if (!hasHole || isExact) return hasHole && words.length === wanted.length;
  const rest = words.slice(wanted.length);
  return !rest.every(isKnown) || fitsLine(line, [lead, ...rest.map(({ text }) => text)].join(' '));
}
