import { programs } from '../../generated/programs.ts';
import { isKnown, type Word } from '../../shell/word.ts';
import type { FileEffect, Run } from '../effect.ts';
import type { Step } from '../step.ts';
import { type Arguments, hasOption } from './arguments.ts';
import { fromHome, pickWords } from './picks.ts';
import type { Program, Use } from './schema.ts';
import { subcommandLength } from './shape.ts';
import { hostOf, isRemotePath, transfer } from './transfers.ts';

const BY_NAME = new Map(programs.flatMap((entry) => entry.program.map((name) => [name, entry] as const)));

const NONE: readonly Word[] = [];

const TOUCHES = [
  ['reads', 'read'],
  ['loads', 'read', 'used'],
  ['lists', 'read', 'names-only'],
  ['uploads', 'read', 'sent'],
  ['writes', 'write'],
  ['changes', 'write', 'in-place'],
  ['deletes', 'delete'],
] as const satisfies [keyof Use, FileEffect['kind'], string?][];

/** What policies/programs/ says about a program. */
export function programNamed(name: string): Program | undefined {
  return BY_NAME.get(name);
}

/** Applies every use of the run's program that fits its arguments. */
export function readFromTable(step: Step): void {
  const { words, args } = step.run;
  const program = programNamed(step.run.program);
  if (!program) return;
  if (!program.harmless && hasUnsureArguments(step.run)) step.mark('unsafe');
  // A word that may become several may name files in any position.
  if (words.some(({ splits }) => splits) && program.uses.some((use) => use.reads)) step.mark('unsafe');

  const fitting: { use: Use; rest: Arguments }[] = [];
  for (const use of program.uses) {
    const length = subcommandLength(use, args);
    // With a value it is another option, as in `gh auth token -h HOST`, or one that is switched off: `--help=false`.
    if (length < 0 || (use.is?.includes('help') && args.options.some(({ value }) => value))) continue;
    fitting.push({ use, rest: length ? { ...args, operands: args.operands.slice(length) } : args });
  }
  const asksAlone = words.length === 2 && (words[1]?.text === '--help' || words[1]?.text === '--version');
  if (asksAlone || fitting.some(({ use }) => use.is?.includes('help'))) step.mark('help', 'read-only');
  else for (const { use, rest } of fitting) apply(step, use, rest, program);
}

/** Whether an argument holds a hole, or is a glob that a file's name could turn into an option. */
function hasUnsureArguments({ words, args, program }: Run): boolean {
  const last = programNamed(program)?.optionsFirst ? args.operands[0] : undefined;
  const end = words.findIndex((word) => word.text === '--' || word === last);
  const mayBeOption = (word: Word, at: number) =>
    word.glob && (end < 0 || at <= end) && /^(-[^=*?[]*)?[*?[]/.test(word.text);
  return words.some((word, at) => at > 0 && (!isKnown(word) || mayBeOption(word, at)));
}

function apply(step: Step, use: Use, args: Arguments, { remotePaths }: Program): void {
  const { home } = step.scene.locations;
  const recursive = use.recursive === true || hasOption(args, ...(use.recursive ?? []));
  // A search that is always recursive reads a pipe, if it has one, in place of the working folder.
  const fallsBack = use.recursive === true ? !step.run.stdin?.from?.length : recursive || !use.recursive;
  const pick = (picks: readonly string[] | undefined) => {
    if (!picks) return NONE;
    const words = pickWords(picks, args, home, step.run.stdin);
    return words.length === 0 && use.otherwise && fallsBack ? [{ text: fromHome(use.otherwise, home) }] : words;
  };
  const traits = use.as ?? [];

  if (use.is) step.mark(...use.is);
  for (const [verb, kind, trait] of TOUCHES) {
    for (const word of pick(use[verb])) {
      if (remotePaths && isRemotePath(word)) {
        if (kind === 'delete') step.destroy(['remote-files', ...traits]);
      } else if (word.text !== '-') step.file(kind, word, { recursive, traits: trait ? [trait, ...traits] : traits });
    }
  }
  for (const verb of ['copies', 'moves', 'links'] as const) {
    for (const target of pick(use[verb]?.to)) {
      transfer(step, pick(use[verb]?.from), target, { verb, recursive, traits, remotePaths });
    }
  }
  for (const command of pick(use.runs)) step.shell(command);
  for (const { text } of pick(use.contacts)) step.network(hostOf(text), false);
  for (const { text } of pick(use.sendsTo)) step.network(hostOf(text), true);
  if (use.destroys) step.destroy(use.destroys);
}
