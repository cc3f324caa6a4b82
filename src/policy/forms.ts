import type { Run } from '../effects/effect.ts';
import { EMPTY, isKnown, lineOf, type Word } from '../shell/word.ts';

/** One way to write a run. */
interface Form {
  readonly words: readonly Word[];
  readonly line: string;
  readonly known: boolean;
}

/** The short names of subcommands that people write rules for. */
const FULL_NAMES = new Map(
  Object.entries({
    npm: { i: 'install', add: 'install', un: 'uninstall', rm: 'uninstall', remove: 'uninstall' },
    pnpm: { i: 'install' },
    bun: { i: 'install' },
  }).map(([program, names]) => [program, new Map(Object.entries(names))]),
);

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

function spellingsOf({ program, words, args, spellings }: Run): (readonly Word[])[] {
  const spelled = words[0] ?? EMPTY;
  const bare = spelled.text === program ? words : [{ ...spelled, text: program }, ...words.slice(1)];
  const all = bare !== words && isKnown(spelled) ? [bare, words] : [bare];
  if (/^pip[\d.]+$/.test(program)) all.push(words.with(0, { text: 'pip' }));
  const subcommand = args.operands[0];
  const fullName = subcommand && FULL_NAMES.get(program)?.get(subcommand.text);
  if (fullName) all.push(bare.map((word) => (word === subcommand ? { text: fullName } : word)));
  return all.concat(spellings);
}
