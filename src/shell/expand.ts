import { flatMap } from '../core/lists.ts';
import { calculate } from './arithmetic.ts';
import { expandBraces } from './braces.ts';
import { nested } from './context.ts';
import { doubtZshExpansions } from './doubts.ts';
import { joinPieces, type Piece, splitFields } from './fields.ts';
import { checkLimit, spend, spendOn } from './limits.ts';
import { type Expander, expandParameter, isList, separatorsOf } from './parameters.ts';
import { capture, elementsOf, pick, type Scope, workingFolder } from './scope.ts';
import { type ParsedScript, parseUnquoted, parseWords, partsOf, type WordNode, type WordPart } from './syntax.ts';
import { derive, EMPTY, HOLE, isKnown, NUL, SOME_NUMBER, UNKNOWN, type Word } from './word.ts';

const EXPANDER: Expander = { pieces: expandPieces, text: expandText };

// Most words have nothing in them to expand, and the parser need not take those apart.
const PLAIN = /^[\w./:%,-][\w./:%,=@+-]*$/;
const ONLY_QUOTED = /^(?:'[^'\0]*'|"[^"$`\\\0]*")$/;

/** The arguments that one word of a command becomes. */
export function expandWord(node: WordNode, scope: Scope): Word[] {
  if (PLAIN.test(node.text)) return [{ text: node.text }];
  if (ONLY_QUOTED.test(node.text)) return [{ text: node.text.slice(1, -1) }];
  const { parts } = node;
  const braces = parts?.some((part) => part.type === 'BraceExpansion');
  const words = parts && braces ? expandBraces(parts).flatMap((each) => reparse(each, scope)) : [node];
  const fields = flatMap(words, (word) => splitFields(expandPieces(word, scope, false), () => separatorsOf(scope)));
  spend(scope.context.budget, fields.length / 10);
  return fields;
}

/** A word where the shell neither splits nor matches names, as in an assignment. */
export function expandWhole(node: WordNode, scope: Scope): Word {
  const parts = partsOf(node);
  const word = joinPieces(expandPieces(node, scope, false));
  return word.glob && parts.some(({ type }) => type === 'Glob') ? { ...word, glob: undefined } : word;
}

/** Text in which only `$` and backticks are special. */
export function expandText(text: string, scope: Scope): Word {
  const { parts, source } = parseUnquoted(text);
  const { context } = scope;
  checkLimit('nesting', context.depth);
  const inner = {
    ...scope,
    context: nested(context, { depth: context.depth + 1, source: { ...context.source, text: source } }),
  };
  const word = expandQuoted(parts, inner);
  Object.assign(scope, inner, { context });
  return source === text ? word : { ...word, text: word.text.slice(0, -1) };
}

/** Parts as they expand between double quotes or in a here-document. */
export function expandQuoted(parts: readonly WordPart[], scope: Scope): Word {
  doubtZshExpansions(parts, scope.context);
  return joinPieces(flatMap(parts, (part) => expandPart(part, scope, true)));
}

export function expandArithmetic(text: string, scope: Scope): Word {
  return calculate(text, scope, expandText);
}

export function expandPieces(node: WordNode, scope: Scope, quoted: boolean): Piece[] {
  const parts = partsOf(node);
  doubtZshExpansions(parts, scope.context);
  return flatMap(parts, (part, at) => {
    const home = at === 0 && !quoted && part.type === 'Literal' && withTilde(part, parts.length === 1, scope);
    return home || expandPart(part, scope, quoted);
  });
}

