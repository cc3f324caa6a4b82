import type { Syntax } from './language.ts';

/** Literal text, or the code of an interpolation. */
export type Part = string | readonly Token[];

interface Place {
  readonly line: number;
  /** How far that line is indented. */
  readonly indent: number;
}

/** `text` is a name, an operator, the bracket that opens a group, or `;` for the end of a statement. */
export type Token = Place & { readonly text: string } & (
    | { readonly kind: 'name' | 'symbol' }
    | { readonly kind: 'group'; readonly tokens: readonly Token[] }
    | { readonly kind: 'string' | 'command' | 'words'; readonly parts: readonly Part[] }
  );

const MAX_NESTING = 100;
const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}', '<': '>' };
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', '\n': '' };
const CHARACTER_CODE = /x([\da-f]{2})|u([\da-f]{4})/iy;
const INDENT = /[ \t]*/y;
const OPERATOR = /\.\.\.?|[=!]==?|[<>]=|=[>~]|->|::|[?&]\.|\?\?|\|\||&&|\/\/|[+.:]=|[\s\S]/y;
const SLASH_PATTERN = /\/(?:\\.|\[(?:\\.|[^\]\\\n]){0,99}\]|[^/\\\n[]){1,500}\/[a-z]*/y;
const BEFORE_PATTERN = new Set('return if unless and or not when while split grep'.split(' '));
const CONTINUES_LINE = new Set(['+', ',', '=', '.', '=>', '||', '\\', ';']);

/** Splits code into tokens, with brackets nested and comments dropped. Throws a RangeError on absurd nesting. */
export function tokenize(code: string, syntax: Syntax): Token[] {
  return new Tokenizer(code, syntax, 1, 0).tokens();
}

class Tokenizer {
  private at = 0;
  private indent = 0;
  /** Heredocs whose text starts on the next line. */
  private readonly pending: { closer: string; interpolates: boolean; parts: Part[] }[] = [];

  constructor(
    private readonly code: string,
    private readonly syntax: Syntax,
    private line: number,
    private depth: number,
  ) {}

  tokens(closer?: string): Token[] {
    if (++this.depth > MAX_NESTING) throw new RangeError(`it nests more than ${MAX_NESTING} levels deep`);
    const tokens: Token[] = [];
    const linesEnd = !this.syntax.freeForm && closer !== ')' && closer !== ']';
    for (let char = this.code[this.at]; char && char !== closer; char = this.code[this.at]) {
      if (char === '\n') {
        if (linesEnd && !CONTINUES_LINE.has(tokens.at(-1)?.text ?? ';'))
          tokens.push({ kind: 'symbol', text: ';', line: this.line, indent: this.indent });
        this.advance(1);
        this.fillHeredocs();
        this.indent = this.take(INDENT)?.[0].length ?? 0;
      } else if (char <= ' ' || char === '\uFEFF') this.at++;
      else if (!this.take(this.syntax.comment)) {
        const token = this.token(char, tokens.at(-1));
        if (token.text === '.' && tokens.at(-1)?.text === ';') tokens.pop();
        if (token.text !== '\\') tokens.push(token);
      }
    }
    this.at++;
    this.depth--;
    return tokens;
  }

  private token(char: string, previous: Token | undefined): Token {
    const { syntax, line, indent } = this;
    const prefixed = previous?.text !== '.' && this.take(syntax.prefixedQuote);
    if (prefixed) {
      const { kind, parts } = this.prefixedString(prefixed[1] ?? '', prefixed[2] ?? '');
      return { kind, text: '"', line, indent, parts };
    }
    if (char === '"' || char === "'" || char === '`') {
      this.at++;
      const kind = char === '`' && syntax.backticksRun ? 'command' : 'string';
      return { kind, text: '"', line, indent, parts: this.parts(char, syntax.interpolating.includes(char)) };
    }
    if (char === '(' || char === '[' || char === '{') {
      this.at++;
      return { kind: 'group', text: char, line, indent, tokens: this.tokens(CLOSERS[char]) };
    }
    const heredoc = char === '<' && this.take(syntax.heredoc);
    if (heredoc) {
      const parts: Part[] = [];
      this.pending.push({ closer: heredoc[2] ?? '', interpolates: heredoc[1] !== "'", parts });
      return { kind: 'string', text: '"', line, indent, parts };
    }
    const expectsValue = !previous || previous.kind === 'symbol' || BEFORE_PATTERN.has(previous.text);
    if (char === '/' && syntax.slashPatterns && expectsValue && this.take(SLASH_PATTERN))
      return { kind: 'name', text: '/pattern/', line, indent };
    const name = this.take(syntax.name)?.[0];
    const text = name ?? this.take(OPERATOR)?.[0] ?? char;
    const operator = Object.hasOwn(syntax.operators, text) ? syntax.operators[text] : undefined;
    return { kind: name && !operator ? 'name' : 'symbol', text: operator ?? text, line, indent };
  }

