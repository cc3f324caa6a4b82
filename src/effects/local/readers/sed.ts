import { HOLE } from '../../../shell/word.ts';
import { runInput } from '../../code.ts';
import type { Run } from '../../effect.ts';
import { hasOption, valuesOf } from '../../programs/arguments.ts';
import type { Step } from '../../step.ts';

/** A command of a sed script that reaches beyond its input and output. */
interface Reach {
  readonly does: 'read' | 'write' | 'run';
  readonly text: string;
}

const WRAPS_LINE = /^s([/|#,@])(\^|\^?(?:\\?\()?\.\*(?:\\?\))?\$?)\1((?:\\.|(?!\1)[^\\])*)\1[ge]*$/;

export function readSed(step: Step): void {
  const { args } = step.run;
  const inPlace = hasOption(args, '-i', '-I', '--in-place');
  // On macOS the suffix for backups is a word of its own.
  const operands = args.operands.slice(inPlace && /^(\.\w+)?$/.test(args.operands[0]?.text ?? '-') ? 1 : 0);
  const fromFile = hasOption(args, '-f', '--file');
  const given = valuesOf(args, '-e', '--expression');
  const scripts = given.length > 0 || fromFile ? given : operands.splice(0, 1);
  const script = scripts.map(({ text }) => text).join('\n');

  for (const file of operands.filter(({ text }) => text !== '-')) {
    if (inPlace) step.file('write', file, { traits: ['in-place'] });
    else step.file('read', file);
  }
  const reaches = reachesOf(script);
  for (const { does, text } of reaches ?? []) {
    if (does !== 'run') step.file(does, { text });
    else if (text) step.shell({ text });
    else runInput(step, script === 'e', lineFromSed(step.run));
  }
  if (reaches && !fromFile && reaches.every(({ does }) => does !== 'run')) step.mark('read-only');
  if (/^s(.)=\.[*+]\$?\1[^&\\]*\1g?$/.test(script) && !hasOption(args, '-n')) step.mark('hides-content');
}

/** The line that a sed makes which puts text before or around each of its own, as `s/^/rm /` does. */
export function lineFromSed({ args }: Run): string | undefined {
  const [script] = [...valuesOf(args, '-e', '--expression'), ...args.operands];
  const [, , pattern, text] = WRAPS_LINE.exec(script?.text ?? '') ?? [];
  const line = text?.replace(/&|\\(.)/g, (_, escaped = '1') => (/\d/.test(escaped) ? HOLE : escaped));
  return pattern === '^' ? line + HOLE : line;
}

/** What a script does besides printing, or nothing if it is not understood. */
function reachesOf(script: string): Reach[] | undefined {
  const reaches: Reach[] = [];
  let at = 0;
  const take = (pattern: RegExp) => {
    pattern.lastIndex = at;
    const text = pattern.exec(script)?.[0] ?? '';
    at += text.length;
    return text;
  };
  const restOfLine = () => take(/[^\n]*/y).trim();
  const skipPast = (delimiter: string | undefined, isPattern: boolean) => {
    while (at < script.length && script[at] !== delimiter) {
      if (script[at] === '\\') at += 2;
      else if (!isPattern || !take(/\[\^?\]?(?:\[:\w{1,9}:\]|[^\]\n]){0,200}\]/y)) at++;
    }
    return at++ < script.length;
  };

  for (take(/[\s;]*/y); at < script.length; take(/[\s;]*/y)) {
    const command = script[at++] ?? '';
    if (command === '/' || command === '\\') {
      if (!skipPast(command === '/' ? '/' : script[at++], true)) return undefined;
      take(/[IM]*/y);
    } else if (command === 's' || command === 'y') {
      const delimiter = script[at++];
      if (!skipPast(delimiter, command === 's') || !skipPast(delimiter, false)) return undefined;
      if (take(/[\dgpiImMe]*/y).includes('e')) reaches.push({ does: 'run', text: '' });
    } else if ('rR'.includes(command)) reaches.push({ does: 'read', text: restOfLine() });
    else if ('wW'.includes(command)) reaches.push({ does: 'write', text: restOfLine() });
    else if (command === 'e') reaches.push({ does: 'run', text: restOfLine() });
    else if ('aic'.includes(command)) take(/(?:\\[\s\S]|[^\n\\])*/y);
    else if (command === '#') restOfLine();
    else if (':btT'.includes(command)) take(/[ \t]*[^\s;}]*/y);
    else if (!/[\d$,~+!{}=dDgGhHlnNpPqQxzF]/.test(command)) return undefined;
  }
  return reaches;
}
