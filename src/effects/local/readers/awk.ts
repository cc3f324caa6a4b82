import { fromHome } from '../../../core/paths.ts';
import { HOLE } from '../../../shell/word.ts';
import { runInput } from '../../code.ts';
import type { Run } from '../../effect.ts';
import { valuesOf } from '../../programs/arguments.ts';
import type { Step } from '../../step.ts';
import { showVariable } from '../secrets.ts';

const TOKEN = /"(?:\\[\s\S]|[^"\\])*"|#[^\n]*|\\\n|[\w.]+|\|[|&]?|>[>=]?|<=?|\+\+|--|[^ \t]/y;
const REGEX = /\/(?:\\.|\[\^?\]?(?:\[:\w{1,9}:\]|[^\]\n]){0,200}\]|[^/\\\n[])*\//y;
const ENDS_VALUE = /^(?!(?:print|printf|return|case|do|else|in)$)[\w."]|^[)\]]|^(?:\+\+|--)$/;
const ENDS_STATEMENT = new Set([';', '\n', '}', ')', undefined]);
const PLAIN_OPTIONS = /^(-[Fve]|--(field-separator|assign|source|posix|csv))$/;

export function readAwk(step: Step): void {
  const { args } = step.run;
  const operands = [...args.operands];
  const given = [
    ...valuesOf(args, '-e', '--source'),
    ...valuesOf(args, '-f', '--file', '-E').map((file) => step.contents(file)),
  ];
  const sources = given.length > 0 ? given : operands.splice(0, 1);
  const inPlace = valuesOf(args, '-i', '--include').some(({ text }) => text.startsWith('inplace'));

  for (const file of operands.filter(({ text }) => !/^(-$|\w+=)/.test(text))) {
    if (inPlace) step.file('write', file, { traits: ['in-place'] });
    else step.file('read', file);
  }
  const tokens = tokensOf(sources.map((source) => source?.text ?? '').join('\n'));
  if (tokens?.join('') === '{print$1}' && valuesOf(args, '-F')[0]?.text === '=') step.mark('hides-content');
  const isPlain = tokens !== undefined && readTokens(step, tokens);
  if (isPlain && args.options.every(({ name }) => PLAIN_OPTIONS.test(name))) step.mark('read-only');
}

/** The line that an awk prints if its first `print` starts with a string, as `print "rm", $1` does. */
export function lineFromAwk({ args }: Run): string | undefined {
  const tokens = tokensOf(args.operands[0]?.text ?? '') ?? [];
  const start = tokens.indexOf('print') + 1;
  if (start === 0 || !tokens[start]?.startsWith('"')) return undefined;
  const end = tokens.findIndex((token, at) => at > start && ENDS_STATEMENT.has(token));
  const pieces = tokens.slice(start, end).map((token) => (token === ',' ? ' ' : textOf(token)));
  return pieces.join('').replace(/\0+/g, HOLE);
}

function textOf(token: string | undefined): string {
  return token?.startsWith('"') ? token.slice(1, -1).replace(/\\(["\\/])/g, '$1') : HOLE;
}

/** A program's tokens without its comments, or nothing if a string or a pattern is left open. */
function tokensOf(program: string): string[] | undefined {
  const tokens: string[] = [];
  const openers: (string | undefined)[] = [];
  for (let at = 0; at < program.length; ) {
    const pattern = program[at] === '/' && !ENDS_VALUE.test(tokens.at(-1) ?? '') ? REGEX : TOKEN;
    pattern.lastIndex = at;
    const token = pattern.exec(program)?.[0];
    if (token === '"' || (!token && pattern === REGEX)) return undefined;
    at += token?.length ?? 1;
    // A line that ends in an operator or a comma goes on.
    const continues = token === '\\\n' || (token === '\n' && /^(,|&|\|\||\?|:)$/.test(tokens.at(-1) ?? ''));
    if (token === '(') openers.push(tokens.at(-1));
    if (token && token[0] !== '#' && !continues) tokens.push(pattern === REGEX ? '.regex' : token);
    // A statement starts after a condition, so a slash there opens a pattern.
    if (token === ')' && /^(if|while|for)$/.test(openers.pop() ?? '')) tokens.push(';');
  }
  return tokens;
}

/** Says what the program opens and starts. Returns whether that is all that it can do. */
function readTokens(step: Step, tokens: readonly string[]): boolean {
  const { home } = step.scene.locations;
  const literal = (at: number) => textOf(tokens[at]);
  /** The string that starts at a token, with a hole if more is joined to it. */
  const stringAt = (at: number) => ({
    text: fromHome(literal(at), home) + (ENDS_STATEMENT.has(tokens[at + 1]) ? '' : HOLE),
  });
  let isPlain = true;
  let depth = 0;
  let printDepth: number | undefined;
  let isGetting = false;

  tokens.forEach((token, at) => {
    if (token === '(' || token === '[') depth++;
    else if (token === ')' || token === ']') depth--;
    else if (token === 'print' || token === 'printf') printDepth = depth;
    else if (token === 'getline') isGetting = true;
    else if (ENDS_STATEMENT.has(token)) [printDepth, isGetting] = [undefined, false];
    else if ((token === '>' || token === '>>') && printDepth === depth) {
      step.file('write', stringAt(at + 1), { traits: token === '>>' ? ['in-place'] : [] });
    } else if (token === '<' && isGetting) step.file('read', stringAt(at + 1));
    else if (token === 'ENVIRON') {
      const name = tokens[at + 1] === '[' && tokens[at + 3] === ']' ? literal(at + 2) : HOLE;
      showVariable(step, name === HOLE ? undefined : name);
    } else if (token === 'system' || token === '|' || token === '|&') {
      const command =
        tokens[at + 1] === 'getline' ? { text: literal(at - 1) } : stringAt(at + (token === 'system' ? 2 : 1));
      if (command.text[0] !== HOLE) step.shell(command);
      else runInput(step, tokens.slice(at, at + 5).join('') === 'system($0)');
      isPlain = false;
    } else if (token === '@' || token === 'ARGV' || token === 'SYMTAB') isPlain = false;
  });
  return isPlain;
}
