import { negate } from './conditions.ts';
import { type Context, nested } from './context.ts';
import { expandPieces, expandWhole } from './expand.ts';
import { fitsPattern, patternOf } from './patterns.ts';
import { eachWay, ifReached } from './scope.ts';
import { merge, mergeOutcomes, type Outcome, type State, settle } from './state.ts';
import type { AndOr, Case, If } from './syntax.ts';
import { isLiteral } from './word.ts';

export function evaluateAndOr({ commands, operators }: AndOr, state: State, context: Context): Outcome {
  const tested = nested(context, { tested: true });
  let outcome: Outcome = { ok: state };
  for (const [at, command] of commands.entries()) {
    const inner = at < commands.length - 1 ? tested : context;
    const { ok, failed } = operators[at - 1] === '||' ? negate(outcome) : outcome;
    const skipped = operators[at - 1] === '||' ? { ok: failed } : { failed };
    outcome = mergeOutcomes(skipped, ifReached(command, ok, failed ?? state, inner));
  }
  return outcome;
}

export function evaluateIf(node: If, state: State, context: Context): Outcome {
  let outcome: Outcome = {};
  let remaining: State | undefined = state;
  for (const branch of [node, ...node.elif]) {
    const { ok, failed }: Outcome = ifReached(branch.clause, remaining, state, nested(context, { tested: true }));
    outcome = mergeOutcomes(outcome, ifReached(branch.then, ok, failed ?? state, context));
    remaining = failed;
  }
  return mergeOutcomes(outcome, node.else ? ifReached(node.else, remaining, state, context) : { ok: remaining });
}

export function evaluateCase({ word, items }: Case, state: State, context: Context): Outcome {
  return eachWay(state, context, (scope) => {
    const subject = expandWhole(word, scope);
    let outcome: Outcome = {};
    let unmatched = true;
    let carried: State | undefined;
    for (const { pattern, body, terminator } of items) {
      const fits = pattern.map((each) => {
        const pieces = expandPieces(each, scope, false);
        return each.text === '*' || (isLiteral(subject) ? fitsPattern(patternOf(pieces), subject.text) : undefined);
      });
      const entered = unmatched && fits.some((fit) => fit !== false) ? scope.state : undefined;
      const ended = ifReached(body, merge(entered, carried), scope.state, context);
      outcome = mergeOutcomes(outcome, ended);
      carried = terminator === ';&' ? settle(ended) : undefined;
      if (terminator === ';;&') scope.state = merge(scope.state, settle(ended)) ?? scope.state;
      else if (fits.includes(true)) unmatched = false;
    }
    return unmatched ? mergeOutcomes(outcome, { ok: scope.state }) : outcome;
  });
}
