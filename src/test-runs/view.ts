import * as z from 'zod';
import { type Effect, isFileEffect, type Run } from '../effects/effect.ts';
import { hasOption } from '../effects/programs/arguments.ts';
import { runsBehind } from '../policy/match.ts';
import { HOLE, type Input, spell, type Word } from '../shell/word.ts';
import { holdsReport } from './output.ts';
import { listed } from './runners.ts';

/** How much of what the runners print reaches a call's output. */
export const viewSchema = z.object({
  /** All of it, its last lines or some lines. With `mixed`, a summary in the output may not be the runner's own. */
  view: z.enum(['all', 'end', 'some', 'mixed']),
  /** For `end`, how many lines are kept. */
  lines: z.number().optional(),
});

const TAIL_LINES = 10;
const PASSES_ON = listed('cat tee');
const KEEPS_LINES = [...PASSES_ON, ...listed('tail head sort uniq less more')];
export const FILTERS = [...KEEPS_LINES, ...listed('grep egrep rg sed awk cut tr wc')];

/** A sed or awk script that only picks lines. */
const PICKS_LINES = /^(?:[\d,$ ]|!?\/[^/]*\/)+[pdq]?$/;
const STRIPS_COLOUR = /^s\/(?:\\x1b|\\e|\\0?33|\p{Cc})[^/]*\/\/g$/iu;
/** No summary is a hundred characters wide. */
const CUTS_SHORT = / (?:-c ?|--bytes[= ])\d\d?\b/;
const CUTS_LONG_LINES = /^cut -c ?1?-\d{3,}$/;

/** `suites` are the commands that run tests, and `beside` all the others. */
export function viewOf(
  suites: readonly Run[],
  beside: readonly Run[],
  effects: readonly Effect[],
): z.infer<typeof viewSchema> {
  const files = effects.filter(isFileEffect);
  const writes = files.filter(({ kind }) => kind === 'write');
  const reads = files.filter(({ kind, by }) => kind === 'read' && (!by || beside.includes(by)));
  const isOverwritten = (path: string) =>
    writes.some((write) => write.path === path && write.by && beside.includes(write.by) && write.by.program !== 'tee');
  const isLog = (path: string) => writes.some((write) => write.path === path) && !isOverwritten(path);
  const showsOldFile = reads.some(({ by, path }) => (!by || FILTERS.includes(by.program)) && !isLog(path));

  const takesFrom = (run: Run, suite: Run) =>
    [run.stdin, ...run.words].some((text) => comesFrom(text, suite)) ||
    reads.some(({ by, path }) => (by ? by === run : run.stdin?.file === path) && isLog(path));
  const isDiverted = (suite: Run) =>
    suite.captured || writes.some(({ by, content }) => by?.program !== 'tee' && comesFrom(content, suite));
  const isHidden = (suite: Run) => isDiverted(suite) && !beside.some((run) => takesFrom(run, suite));
  const isPiped = (run: Run) => run.stdin || FILTERS.includes(run.program);
  const filters = beside.filter(
    (run) => isPiped(run) && !PASSES_ON.includes(run.program) && suites.some((suite) => takesFrom(run, suite)),
  );
  if (showsOldFile || suites.some(isHidden) || !filters.every(keepsLines) || beside.some(quotesSummary)) {
    return { view: 'mixed' };
  }

  const [only] = filters;
  if (!only) return { view: 'all' };
  if (filters.some(({ program }) => program !== 'tail')) return { view: 'some' };
  const lines =
    only.args.options.length === 0 ? TAIL_LINES : /^tail (?:-n ?|-|--lines[= ])(\d+)/.exec(spell(only.words))?.[1];
  return { view: 'end', lines: filters.length === 1 && lines ? Number(lines) : undefined };
}

function comesFrom(text: Input | Word | undefined, suite: Run): boolean {
  return text?.from?.some((source) => runsBehind(source as Run).includes(suite)) ?? false;
}

/** A filter that changes lines can turn `2 failed, 41 passed in 1s` into a good summary. */
function keepsLines({ program, args, words }: Run): boolean {
  if (/^(?:e?grep|rg)$/.test(program)) return !hasOption(args, '-o', '--only-matching', '--replace');
  if (program === 'cut') return CUTS_LONG_LINES.test(spell(words));
  if (program === 'tail' || program === 'head') return !CUTS_SHORT.test(spell(words));
  if (program !== 'sed' && program !== 'awk') return KEEPS_LINES.includes(program);
  const script = args.operands[0]?.text ?? '';
  return !hasOption(args, '-e', '-f') && (PICKS_LINES.test(script) || STRIPS_COLOUR.test(script));
}

/** Whether a summary stands in a command's own text, as a whole argument, as several or as a string in its code. */
function quotesSummary({ words, stdin }: Run): boolean {
  const given = words.slice(1).map(({ text }) => text);
  const text = [...given, given.join(' '), stdin?.text].join('\n');
  return holdsReport(text.replaceAll(HOLE, '1').replace(/\\n|["'`]/g, '\n'));
}
