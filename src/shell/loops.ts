import { negate } from './conditions.ts';
import { type Context, type Landing, nested } from './context.ts';
import { expandArithmetic, expandWord } from './expand.ts';
import { assign, eachWay, ifReached, lookUp } from './scope.ts';
import {
  ARGUMENTS,
  anyValue,
  bind,
  differingNames,
  distinctValues,
  either,
  isSameValue,
  merge,
  type Outcome,
  print,
  type State,
  settle,
  valuesOf,
} from './state.ts';
import type { ArithmeticFor, CompoundList, For, Select, While } from './syntax.ts';
import { UNKNOWN, type Word } from './word.ts';

/** One turn of a loop: `ok` is the state to go round again with, and `failed` the state to leave with. */
type Turn = (state: State) => Outcome;

/** A loop that is certain to go on is followed exactly for this many turns, as over a script's arguments. */
const EXACT_TURNS = 12;

export function evaluateFor(node: For | Select, state: State, context: Context): Outcome {
  return eachWay(state, context, (scope) => {
    const words = node.wordlist?.flatMap((word) => expandWord(word, scope)) ?? lookUp(scope, ARGUMENTS)?.words ?? [];
    const turnWith =
      (word: Word): Turn =>
      (before) => {
        const turn = { ...scope, state: before };
        if (node.type === 'Select') assign(turn, 'REPLY', [UNKNOWN]);
        assign(turn, node.name.value, [word.splits ? { ...word, splits: undefined, filled: true } : word]);
        return runBody(node.body, turn.state, context);
      };
    if (words.length === 0 && !context.host.inScript) turnWith(UNKNOWN)(scope.state);
    let current: State | undefined = scope.state;
    let left: State | undefined;
    for (const word of words) {
      if (!current) break;
      const anyNumber = word.splits || word.glob || node.type === 'Select';
      const turn: Outcome = anyNumber ? repeat(current, turnWith(word)) : turnWith(word)(current);
      current = turn.ok;
      left = merge(left, turn.failed);
    }
    return ended(merge(current, left));
  });
}

export function evaluateWhile(node: While, state: State, context: Context): Outcome {
  let certain = false;
  const turn: Turn = (before) => {
    const tested = context.evaluate(node.clause, before, nested(context, { tested: true }));
    const { ok, failed } = node.kind === 'until' ? negate(tested) : tested;
    const body = ok ? runBody(node.body, ok, context) : ifReached(node.body, ok, before, context);
    certain = !failed && !body.failed;
    return { ok: body.ok, failed: merge(failed, body.failed) };
  };
  let current: State | undefined = state;
  let left: State | undefined;
  for (let turns = 0; current && turns < EXACT_TURNS; turns++) {
    const { ok, failed }: Outcome = turn(current);
    left = merge(left, failed);
    if (!ok || changedNames(current, ok).length === 0) return ended(merge(left, ok && printsMore(current, ok)));
    current = ok;
    if (!certain) break;
  }
  const rest = current ? repeat(current, turn) : {};
  return ended(merge(left, settle(rest)));
}

export function evaluateArithmeticFor(node: ArithmeticFor, state: State, context: Context): Outcome {
  const calculate = (part: ArithmeticFor['test'], before: State) =>
    eachWay(before, context, (scope) => {
      if (part) expandArithmetic(context.source.text.slice(part.pos, part.end), scope);
      return { ok: scope.state };
    }).ok ?? before;
  const turn: Turn = (before) => runBody(node.body, calculate(node.update, calculate(node.test, before)), context);
  return ended(settle(repeat(calculate(node.initialize, state), turn)));
}

function ended(state: State | undefined): Outcome {
  return state ? either(state) : {};
}

function runBody(body: CompoundList, state: State, context: Context): Outcome {
  const landing: Landing = { outcome: {} };
  const end = settle(context.evaluate(body, state, nested(context, { loops: [...context.loops, landing] })));
  return { ok: merge(end, landing.outcome.failed), failed: landing.outcome.ok };
}

/** Any number of turns. A variable that keeps changing may hold anything from then on, so this comes to an end. */
function repeat(state: State, turn: Turn): Outcome {
  const widened = new Set<string>();
  let current = state;
  let left: State | undefined;
  for (;;) {
    const { ok, failed } = turn(current);
    left = merge(left, failed);
    if (!ok) return { ok: current, failed: left };
    const changed = changedNames(current, ok).filter((name) => !widened.has(name));
    let next = merge(current, printsMore(current, ok)) ?? ok;
    if (changed.length === 0) return { ok: next, failed: left };
    for (const name of changed) {
      widened.add(name);
      const values = valuesOf(next, name);
      if (valuesOf(current, name).some(Boolean)) next = bind(next, name, distinctValues([...values, anyValue(values)]));
    }
    current = next;
  }
}

/** What one turn prints may be printed again. */
function printsMore(before: State, after: State): State {
  return before.printed === after.printed ? after : print(after, [UNKNOWN]);
}

/** The names that may have a value after a turn which they could not have before it. */
function changedNames(before: State, after: State): string[] {
  return differingNames(before, after).filter((name) =>
    valuesOf(after, name).some((value) => !valuesOf(before, name).some((earlier) => isSameValue(earlier, value))),
  );
}
