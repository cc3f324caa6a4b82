import { bind, clausesOf } from './bindings.ts';
import { Scope } from './scope.ts';
import type { ScriptState } from './script.ts';
import type { Token } from './tokens.ts';
import { listOf, madeFrom, UNKNOWN, type Value } from './value.ts';

/** A function that the script defines and gives a name. */
interface Definition {
  readonly name: string;
  readonly parameters: readonly Token[];
  readonly body: readonly Token[];
  /** The body is one expression, which is its result. */
  readonly isExpression?: boolean;
  /** The place of the first token after it. */
  readonly end: number;
}

const KEYWORDS = new Set(['def', 'function', 'sub']);
/** How far after the parameters a body may start, past the type of the result. */
const LONGEST_TYPE = 20;
const MAX_DEPTH = 20;

/** The definition that starts at a token, if one does. */
export function definitionAt(tokens: readonly Token[], at: number): Definition | undefined {
  const [first, second] = [tokens[at], tokens[at + 1]];
  if (first && second?.text === '=') return assigned(first.text, tokens, at + 2);
  if (!first || !KEYWORDS.has(first.text) || second?.kind !== 'name') return undefined;
  const parameters = inParentheses(tokens[at + 2]);
  const start = at + (parameters ? 3 : 2);
  const body = first.text === 'def' ? indented(tokens, start, first) : braced(tokens, start);
  return body && { name: second.text, parameters: parameters ?? [], ...body };
}

/** `function (a) {…}`, `(a) => …`, `a => …` or `lambda a: …`. */
function assigned(name: string, tokens: readonly Token[], from: number): Definition | undefined {
  const at = tokens[from]?.text === 'async' ? from + 1 : from;
  const head = tokens[at];
  if (head?.text === 'function') {
    const body = braced(tokens, at + 2);
    return body && { name, parameters: inParentheses(tokens[at + 1]) ?? [], ...body };
  }
  const isLambda = head?.text === 'lambda';
  const isTyped = head?.text === '(' && tokens[at + 1]?.text === ':';
  const arrow = isLambda || isTyped ? placeOf(isLambda ? ':' : '=>', tokens, at) : at + 1;
  if (!head || arrow === undefined || (!isLambda && tokens[arrow]?.text !== '=>')) return undefined;
  const parameters = isLambda ? tokens.slice(at + 1, arrow) : (inParentheses(head) ?? [head]);
  const block = !isLambda && tokens[arrow + 1]?.text === '{' && braced(tokens, arrow + 1);
  if (block) return { name, parameters, ...block };
  let end = arrow + 1;
  while (end < tokens.length && tokens[end]?.text !== ';' && tokens[end]?.text !== ',') end++;
  return { name, parameters, body: tokens.slice(arrow + 1, end), isExpression: true, end };
}

function inParentheses(token: Token | undefined): readonly Token[] | undefined {
  return token?.kind === 'group' && token.text === '(' ? token.tokens : undefined;
}

/** Where a token comes next in this statement, or right after it. */
function placeOf(wanted: string, tokens: readonly Token[], from: number): number | undefined {
  for (let at = from; at < from + LONGEST_TYPE; at++) {
    if (tokens[at]?.text === wanted) return at;
    if (at > from && tokens[at - 1]?.text === ';') break;
  }
  return undefined;
}

function braced(tokens: readonly Token[], from: number): Pick<Definition, 'body' | 'end'> | undefined {
  const at = placeOf('{', tokens, from) ?? -1;
  const block = tokens[at];
  return block?.kind === 'group' ? { body: block.tokens, end: at + 1 } : undefined;
}

/** The rest of the head's line and the lines that are indented further. Ruby is taken to be indented as usual. */
function indented(tokens: readonly Token[], from: number, head: Token): Pick<Definition, 'body' | 'end'> {
  let end = from;
  for (let token = tokens[end]; token; token = tokens[++end]) {
    if (tokens[end - 1]?.text !== ';') continue;
    if (token.line === head.line ? token.text === 'end' : token.indent <= head.indent) break;
  }
  return { body: tokens.slice(from, end), end };
}

/**
 * Makes a function callable. Its body is read at each call, with that call's arguments. One that is never seen to be
 * called is read at the end with none, since it may be called by ways that are not followed.
 */
export function define(script: ScriptState, { name, parameters, body, isExpression }: Definition): void {
  const { variables: outer, bodies } = script;
  const clauses = clausesOf(parameters);
  const isMethod = clauses[0]?.[0]?.text === 'self';
  const [key] = body;
  let isRunning = false;

  const invoke = (given?: Value): Value => {
    const isRepeat = key !== undefined && bodies.get(key) === 'read';
    if (!key || isRunning || script.depth >= MAX_DEPTH || (isRepeat && !script.mayRepeat()))
      return madeFrom([given ?? UNKNOWN]);
    bodies.set(key, 'read');
    const [caller, scope] = [script.variables, new Scope(outer)];
    script.variables = scope;
    script.depth++;
    isRunning = true;
    bindParameters(script, clauses.slice(isMethod ? 1 : 0), given);
    const { items = [] } = script.read(body);
    isRunning = false;
    script.depth--;
    script.variables = caller;
    const [result, ...others] = isExpression ? items : scope.returned;
    return result && others.length === 0 ? result : madeFrom([given ?? UNKNOWN, ...scope.returned]);
  };

  if (isMethod) outer.assign(`self.${name}`, { ...UNKNOWN, invoke });
  else outer.set(name, { ...UNKNOWN, invoke });
  if (key && !bodies.has(key)) bodies.set(key, invoke);
}

function bindParameters(script: ScriptState, clauses: readonly Token[][], given: Value | undefined): void {
  const items = given?.items ?? [];
  // Perl's functions take their arguments from this list.
  script.variables.set('@_', listOf([...items]));
  for (const [index, clause] of clauses.entries()) {
    const at = clause.findIndex(({ kind }) => kind !== 'symbol');
    const target = clause[at];
    const equals = clause.findIndex(({ text }) => text === '=');
    if (!target) continue;
    // One mark is `*rest` or `...rest`, and two are `**keywords`.
    if (!given || at > 1) bind(script, target, UNKNOWN);
    else if (at === 1) bind(script, target, listOf(items.slice(index)));
    else {
      const value = given.fields?.get(target.text) ?? items[index];
      const usual = value || equals < 0 ? undefined : script.read(clause.slice(equals + 1)).items?.[0];
      bind(script, target, value ?? usual ?? UNKNOWN);
    }
  }
}