  /** Python's `f"…"`, Perl's `qx{…}` and `s/…/…/`, Ruby's `%w[…]`. */
  private prefixedString(prefix: string, opener: string): { kind: 'string' | 'command' | 'words'; parts: Part[] } {
    const { line, syntax } = this;
    const body = this.body(opener);
    if (/^(?:s|tr|y)$/.test(prefix) && syntax.slashPatterns)
      this.body(opener in CLOSERS ? (this.take(/\s*(\S)/y)?.[1] ?? opener) : opener);
    const interpolates = syntax.interpolating ? /^(?:qq|q?x|Q|W|)$/.test(prefix) : /f/i.test(prefix);
    const raw = !interpolates && /r/i.test(prefix);
    const parts = raw ? [body] : new Tokenizer(body, syntax, line, this.depth).parts(undefined, interpolates);
    return { kind: prefix.endsWith('x') ? 'command' : /w$/i.test(prefix) ? 'words' : 'string', parts };
  }

  /** The text up to the delimiter that closes `opener`, as written. */
  private body(opener: string): string {
    const closer = CLOSERS[opener] ?? opener;
    const start = this.at;
    let end = start;
    for (let open = 1; end < this.code.length; end++) {
      if (this.code[end] === '\\') end++;
      else if (this.code.startsWith(closer, end)) open--;
      else if (this.code[end] === opener) open++;
      if (open === 0) break;
    }
    this.advance(end + closer.length - start);
    return this.code.slice(start, end);
  }

  private parts(closer: string | undefined, interpolates: boolean): Part[] {
    const parts: Part[] = [];
    let text = '';
    for (let char = this.code[this.at]; char && char !== closer; char = this.code[this.at]) {
      const opened = interpolates && this.take(this.syntax.interpolation);
      if (opened) {
        parts.push(text, opened[1] ? tokenize(opened[1], this.syntax) : this.tokens('}'));
        text = '';
      } else {
        this.advance(1);
        text += char === '\\' ? this.escaped() : char;
      }
    }
    this.at++;
    return [...parts, text];
  }

  private escaped(): string {
    const code = this.take(CHARACTER_CODE);
    if (code) return String.fromCharCode(Number.parseInt(code[1] ?? code[2] ?? '', 16));
    const char = this.code[this.at] ?? '';
    this.advance(1);
    return ESCAPES[char] ?? ('\\\'"`$@'.includes(char) ? char : `\\${char}`);
  }

  private fillHeredocs(): void {
    for (const { closer, interpolates, parts } of this.pending.splice(0)) {
      const { line, at } = this;
      const found = this.take(new RegExp(`([\\s\\S]*?)^[ \\t]*${closer}\\b`, 'my')) ?? this.take(/([\s\S]*)/y);
      const body = found?.[1] ?? this.code.slice(at);
      for (const part of new Tokenizer(body, this.syntax, line, this.depth).parts(undefined, interpolates))
        parts.push(part);
    }
  }

  private take(pattern: RegExp | undefined): RegExpExecArray | null {
    if (!pattern) return null;
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.code);
    if (found) this.advance(found[0].length);
    return found;
  }

  private advance(length: number): void {
    for (const end = this.at + length; this.at < end; this.at++) if (this.code[this.at] === '\n') this.line++;
  }
}