function reparse(text: string, scope: Scope): readonly WordNode[] {
  spend(scope.context.budget, 0.5);
  const words = parseWords(text.replace(/^#/, '\\#'));
  if (!words) scope.context.host.unparsed('Its braces do not make whole words.');
  return words ?? [];
}

/** bash expands a tilde at the start of a word, and after the `=` of one that looks like an assignment. */
function withTilde(
  { text, value }: { text: string; value: string },
  isAll: boolean,
  scope: Scope,
): Piece[] | undefined {
  const [found, before = '', user = '', slash] = /^(\w+=)?~([\w.+-]*)(\/|$)/.exec(text) ?? [];
  if (!found || (!slash && !isAll)) return undefined;
  return [{ text: before }, folderOf(user, scope), literal(value.slice(before.length + 1 + user.length), scope)];
}

function folderOf(user: string, scope: Scope): Word {
  if (user === '+') return { text: workingFolder(scope) ?? HOLE };
  if (user === '-') return elementsOf(scope, 'OLDPWD')[0] ?? UNKNOWN;
  if (user === '') return elementsOf(scope, 'HOME')[0] ?? scope.context.host.variable('HOME');
  const own = scope.context.host.variable('HOME').text;
  return { text: user === 'root' ? '/root' : own.replace(/^\/root$/, '/home/root').replace(/[^/]*$/, user) };
}

/** A hole in the code itself is text that an outer shell put there. */
function literal(text: string, { context }: Scope): Piece {
  return isKnown({ text }) ? { text } : derive(text, [context.source]);
}

function expandPart(part: WordPart, scope: Scope, quoted: boolean): Piece[] {
  const pieces = piecesOf(part, scope, quoted);
  for (const piece of pieces) spendOn(scope.context.budget, piece);
  return pieces;
}

function piecesOf(part: WordPart, scope: Scope, quoted: boolean): Piece[] {
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
      return [literal(part.value, scope)];
    case 'AnsiCQuoted':
      return [literal(isKnown(part) ? part.value.replace(/\0.*/s, '') : part.value, scope)];
    case 'DoubleQuoted':
    case 'LocaleString': {
      doubtZshExpansions(part.parts, scope.context);
      const pieces = flatMap(part.parts, (child) => expandPart(child, scope, true));
      const vanishes = part.parts.some((child) => child.text === '$@' || ('parameter' in child && isList(child)));
      return pieces.length > 0 || vanishes ? pieces : [EMPTY];
    }
    case 'Glob':
    case 'ExtendedGlob':
      return [globOf(part, scope, quoted)];
    case 'BraceExpansion':
      if (!part.parts) return [literal(part.text.replace(/\\(.)/gs, '$1'), scope)];
      return [{ text: '{' }, ...part.parts.flatMap((child) => expandPart(child, scope, quoted)), { text: '}' }];
    case 'SimpleExpansion':
      return expandParameter(
        { parameter: part.text.slice(1).replaceAll('\\\n', ''), text: part.text },
        scope,
        quoted,
        EXPANDER,
      );
    case 'ParameterExpansion':
      return expandParameter(part, scope, quoted, EXPANDER);
    case 'ArithmeticExpansion':
      return [expandArithmetic(part.text.startsWith('$[') ? part.text.slice(2, -1) : part.text.slice(3, -2), scope)];
    case 'CommandExpansion': {
      const output = substitute(part.script, scope);
      let end = output.text.length;
      while (output.text[end - 1] === '\n') end--;
      const word = derive(output.text.slice(0, end).replaceAll(NUL, ''), [output]);
      // `$(< file)` keeps its file, in case it is run as code.
      return [
        {
          ...(output.digits && SOME_NUMBER),
          ...('file' in output && { file: output.file }),
          ...word,
          ...(!quoted && { fresh: true }),
        },
      ];
    }
    case 'ProcessSubstitution': {
      if (part.operator === '>' && part.script) scope.readers = [...(scope.readers ?? []), part.script];
      const output = part.operator === '<' ? substitute(part.script, scope) : EMPTY;
      return [derive(scope.context.host.pipe(output), [output])];
    }
  }
}

function globOf(part: WordPart & { type: 'Glob' | 'ExtendedGlob' }, scope: Scope, quoted: boolean): Piece {
  spend(scope.context.budget, 1);
  const inner = part.parts && expandQuoted(part.parts, scope);
  if (part.type === 'Glob') {
    const text = inner ? `[${inner.text}]` : part.value;
    return { ...derive(text, inner ? [inner] : []), ...(!quoted && { glob: true }) };
  }
  // zsh, which Claude Code may be using, reads these brackets as qualifiers, and those can run code.
  scope.context.host.unknown(`The pattern ${part.text} means different things in different shells.`);
  return { text: `${part.operator}(${inner?.text ?? part.pattern})`, glob: true };
}

function substitute(script: ParsedScript | undefined, scope: Scope): Word {
  if (!script) {
    scope.context.host.unparsed('A substitution is nested too deeply to parse.');
    return UNKNOWN;
  }
  const outcome = capture(script, scope.state, nested(scope.context, { tested: true, captured: true }));
  const { texts } = outcome;
  scope.substituted = outcome;
  return pick(scope, texts, () => derive(HOLE, texts));
}
