import { HOLE } from '../../shell/word.ts';
import { bind, bindImports } from './bindings.ts';
import { call, isCallable, meaningOf, memberOf, named } from './calls.ts';
import { environmentVariable, format, joinPaths } from './computations.ts';
import { define, definitionAt } from './functions.ts';
import { OPERATIONS } from './operations.ts';
import type { ScriptState } from './script.ts';
import type { Token } from './tokens.ts';
import { concatenate, elementOf, listOf, literal, madeFrom, textOf, UNKNOWN, type Value, weightOf } from './value.ts';

const PREFIXES = new Set('await new my our local const let var async'.split(' '));
const MAX_SPREAD = 100;
const ENDS_BARE_CALL = new Set('; if unless or and || && do for foreach while'.split(' '));
const VISITS = new Set('each forEach map flatMap then'.split(' '));

/**
 * Goes through tokens once, in order, making every call that it meets. It knows no control flow: each branch
 * counts as run. The result is the list of the comma-separated expressions.
 */
export function evaluate(script: ScriptState, tokens: readonly Token[], inCall = false): Value {
  // A comprehension names its variable after using it.
  const loop = inCall ? tokens.findIndex(({ text }) => text === 'for') : -1;
  if (loop > 0) new Evaluation(script, tokens.slice(loop)).list(false);
  return new Evaluation(script, loop > 0 ? tokens.slice(0, loop) : tokens).list(inCall);
}

class Evaluation {
  private at = 0;

  constructor(
    private readonly script: ScriptState,
    private readonly tokens: readonly Token[],
  ) {}

  list(inCall: boolean, ends?: ReadonlySet<string>): Value {
    const items: Value[] = [];
    let fields: Map<string, Value> | undefined;
    let startsItem = true;
    for (let token = this.peek(); token && !ends?.has(token.text); token = this.peek()) {
      const next = this.peek(1)?.text;
      if (token.kind === 'symbol') {
        startsItem ||= token.text === ',';
        this.at++;
      } else if (!this.declaration(token, inCall)) {
        const isField = startsItem && token.kind !== 'group' && (next === ':' || (inCall && next === '='));
        const isSpread = inCall && startsItem && /^(?:\*|\.\.\.)$/.test(this.peek(-1)?.text ?? '');
        if (isField) this.at += 2;
        const value = this.item();
        if (isField) fields = (fields ?? new Map()).set('parts' in token ? String(token.parts[0]) : token.text, value);
        else if (isSpread && value.items) items.push(...value.items.slice(0, MAX_SPREAD));
        else if (startsItem) items.push(value);
        startsItem = false;
      }
    }
    return listOf(items, fields);
  }

  /** Beside an operator that is not followed, as in `!key` or `key == null`, a secret is tested and not passed on. */
  private item(): Value {
    const before = this.peek(-1)?.text;
    const value = this.expression();
    const isAlone = before !== '!' && before !== 'not' && /^[,;]$/.test(this.peek()?.text ?? ';');
    return value.isSecret && !isAlone ? UNKNOWN : value;
  }

  private peek(ahead = 0): Token | undefined {
    return this.tokens[this.at + ahead];
  }

  private skip(text: string): boolean {
    const found = this.peek()?.text === text;
    if (found) this.at++;
    return found;
  }

