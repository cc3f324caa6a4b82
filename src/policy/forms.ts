import type { Run } from '../effects/effect.ts';
import { isKnown, type Word } from '../shell/word.ts';

/** One way to write a run. */
interface Form {
  readonly words: readonly Word[];
  readonly line: string;
  readonly known: boolean;
}

/** The short names of subcommands that people write rules for. */
const FULL_NAMES = new Map([
  ['npm i', 'install'],
  ['npm add', 'install'],
  ['npm un', 'uninstall'],
  ['npm rm', 'uninstall'],
  ['npm remove', 'uninstall'],
  ['pnpm i', 'install'],
  ['bun i', 'install'],
]);

const FORMS = new WeakMap<Run, Form[]>();

/** The command lines that a run amounts to, for deny and ask rules to be held against. */
export function formsOf(run: Run): Form[] {
  let forms = FORMS.get(run);
  if (!forms) {
    forms = spellingsOf(run).map((words) => ({ words, line: lineOf(words), known: words.every(isKnown) }));
    FORMS.set(run, forms);
  }
  return forms;
}

export function lineOf(words: readonly Word[]): string {
  return words.map(({ text }) => text).join(' ');
}

function spellingsOf({ program, words, args, spellings }: Run): (readonly Word[])[] {
  const [spelled, ...rest] = words;
  const bare = [{ ...spelled, text: program }, ...rest];
  const [subcommand] = args.operands;
  const fullName = FULL_NAMES.get(`${program} ${subcommand?.text}`);
  return [
    bare,
    ...(spelled && spelled.text !== program && isKnown(spelled) ? [words] : []),
    ...(/^pip[\d.]+$/.test(program) ? [[{ text: 'pip' }, ...rest]] : []),
    ...(fullName ? [bare.map((word) => (word === subcommand ? { text: fullName } : word))] : []),
    ...spellings,
  ];
}
