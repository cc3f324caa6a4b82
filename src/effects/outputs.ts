import { posix } from 'node:path';
import { echoed, formatted, unescaped } from '../shell/printing.ts';
import { concat, EMPTY, HOLE, isKnown, isLiteral, NUL, SOME_NUMBER, spell, UNKNOWN, type Word } from '../shell/word.ts';
import type { Run } from './effect.ts';
import { absolute } from './frame.ts';
import { lineFromAwk } from './local/readers/awk.ts';
import { lineFromSed } from './local/readers/sed.ts';
import { hasOption, parseArguments, valuesOf } from './programs/arguments.ts';
import type { Running } from './running.ts';
import { fileKey, rememberWrite, writtenText } from './written.ts';

/** The texts that a run may print, if they can be told. */
type Printer = (step: Running) => string | string[] | undefined;

const LONGEST_REWRITE = 1e6;
const PRINTS_NUMBER = /^(date \+%s|wc -[clmw]|nproc|id -[ug])$/;
const DECODERS = /^(base(64|32|nc|58)|gbase64|xxd|openssl|gpg2?|age|gzip|bzip2|xz|zstd|brotli|lz4)$/;
const ALWAYS_DECODE = /^(rev|uudecode|b64decode|gunzip|bunzip2|unxz|unzstd|(z|gz|bz|xz|zstd|lz4)cat)$/;

/** Marks a run whose output is its input in another form, so that nobody who read the command has seen that output. */
export function markDecoding({ run, mark }: Running): void {
  const asksToDecode = () => run.words.some(({ text }) => /^(-[a-zA-Z]?[dDr][a-z]?|--d(e[a-z]*)?|-revert)$/.test(text));
  const rotates = run.program === 'tr' && /n-za-m/i.test(run.args.operands.map(({ text }) => text).join());
  if (rotates || ALWAYS_DECODE.test(run.program) || (DECODERS.test(run.program) && asksToDecode())) mark('decodes');
}

/** Works out the output of the programs that people build paths and commands with. */
export function describeOutput(step: Running): void {
  const texts = PRINTERS.get(step.run.program)?.(step);
  if (texts !== undefined) step.prints(...[texts].flat());
  else if (PRINTS_NUMBER.test(spell(step.run.words.slice(0, 3)))) {
    step.prints(`${HOLE}\n`);
    step.output = step.output?.map((output) => ({ ...SOME_NUMBER, ...output }));
  }
}

const line = (text: string | undefined) => (text === undefined ? undefined : `${text}\n`);

/** A printer for a program that is given one known operand and no option. */
function ofOperand(print: (text: string, step: Running) => string | undefined): Printer {
  return (step) => {
    const words = step.run.words.slice(1).filter(({ text }) => text !== '--');
    const [word] = words;
    return word && words.length === 1 && isLiteral(word) && word.text[0] !== '-'
      ? line(print(word.text, step))
      : undefined;
  };
}

/** A printer for a program that turns known input into other text. */
function ofInput(print: (text: string, step: Running) => string | undefined): Printer {
  return (step) => (step.run.stdin && isKnown(step.run.stdin) ? print(step.run.stdin.text, step) : undefined);
}

function decoded(encoding: 'base64' | 'hex'): Printer {
  return ofInput((text, { run }) => {
    if (!run.traits.has('decodes') || run.args.operands.length > 0) return undefined;
    const packed = text.replace(/\s/g, '');
    const bytes = Buffer.from(packed, encoding);
    // Node reads past what the real programs stop at.
    const isClean = bytes.toString(encoding).toLowerCase() === packed.toLowerCase();
    return bytes.toString().replaceAll(HOLE, NUL) + (isClean ? '' : HOLE);
  });
}

/** A filter may pass on any of its lines as they are, or print something else. */
const filtered: Printer = ({ run: { stdin } }) =>
  stdin && /[^\0\s]/.test(stdin.text) ? [stdin.text, HOLE] : undefined;

/** A filter that may also build lines around text of its own. */
function rewritten(lineFrom: (run: Run) => string | undefined): Printer {
  return (step) => {
    const built = lineFrom(step.run);
    const { text = HOLE } = step.run.stdin ?? {};
    if (built === undefined || built.length * text.length > LONGEST_REWRITE) return filtered(step);
    // Each hole is taken for the whole line, which is right for sed and a guess for awk.
    return [text.replace(/.+/g, (each) => built.replaceAll(HOLE, () => each)), HOLE];
  };
}

const resolved: Printer = ({ run, scene, frame }) => {
  const [operand, ...more] = run.args.operands;
  const follows = run.program === 'realpath' ? run.args.options.length === 0 : hasOption(run.args, '-f', '-e', '-m');
  const path = operand && follows && more.length === 0 && !frame.remote ? absolute(operand, run.cwd) : undefined;
  return line(path && scene.world.realPath(path));
};

