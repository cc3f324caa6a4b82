import { stripVTControlCharacters } from 'node:util';
import { FORMATS, type Format } from './formats.ts';
import { FAILING_FILE, NEVER_STARTED, NO_TESTS, RUN_FAILED, SOMETHING_FAILED } from './signs.ts';

/** How much of a run's output is read, from its end. */
export const OUTPUT_LIMIT = 2 ** 18;
const LINE_LIMIT = 300;

/** What turbo, pnpm and docker compose put before each line. */
const TASK_PREFIX = /^(?:[\w@/.-]+[: ]test(?:[:-][\w:-]*)?: |[\w.-]+[-_]\d+ +\| )/;

const WORDS = {
  passed: 'passed|passing|pass|succeeded|flaky|xpassed',
  failed: 'failed|failing|fail|failures?|errors?|cancelled|timed out|unexpected successes',
  skipped: 'skipped|skips?|pending|ignored|todo|xfailed|incomplete|expected failures|did not run',
  total: 'total|tests? run|tests?|examples?|runs',
};
const KINDS = Object.entries(WORDS).map(([kind, words]) => [kind as Kind, new RegExp(`^(?:${words})$`, 'i')] as const);
const WORD = Object.values(WORDS).join('|');
/** `2 failed`, `2 tests failed`, `Failed: 2`, `failures=2` or `# fail 2`. A remark such as `(1 flaky)` is no count. */
const COUNT = new RegExp(
  `\\(\\d+ (?:slow|flaky|leaky)[^)]*\\)|(\\d+) (?:tests? (?=passed|failed|skipped))?(${WORD})\\b|\\b(${WORD})[:= ] *(\\d+)(?=[,)]|\\.?$)`,
  'gim',
);
const UNIT_MS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, min: 60_000, h: 3_600_000 };

type Kind = keyof typeof WORDS;
type Counts = Partial<Record<Kind, number>>;

/** What one family of runners reported. */
export interface Report extends Omit<Counts, 'total'> {
  readonly format: Format;
  /** How many runs ended with a summary that shows tests passing. */
  readonly goodRuns: number;
  readonly hasCompanion: boolean;
  readonly ms?: number;
}

/** What a command's output says about tests. */
export interface Reading {
  readonly reports: readonly Report[];
  /** The failing tests, and the files or packages that they are in. */
  readonly failing: string[];
  readonly failingFiles: string[];
  /** The run as a whole is said to have failed. */
  readonly saysFailed: boolean;
  /** A test or a file of tests is shown failing. */
  readonly showsFailure: boolean;
  /** Something failed, which may not be the tests. */
  readonly showsTrouble: boolean;
  readonly showsNoTests: boolean;
  readonly neverStarted: boolean;
}

/**
 * Reads the output of any runners. All formats are tried, since a script can hide which runner it starts. The
 * output of a `single` runner has one summary, however often the command shows it.
 */
export function readOutput(output: string, single = false): Reading {
  const text = plainLines(output);
  const formats = Object.values(FORMATS);
  const named = (pattern?: RegExp) => matches(text, pattern).flatMap((match) => match.slice(1).find(Boolean) ?? []);
  const reports = formats.flatMap((format) => reportIn(text, format, single) ?? []);
  const quoted = reports.map(({ format }) => FORMATS[format.quotes ?? '']);
  return {
    reports: reports.filter(({ format }) => !quoted.includes(format)),
    failing: [...new Set(formats.flatMap(({ failing }) => named(failing)))],
    failingFiles: [...new Set(named(FAILING_FILE))],
    saysFailed: RUN_FAILED.test(text),
    showsFailure: formats.some(({ failure }) => failure?.test(text)),
    showsTrouble: SOMETHING_FAILED.test(text),
    showsNoTests: NO_TESTS.test(text),
    neverStarted: NEVER_STARTED.test(text),
  };
}

/** Whether a text has any runner's report in it. This tries far fewer patterns than reading it does. */
export function holdsReport(output: string): boolean {
  const text = plainLines(output);
  return Object.values(FORMATS).some(
    ({ summary, each }) => text.search(summary) >= 0 || (each && text.search(each) >= 0),
  );
}

/** The sum of the values that are known, if any is. */
export function sum(values: readonly (number | undefined)[]): number | undefined {
  return values.reduce((total, value) => (value === undefined ? total : (total ?? 0) + value), undefined);
}

function plainLines(output: string): string {
  const lines = output.slice(-OUTPUT_LIMIT).split(/\r?\n|\r/);
  return `${lines.map(plain).join('\n')}\n`.replace(/\n{3,}/g, '\n\n');
}

function plain(line: string): string {
  const colourless = line.includes('\x1b') ? stripVTControlCharacters(line.slice(0, LINE_LIMIT * 3)) : line;
  return colourless.slice(0, LINE_LIMIT).replace(TASK_PREFIX, '').trim();
}

function matches(text: string, pattern: RegExp | undefined): RegExpExecArray[] {
  return pattern ? [...text.matchAll(pattern)] : [];
}

function reportIn(text: string, format: Format, single: boolean): Report | undefined {
  const linesOf = (pattern: RegExp | undefined) => {
    const found = matches(text, pattern);
    return single && !format.perPart ? [...new Map(found.map((match) => [match[0], match])).values()] : found;
  };
  const summaries = linesOf(format.summary).map(([summary]) => countsIn(summary));
  const singles = matches(text, format.each).map(([, outcome]) => countsIn(`1 ${outcome}`));
  const all = [...summaries, ...singles];
  if (all.length === 0) return undefined;
  const total = (kind: Kind) => sum(all.map((counts) => counts[kind]));
  const good = summaries.filter((counts) => counts.passed || Object.keys(counts).length === 0).length;
  return {
    format,
    passed: total('passed'),
    failed: total('failed'),
    skipped: total('skipped'),
    goodRuns: format.perPart ? Math.min(summaries.length, 1) : good,
    hasCompanion: format.companion?.test(text) ?? true,
    ms: sum(linesOf(format.duration).map(([, amount = '', unit = '']) => milliseconds(amount, unit))),
  };
}

function countsIn(summary: string): Counts {
  if (/no tests ran|^[= ]*\d+ (?:deselected|warnings?) in/.test(summary)) return { passed: 0 };
  const counts: Counts = {};
  for (const [, before, wordAfter, wordBefore, after] of summary.matchAll(COUNT)) {
    const kind = KINDS.find(([, words]) => words.test(wordAfter ?? wordBefore ?? ''))?.[0];
    if (kind) counts[kind] = (counts[kind] ?? 0) + Number(before ?? after);
  }
  const { total, failed = 0, skipped = 0 } = counts;
  return total === undefined ? counts : { passed: Math.max(total - failed - skipped, 0), ...counts };
}

function milliseconds(amount: string, unit: string): number {
  if (!amount.includes(':')) return Number(amount) * (UNIT_MS[unit] ?? 1);
  return amount.split(':').reduce((seconds, part) => seconds * 60 + Number(part), 0) * 1000;
}