  /** Reads an import, the head of a function or loop, or a name with a type, if one starts here. */
  private declaration(token: Token, inCall: boolean): boolean {
    const { script } = this;
    const [second, third, fourth] = [this.peek(1), this.peek(2), this.peek(3)];
    const startsStatement = !inCall && /^[;:]$/.test(this.peek(-1)?.text ?? ';');
    const definition = definitionAt(this.tokens, this.at);
    if (startsStatement && /^(?:import|from)$/.test(token.text) && second && !/^[(=:.]$/.test(second.text)) {
      const start = this.at;
      while (this.peek() && this.peek()?.text !== ';') this.at++;
      bindImports(script, this.tokens.slice(start, this.at));
    } else if (definition) {
      define(script, definition);
      this.at = definition.end;
    } else if (token.text === 'return') {
      this.at++;
      script.variables.returned.push(this.expression());
    } else if (token.text === 'for' && third?.text === ',') {
      const start = this.at + 1;
      while (this.peek() && !/^(?:in|;)$/.test(this.peek()?.text ?? '')) this.at++;
      const names = this.tokens.slice(start, this.at++);
      bind(script, { ...token, kind: 'group', text: '(', tokens: names }, elementOf(this.expression()));
    } else if (second && (third?.text === 'of' || (token.text === 'for' && third?.text === 'in'))) {
      this.at += 3;
      bind(script, second, elementOf(this.expression()));
    } else if (/^for(?:each)?$/.test(token.text) && second?.text === 'my' && third) {
      this.at += 3;
      bind(script, third, elementOf(this.operand()));
    } else if (
      startsStatement &&
      second?.text === ':' &&
      fourth?.text === '=' &&
      !/^(?:try|else|except|finally)$/.test(token.text)
    ) {
      this.at += 4;
      bind(script, token, this.expression());
    } else if (startsStatement && second?.text === ',' && fourth?.text === '=' && third) {
      this.at += 4;
      const first = this.sum();
      const values = this.skip(',') ? [first, this.sum()] : (first.items ?? []);
      for (const [index, target] of [token, third].entries()) bind(script, target, values[index] ?? madeFrom([first]));
    } else if (PREFIXES.has(token.text) && second?.kind !== 'symbol') this.at++;
    else return false;
    return true;
  }

  private expression(): Value {
    const target = this.peek();
    const operator = this.peek(1)?.text;
    if (target && (operator === '=' || operator === '+=')) {
      const before = operator === '+=' ? [this.script.variables.get(target.text) ?? UNKNOWN] : [];
      const isOuter = !PREFIXES.has(this.peek(-1)?.text ?? '') && this.script.language.syntax.outer?.test(target.text);
      this.at += 2;
      const value = concatenate([...before, this.sum()]);
      if (isOuter && target.kind === 'name') this.script.variables.assign(target.text, value);
      else bind(this.script, target, value);
      return value;
    }
    const value = this.sum();
    const alias = this.peek()?.text === 'as' ? this.peek(1) : undefined;
    if (alias) bind(this.script, alias, value);
    return value;
  }

  private sum(): Value {
    let value = this.chain();
    for (;;) {
      this.script.spend(weightOf(value));
      const isAdjacent = this.peek()?.text === '"' && this.peek(-1)?.text === '"';
      if (isAdjacent || this.skip('+')) value = concatenate([value, this.chain()]);
      else if (this.skip('/')) value = joinPaths([value, this.chain()]);
      else if (this.skip('%')) {
        const filling = this.chain();
        value = format([value, ...(filling.items ?? [filling])]);
      } else if (this.skip('||')) {
        const fallback = this.chain();
        if (textOf(value) === textOf(UNKNOWN) && !value.from) value = fallback;
      } else return value;
    }
  }

  private operand(): Value {
    const { script } = this;
    while (PREFIXES.has(this.peek()?.text ?? '') && this.peek(1)?.kind === 'name') this.at++;
    const token = this.peek();
    if (!token || token.kind === 'symbol') return UNKNOWN;
    this.at++;
    if (token.kind === 'group') {
      const list = evaluate(script, token.tokens, token.text !== '{');
      if (token.text === '{') return { texts: list.texts, from: list.from, fields: this.fieldsOf(token.tokens, list) };
      return token.text === '(' && list.items?.length === 1 ? (list.items[0] ?? list) : list;
    }
    if (!('parts' in token)) return script.variables.get(token.text) ?? named(script, token.text);
    const text = concatenate(
      token.parts.map((part) =>
        typeof part === 'string' ? literal(part) : (evaluate(script, part).items?.[0] ?? UNKNOWN),
      ),
    );
    if (token.kind === 'words') return listOf(textOf(text).trim().split(/\s+/).map(literal));
    if (token.kind === 'string') return text;
    return OPERATIONS.shell({ script, name: '`', args: [text], options: new Map(), line: token.line });
  }

  /** The entries of an object, those in the short form `{ cwd }` included. A hole names those that are not followed. */
  private fieldsOf(tokens: readonly Token[], { fields }: Value): Map<string, Value> {
    const isEdge = (at: number) => /^[,;]$/.test(tokens[at]?.text ?? ',');
    const short = tokens.filter(({ kind }, at) => kind === 'name' && isEdge(at - 1) && isEdge(at + 1));
    const valued = short.map(({ text }) => [text, this.script.variables.get(text) ?? UNKNOWN] as const);
    const all = new Map([...valued, ...(fields ?? [])]);
    return all.size === 0 && tokens.some(({ text }) => text !== ';') ? all.set(HOLE, UNKNOWN) : all;
  }

  /** An operand, with the members, subscripts and calls that follow it. */
  private chain(): Value {
    const { script } = this;
    let value = this.operand();
    let receiver: Value | undefined;
    for (;;) {
      script.spend(weightOf(value));
      const token = this.peek();
      const line = token?.line ?? this.peek(-1)?.line ?? 1;
      const owner = receiver;
      const key = token?.text === '.' ? this.peek(1) : undefined;
      const { bareCalls } = script.language.syntax;
      receiver = undefined;
      if (token?.kind === 'group' && token.text === '(') {
        this.at++;
        value = call(script, value, evaluate(script, token.tokens, true), line, owner);
      } else if (
        owner ||
        (isCallable(script, value) && (token?.text === '"' || (bareCalls && !this.isModule(value))))
      ) {
        const takesList = token && token.kind !== 'symbol' && (bareCalls || token.text === '"');
        const list = takesList && !ENDS_BARE_CALL.has(token.text) ? this.bareArguments() : listOf([]);
        value = call(script, value, list, line, owner);
      } else if (key?.kind === 'name') {
        this.at += 2;
        if (VISITS.has(key.text)) this.visit(key.text === 'then' ? value : elementOf(value));
        ({ member: value, receiver } = memberOf(script, value, key.text));
        if (
          meaningOf(script, value.name?.slice(0, -key.text.length - 1)) === 'environment' &&
          this.peek()?.text !== '('
        )
          value = environmentVariable(script, key.text);
      } else if (token?.kind === 'group' && (token.text === '[' || value.name === '$ENV')) {
        this.at++;
        value = this.subscript(value, evaluate(script, token.tokens), line);
      } else return value;
    }
  }

  /** Whether a name that could be called, such as Ruby's `Dir`, stands here for what it holds. */
  private isModule(value: Value): boolean {
    return value.name === 'Dir' || (/^[A-Z]+$/.test(value.name ?? '') && this.peek()?.text === '.');
  }

  private bareArguments(): Value {
    return this.script.language.syntax.bareCalls ? this.list(true, ENDS_BARE_CALL) : listOf([this.operand()]);
  }

  private subscript(value: Value, keys: Value, line: number): Value {
    const { script } = this;
    const [first] = keys.items ?? [];
    const key = first?.name ?? textOf(first);
    if (meaningOf(script, value.name) === 'environment') return environmentVariable(script, key);
    if (value.name === 'Dir') return call(script, value, keys, line);
    return value.items ? (value.items[Number(key)] ?? madeFrom([value])) : memberOf(script, value, key).member;
  }

  /** Gives a value to the first parameter of the callback or block that follows. */
  private visit(value: Value): void {
    const next = this.peek();
    let tokens = next?.kind === 'group' ? next.tokens : this.tokens.slice(this.at + 1, this.at + 3);
    let first = tokens.find(({ text }) => !/^(?:async|function|\|)$/.test(text));
    if (first?.kind === 'group') {
      tokens = first.tokens;
      first = tokens[0];
    }
    if (first?.kind !== 'name') return;
    const callee = this.script.variables.get(first.text) ?? named(this.script, first.text);
    if (tokens.length === 1 && isCallable(this.script, callee)) call(this.script, callee, listOf([value]), first.line);
    else bind(this.script, first, value);
  }
}
