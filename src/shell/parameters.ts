import { calculate } from './arithmetic.ts';
import { doubt } from './doubts.ts';
import { BREAK, DEFAULT_SEPARATORS, joinPieces, type Piece } from './fields.ts';
import { MOST_VALUES, spend } from './limits.ts';
import { assign, elementsOf, lookUp, pick, type Scope, workingFolder } from './scope.ts';
import { ARGUMENTS, bind, isOn } from './state.ts';
import type { ParameterExpansionPart, ParameterOperation, WordNode } from './syntax.ts';
import { changeCase, removePattern, replacePattern } from './text-operations.ts';
import { concat, derive, EMPTY, HOLE, isKnown, isLiteral, SOME_NUMBER, UNKNOWN, type Word } from './word.ts';

/** The ways of expanding what is nested in a parameter expansion. */
export interface Expander {
  pieces(word: WordNode, scope: Scope, quoted: boolean): Piece[];
  text(text: string, scope: Scope): Word;
}

type Parameter = Pick<ParameterExpansionPart, 'parameter' | 'text'> &
  Partial<Pick<ParameterExpansionPart, 'prefix' | 'index' | 'operation'>>;

const NUMBERS = new Set(['?', '$', '!', 'RANDOM', 'SECONDS', 'LINENO', 'PPID', 'BASHPID', 'UID', 'EUID', 'PIPESTATUS']);

/** The value of IFS. */
export function separatorsOf(scope: Scope): string {
  const word = lookUp(scope, 'IFS')?.words[0];
  if (word && !isKnown(word)) scope.context.host.unknown('IFS is not known.');
  return word && isKnown(word) ? word.text : DEFAULT_SEPARATORS;
}

/** Expands `$name` or `${…}`. */
export function expandParameter(part: Parameter, scope: Scope, quoted: boolean, expander: Expander): Piece[] {
  const { parameter, prefix, index, operation } = part;
  let words = selected(part, scope, expander);
  if (prefix === '#') return [lengthOf(words, part)];
  if (prefix === '!') words = indirect(words, part, scope);
  if (operation?.type === 'Default') {
    const chosen = withDefault(words, parameter, operation, scope, () => operandOf(operation, scope, quoted, expander));
    if ('pieces' in chosen) return chosen.pieces;
    words = chosen.words;
  } else if (operation) {
    words = operate(words, part, operation, scope, expander);
  } else if (isOn(scope.state, 'nounset') && !isList(part)) {
    words = [nonEmpty(words[0] ?? UNKNOWN)];
  }
  if (!isList(part))
    return [quoted ? { ...(words[0] ?? EMPTY), splits: undefined } : { ...EMPTY, ...words[0], fresh: true }];
  const separator = parameter === '*' || index?.text === '*' ? separatorsOf(scope).charAt(0) : undefined;
  if (separator || (quoted && separator === ''))
    return [{ ...concat(words, separator), ...(!quoted && { fresh: true }) }];
  return words.flatMap((word, at) => [...(at > 0 ? [BREAK] : []), quoted ? word : { ...word, fresh: true }]);
}

/** Whether a parameter stands for all the elements of an array, or all the arguments. */
export function isList({ parameter, index }: Parameter): boolean {
  return parameter === '@' || parameter === '*' || index?.text === '@' || index?.text === '*';
}

/** The elements that a parameter and its subscript name. None if it is unset. */
function selected(part: Parameter, scope: Scope, expander: Expander): readonly Word[] {
  const all = named(part.parameter, scope);
  // A name from the environment may be unset, and as a list it is then no word at all.
  if (isList(part))
    return all.map((word) => (word.variables?.[0] === part.parameter ? { ...word, splits: true } : word));
  if ((part.index || all.length > 1) && !NUMBERS.has(part.parameter)) {
    doubt(scope.context, `bash and zsh take different elements for ${part.text}.`);
  }
  const at = part.index ? Number(calculate(part.index.text, scope, expander.text).text) : 0;
  if (!Number.isNaN(at) || all.length > MOST_VALUES) return elementAt(all, at);
  const any = derive(HOLE, all);
  return [pick(scope, [...all.filter(isKnown), any], () => any)];
}

