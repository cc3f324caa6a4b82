import { programs } from '../../generated/programs.ts';
import { isKnown, type Word } from '../../shell/word.ts';
import type { Run } from '../effect.ts';
import type { Step } from '../step.ts';
import { type Act, actsOf } from './acts.ts';
import type { Arguments } from './arguments.ts';
import type { Program } from './schema.ts';
import { type Measure, measureOf } from './shape.ts';

const BY_NAME = new Map(programs.flatMap((entry) => entry.program.map((name) => [name, entry] as const)));

type CommandLine = Pick<Run, 'program' | 'words' | 'args'>;

/** A use, made ready the first time that its program runs. */
interface Compiled {
  readonly measure: Measure;
  readonly isHelp: boolean;
  readonly acts: readonly Act[];
}

const compiled = new Map<Program, readonly Compiled[]>();

/** What policies/programs/ says about a program. */
export function programNamed(name: string): Program | undefined {
  return BY_NAME.get(name);
}

/** Applies every use of a program that fits the run's arguments. A subcommand with an entry of its own gives its part. */
export function readFromTable(step: Step, line: CommandLine = step.run): void {
  const { words, args } = line;
  const program = programNamed(line.program);
  if (!program) return;
  if (!program.harmless && hasUnsureArguments(line, program)) step.mark(program.onlyReads ? 'may-expose' : 'unsafe');
  // A word that may become several may name files in any position.
  if (words.some(({ splits }) => splits) && program.uses.some((use) => use.reads)) step.mark('may-expose');

  const fitting: { use: Compiled; rest: Arguments }[] = [];
  for (const use of usesOf(program)) {
    const length = use.measure(args);
    // With a value it is another option, as in `gh auth token -h HOST`, or one that is switched off: `--help=false`.
    if (length < 0 || (use.isHelp && args.options.some(({ value }) => value))) continue;
    fitting.push({ use, rest: length ? { options: args.options, operands: args.operands.slice(length) } : args });
  }
  const asksAlone = words.length === 2 && (words[1]?.text === '--help' || words[1]?.text === '--version');
  if (asksAlone || fitting.some(({ use }) => use.isHelp)) step.mark('help', 'read-only');
  else for (const { use, rest } of fitting) for (const act of use.acts) act(step, rest);
}

/** Whether an argument holds a hole, or is a glob that a file's name could turn into an option. */
function hasUnsureArguments({ words, args }: CommandLine, { optionsFirst }: Program): boolean {
  const last = optionsFirst ? args.operands[0] : undefined;
  const end = words.findIndex((word) => word.text === '--' || word === last);
  const mayBeOption = (word: Word, at: number) =>
    word.glob && (end < 0 || at <= end) && /^(-[^=*?[]*)?[*?[]/.test(word.text);
  return words.some((word, at) => at > 0 && (!isKnown(word) || mayBeOption(word, at)));
}

function usesOf(program: Program): readonly Compiled[] {
  let uses = compiled.get(program);
  if (!uses) {
    uses = program.uses.map((use) => ({
      measure: measureOf(use),
      isHelp: use.is?.includes('help') ?? false,
      acts: actsOf(use, program),
    }));
    compiled.set(program, uses);
  }
  return uses;
}
