import { byProgram } from '../by-program.ts';
import { inputCode } from '../code.ts';
import { valuesOf } from '../programs/arguments.ts';
import type { Step } from '../step.ts';
import { bareCode } from './bare-code.ts';

/** A framework's console, which runs code against the application's own database. */
interface Console {
  readonly starts: RegExp;
  readonly codeFlags?: readonly string[];
  /** A call that takes a whole table, in code whose strings and comments are each one `'`. */
  readonly wipes: RegExp;
}

const CONSOLES = byProgram<Console>({
  rails: {
    starts: /^(runner|r|console|c)$/,
    wipes:
      /\b[A-Z]\w*(\.(all|unscoped|in_batches))*\.(delete|destroy)_all\b|\.(truncate_tables|drop_table)\b|connection\.truncate\b/,
  },
  'manage.py django-admin': {
    starts: /^shell(_plus)?$/,
    codeFlags: ['-c', '--command'],
    wipes: /\.objects(\.(all|filter)\(\))+\.delete\(/,
  },
  'artisan sail': {
    starts: /^tinker$/,
    codeFlags: ['--execute'],
    wipes: /(::|->)truncate\(\)|(::query\(\)|::table\('\))->(forceD|d)elete\(\)|Schema::drop/,
  },
  flask: { starts: /^shell$/, wipes: /\.drop_all\(|\.query(\(\w+\))?\.delete\(\)/ },
});

const bare = bareCode(/#.*/);
/** The break before a chained call. Only the start of a gap is tried, or a long one would take quadratic time. */
const BEFORE_LINK = /(?<!\s)\s+(?=[.-])/g;

/** Whether a run gives a framework's console code that empties a table. */
export function wipesFromConsole(step: Step): boolean {
  const { program, args } = step.run;
  if (!Object.hasOwn(CONSOLES, program)) return false;
  const { starts, codeFlags = [], wipes } = CONSOLES[program] as Console;
  const at = args.operands.findIndex(({ text }) => starts.test(text));
  if (at < 0) return false;
  const given = [...args.operands.slice(at + 1), ...valuesOf(args, ...codeFlags)];
  const sources = given.map((word) => (/^\S+\.(rb|php)$/.test(word.text) ? step.contents(word) : word));
  return [...sources, ...inputCode(step)].some(
    (source) => source && wipes.test(bare(source.text).replace(BEFORE_LINK, '')),
  );
}
