import { quote } from '../core/quote.ts';
import { derive, EMPTY, HOLE, isKnown, isLiteral, lineOf, NUL, type Word } from './word.ts';

const ESCAPES: Record<string, string> = { a: '\x07', b: '\b', e: '\x1b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };
const ESCAPE = /\\(?:x([\da-fA-F]{1,2})|u([\da-fA-F]{1,4})|(0[0-7]{0,3}|[0-7]{1,3})|([abefnrtv\\])|[cEU])/g;
const DIRECTIVE = /(%[-+ #0]?[\d.*]{0,12}.?)/s;

/** Text with its backslash escapes replaced, as by `echo -e`. */
export function unescaped(text: string): string {
  return text.replace(ESCAPE, (_, hex, unicode, octal, letter) => {
    if (letter) return ESCAPES[letter] ?? letter;
    if (!(hex ?? unicode ?? octal)) return HOLE;
    const code = octal ? Number.parseInt(octal, 8) : Number.parseInt(hex ?? unicode, 16);
    return code === 0 ? NUL : String.fromCharCode(code);
  });
}

/** What `echo` prints. */
export function echoed(args: readonly Word[]): Word {
  const start = args.findIndex(({ text }) => !/^-[neE]+$/.test(text));
  const words = start < 0 ? [] : args.slice(start);
  const flags = args.slice(0, args.length - words.length).reduce((all, { text }) => all + text, '');
  const line = lineOf(words);
  return derive((flags.includes('e') ? unescaped(line) : line) + (flags.includes('n') ? '' : '\n'), words);
}

/** What `printf` prints. The format is used again until the arguments run out. */
export function formatted(args: readonly Word[]): Word {
  const [format, ...values] = args[0]?.text === '--' ? args.slice(1) : args;
  if (!format || format.text.length * values.length > 1e6) return derive(HOLE, args);
  const pieces = format.text.split(DIRECTIVE);
  let text = '';
  let used = 0;
  do {
    for (const [at, piece] of pieces.entries()) {
      if (at % 2 === 0) text += unescaped(piece);
      else text += piece === '%%' ? '%' : converted(piece, values[used++] ?? { text: '' });
    }
  } while (used > 0 && used < values.length);
  return derive(isKnown(format) || values.length === 0 ? text : text + HOLE, args);
}

/** Whether `printf` only prints. `%n` assigns to a variable, and zsh evaluates the value for a number as arithmetic. */
export function onlyPrints(args: readonly Word[]): boolean {
  const [format = EMPTY, ...values] = args[0]?.text === '--' ? args.slice(1) : args;
  const directives = format.text.split(DIRECTIVE).filter((piece, at) => at % 2 === 1 && piece !== '%%');
  const isText = (directive = '%s') => /^[^*]*[sbqc]$/.test(directive);
  if (directives.every(isText)) return true;
  if (directives.some((directive) => !/^[^*]*[sbqcdiouxXfeEgG]$/.test(directive))) return false;
  const isNumber = ({ text, digits }: Word) => (digits ? /^[-\d.\0]*$/ : /^[-\d.]*$/).test(text);
  return values.every(
    (value, at) => isNumber(value) || (isText(directives[at % directives.length]) && !value.splits && !value.glob),
  );
}

function converted(directive: string, value: Word): string {
  if (directive === '%s') return value.text;
  if (directive === '%b') return unescaped(value.text);
  if (directive === '%c' && isLiteral(value)) return value.text.charAt(0);
  if (directive === '%q') return quote(value.text);
  return directive === '%d' && /^[1-9]\d*$/.test(value.text) ? value.text : HOLE;
}