const located: Printer = ({ run: { program, args } }) => {
  const [name, ...more] = args.operands;
  const asksForPath = program === 'which' || hasOption(args, '-v', '-p', '-P');
  return name && asksForPath && more.length === 0 && /^[\w.-]+$/.test(name.text)
    ? `/${HOLE}/${name.text}\n`
    : undefined;
};

const PRINTERS = new Map<string, Printer>([
  ...[':', 'true', 'false', 'cd', 'test', '[', 'export', 'local', 'declare', 'set', 'unset', 'shift', 'read', 'exit']
    .concat(['return', 'break', 'continue', 'sleep', 'mkdir', 'touch'])
    .map((name): [string, Printer] => [name, ({ run }) => (run.traits.has('prints-environment') ? undefined : '')]),
  ...['grep', 'sort', 'uniq', 'head', 'tail', 'tac'].map((name): [string, Printer] => [name, filtered]),
  ...['which', 'command', 'type'].map((name): [string, Printer] => [name, located]),
  ['sed', rewritten(lineFromSed)],
  ['awk', rewritten(lineFromAwk)],
  ['echo', ({ run }) => echo(run.words.slice(1))],
  ['printf', ({ run }) => printf(run.words.slice(1))],
  ['yes', ({ run }) => `${concat(run.words.slice(1), ' ').text || 'y'}\n${HOLE}`],
  ['pwd', ({ run }) => line(run.cwd)],
  ['dirname', ofOperand((text) => posix.dirname(text))],
  ['basename', ofOperand((text) => posix.basename(text) || text)],
  ['realpath', resolved],
  ['readlink', resolved],
  ['mktemp', temporaryPath],
  ['cat', concatenated],
  ['tee', ({ run }) => run.stdin?.text],
  ['base64', decoded('base64')],
  ['xxd', decoded('hex')],
  ['rev', ofInput((text) => text.replace(/.+/g, (each) => [...each].reverse().join('')))],
  ['tr', ofInput(translated)],
]);

/** The `echo` of sh and zsh replaces escapes unasked, and that of bash does not. */
function echo(args: readonly Word[]): string[] {
  const { text } = echoed(args);
  return text.includes('\\') ? [...new Set([text, unescaped(text)])] : [text];
}

/** A word that may become several has the format used any number of times. */
function printf(args: readonly Word[]): string[] {
  if (args[0]?.text.startsWith('-v')) return [''];
  return [formatted(args).text, ...(args.some(({ splits }) => splits) ? [HOLE] : [])];
}

function concatenated({ run, frame }: Running): string | undefined {
  if (run.args.options.length > 0) return undefined;
  const operands = run.args.operands.length > 0 ? run.args.operands : [{ text: '-' }];
  const texts = operands.map((word) =>
    word.text === '-' ? (run.stdin ?? UNKNOWN) : word.text === '/dev/null' ? EMPTY : writtenText(frame, word, run.cwd),
  );
  return concat(texts).text.replace(/\0+/g, HOLE);
}

function translated(text: string, { run: { args } }: Running): string | undefined {
  const spread = ({ text: set }: Word) =>
    unescaped(set).replace(/(.)-(.)/g, (_, first: string, last: string) => {
      const length = Math.min(last.charCodeAt(0) - first.charCodeAt(0) + 1, 128);
      return Array.from({ length }, (_, at) => String.fromCharCode(first.charCodeAt(0) + at)).join('');
    });
  if (args.options.some(({ name }) => name !== '-d') || args.operands.some(({ text: set }) => /[[\0]|.{99}/s.test(set)))
    return undefined;
  const [from = '', to = ''] = args.operands.map(spread);
  return text.replace(/./gs, (each) =>
    from.includes(each) ? to.charAt(Math.min(from.lastIndexOf(each), to.length - 1)) : each,
  );
}

/** The random part of the name is spelled out, and differs for each call, so that two such paths are two places. */
function temporaryPath({ run, frame, scene }: Running): string {
  const args = parseArguments(run.words.slice(1), { values: ['-p', '--suffix'] });
  const [template] = args.operands;
  const [given] = valuesOf(args, '-p', '--tmpdir');
  const usual = run.env.TMPDIR?.text ?? (frame.remote ? undefined : scene.env.TMPDIR) ?? '/tmp';
  const folder = given?.text ?? (template && !hasOption(args, '-t', '--tmpdir') ? '' : usual || '/tmp');
  const path = posix.join(folder, `${template?.text ?? 'tmp.XXXXXX'}${frame.analysis.effects.length}`);
  if (hasOption(args, '-d', '--directory'))
    rememberWrite(frame, fileKey(frame, `${path}/${HOLE}`, run.cwd), EMPTY, false);
  return `${path}\n`;
}