function named(name: string, scope: Scope): readonly Word[] {
  if (NUMBERS.has(name)) return [SOME_NUMBER];
  if (name === '_') return [UNKNOWN];
  if (name === 'IFS' && !lookUp(scope, name)) return [{ text: DEFAULT_SEPARATORS }];
  if (name === 'PWD' && !lookUp(scope, name)) return [{ text: workingFolder(scope) ?? HOLE }];
  if (!/^([@*#]|[1-9]\d*)$/.test(name)) return elementsOf(scope, name);
  const given = lookUp(scope, ARGUMENTS)?.words ?? [];
  if (name === '#') return [countOf(given)];
  return name === '@' || name === '*' ? given : elementAt(given, Number(name) - 1);
}

/** After a word that may be any number of words, it is not known which element is which. */
function elementAt(words: readonly Word[], at: number): readonly Word[] {
  const vague = words.findIndex(({ splits, glob }) => splits || glob);
  if (Number.isNaN(at) || (vague >= 0 && (at > vague || at < 0))) return [derive(HOLE, words)];
  const word = words.at(at);
  return word ? [word] : [];
}

function countOf(words: readonly Word[]): Word {
  return words.some(({ splits, glob }) => splits || glob) ? SOME_NUMBER : { text: String(words.length) };
}

function lengthOf(words: readonly Word[], part: Parameter): Word {
  if (isList(part)) return countOf(words);
  return words.every(isLiteral) ? { text: String(words[0]?.text.length ?? 0) } : SOME_NUMBER;
}

function indirect([name]: readonly Word[], part: Parameter, scope: Scope): readonly Word[] {
  if (isList(part) || part.operation?.type === 'Names') return [{ text: HOLE, splits: true }];
  if (name && /^\w+$/.test(name.text)) return named(name.text, scope).slice(0, 1);
  scope.context.host.unknown(`${part.text} names a variable that is not known.`);
  return [UNKNOWN];
}

function nonEmpty(word: Word): Word {
  return isKnown(word) ? word : { ...word, filled: true };
}

function operandOf({ operand }: { operand: WordNode }, scope: Scope, quoted: boolean, expander: Expander): Piece[] {
  const pieces = expander.pieces(operand, scope, quoted);
  // Unquoted text in the operand is split like any other result of the expansion.
  const plain = !quoted && !/['"\\]/.test(operand.text);
  return plain ? pieces.map((piece) => (piece === BREAK ? piece : { ...piece, fresh: true })) : pieces;
}

function withDefault(
  words: readonly Word[],
  name: string,
  { operator }: { operator: string },
  scope: Scope,
  operand: () => Piece[],
): { words: readonly Word[] } | { pieces: Piece[] } {
  const whole = concat(words);
  const colon = operator.startsWith(':');
  const mayBeMissing = words.length > 0 && !whole.filled && whole.text !== '' && !/[^\0]/.test(whole.text);
  if (operator.endsWith('?')) {
    operand();
    const checked = whole.text === '' && (colon || words.length === 0) ? [nonEmpty(UNKNOWN)] : words.map(nonEmpty);
    if (mayBeMissing && /^[A-Za-z_]/.test(name)) refine(scope, name);
    return { words: checked };
  }
  const missing = mayBeMissing ? pick(scope, [true, false], () => true) : colon ? !whole.text : words.length === 0;
  if (operator.endsWith('+')) {
    if (!missing || !scope.context.host.inScript) {
      const pieces = operand();
      if (!missing) return { pieces };
    }
    return { words: [] };
  }
  if (!missing) return { words: colon ? words.map(nonEmpty) : words };
  const pieces = operand();
  if (operator.endsWith('=')) assign(scope, name, [joinPieces(pieces)]);
  return { pieces };
}

/** Notes that a variable has been found not to be empty. */
export function refine(scope: Scope, name: string): void {
  const value = lookUp(scope, name);
  const words = (value?.words ?? [scope.context.host.variable(name)]).map(nonEmpty);
  scope.state = bind(scope.state, name, [{ ...value, words }]);
}

function operate(
  words: readonly Word[],
  part: Parameter,
  operation: Exclude<ParameterOperation, { type: 'Default' }>,
  scope: Scope,
  expander: Expander,
): readonly Word[] {
  const expand = (word: WordNode | undefined) => (word ? expander.pieces(word, scope, false) : []);
  if (words.some(({ text }) => /\P{ASCII}/u.test(text))) doubt(scope.context, `${part.text} depends on the locale.`);
  switch (operation.type) {
    case 'Remove': {
      const pattern = expand(operation.operand);
      spend(scope.context.budget, (words.length * joinPieces(pattern).text.length) / 10);
      return words.map((word) => removePattern(word, operation.operator, pattern));
    }
    case 'Replace': {
      const [pattern, replacement] = [expand(operation.pattern), joinPieces(expand(operation.replacement))];
      for (const { text } of words) spend(scope.context.budget, (text.length * joinPieces(pattern).text.length) / 10);
      return words.map((word) => replacePattern(word, operation.operator, pattern, replacement));
    }
    case 'CaseModification': {
      const plain = expand(operation.operand).every(({ text }) => text === '');
      return words.map((word) => (plain ? changeCase(word, operation.operator) : derive(HOLE, [word])));
    }
    case 'Slice': {
      const number = (word: WordNode) => Number(calculate(word.text, scope, expander.text).text);
      return slice(words, part, number(operation.offset), operation.length && number(operation.length));
    }
    case 'Transform':
      if (operation.operand.text === 'P') {
        scope.context.host.unknown(`${part.text} runs what the variable holds.`);
        for (const { text } of words) expander.text(text, scope);
      }
      return [derive(HOLE, words)];
    case 'Names':
      return words;
    case 'Unknown':
      scope.context.host.unparsed(`${part.text} is not an expansion that bash has.`);
      expander.text(part.text.slice(2, -1), scope);
      return [UNKNOWN];
  }
}

function slice(words: readonly Word[], part: Parameter, offset: number, length: number | undefined): readonly Word[] {
  const exact = isList(part) ? countOf(words.slice(0, -1)) !== SOME_NUMBER : words.every(isLiteral);
  if (Number.isNaN(offset) || Number.isNaN(length) || !exact) return [{ ...derive(HOLE, words), splits: true }];
  if (!isList(part)) return words.map((word) => derive(word.text.slice(offset).slice(0, length), [word]));
  const all = part.index ? words : [UNKNOWN, ...words];
  const last = words.at(-1);
  const rest = all.slice(offset).slice(0, length);
  return rest.length === 0 && last?.splits ? [last] : rest;
}
