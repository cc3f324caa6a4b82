import { splitFields } from './fields.ts';
import { MOST_VALUES } from './limits.ts';
import { separatorsOf } from './parameters.ts';
import { assign, type Scope } from './scope.ts';
import { either, type Outcome } from './state.ts';
import { variableNamed } from './variables.ts';
import { derive, EMPTY, HOLE, type Input, isKnown, NUL, UNKNOWN, type Word } from './word.ts';

/** `read`. Which line it gets is not followed, so the variables may hold any of them. */
export function read(args: readonly Word[], stdin: Input | undefined, scope: Scope): Outcome {
  const { names, flags } = targetsOf(args, /[dinNptu]$/, scope);
  const variables = names.length > 0 ? names : ['REPLY'];
  const all = linesOf(stdin);
  const isPlain = !/[dnNu]/.test(flags) && (flags.includes('r') || !stdin?.text.includes('\\'));
  const some = all.slice(0, MOST_VALUES - 1);
  const lines = isPlain && all.length === some.length ? all : [...some, derive(HOLE, some)];
  const separators = names.length > 0 ? separatorsOf(scope) : '';
  const rows = lines.map((line) => ({ line, fields: splitFields([{ ...line, fresh: true }], () => separators) }));
  variables.forEach((name, at) => {
    const isLast = at === variables.length - 1;
    const values = rows.map(({ line, fields }) =>
      flags.includes('a') ? fields : [derive(textFor(at, isLast, line.text, fields, separators), [line])],
    );
    assign(scope, name, ...values);
  });
  const ok = scope.state;
  if (!scope.context.tested || !stdin?.text.endsWith('\n')) return either(ok);
  // A loop reads on to the end of the input, which leaves the variables empty.
  for (const name of variables) assign(scope, name, [EMPTY]);
  return { ok, failed: scope.state };
}

/** Each variable gets one field, and the last gets the rest of the line as it was written. */
function textFor(at: number, isLast: boolean, line: string, fields: readonly Word[], separators: string): string {
  const before = fields.slice(0, at);
  const field = fields[at] ?? EMPTY;
  if (!before.every(isKnown)) return HOLE;
  if (!isLast || fields.length <= at + 1) return field.text;
  if (/\S/.test(separators) && at > 0 && [...before, field].some(({ text }) => text === '')) return HOLE;
  const passed = before.reduce((offset, { text }) => line.indexOf(text, offset) + text.length, 0);
  const rest = line.slice(line.indexOf(field.text, passed));
  return separators.includes(' ') ? rest.trimEnd() : rest;
}

/** `mapfile`. */
export function readLines(args: readonly Word[], stdin: Input | undefined, scope: Scope): undefined {
  const { names, flags } = targetsOf(args, /[dnOsuCc]$/, scope);
  if (/[dnOsuC]/.test(flags)) scope.context.host.unknown('The options of mapfile are not followed.');
  const lines = linesOf(stdin).map((line) => (isKnown(line) ? line : { ...line, splits: true }));
  assign(scope, names[0] ?? 'MAPFILE', lines);
}

/** The variables among the arguments of `read` or `mapfile`, and the letters of its options. */
function targetsOf(args: readonly Word[], takesValue: RegExp, scope: Scope): { names: string[]; flags: string } {
  const isValue = (at: number) => /^-/.test(args[at - 1]?.text ?? '') && takesValue.test(args[at - 1]?.text ?? '');
  const words = args.filter((_, at) => !isValue(at));
  return {
    names: words.flatMap((word) => (word.text.startsWith('-') ? [] : (variableNamed(word, scope) ?? []))),
    flags: words.map(({ text }) => (text.startsWith('-') ? text : '')).join(''),
  };
}

function linesOf(stdin: Input = UNKNOWN): Word[] {
  const lines = stdin.text.replaceAll(NUL, '\n').replace(/\n$/, '').split('\n');
  return lines.map((line) => derive(line, [stdin]));
}
