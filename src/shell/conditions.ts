import { expandArithmetic, expandPieces, expandWhole } from './expand.ts';
import { refine } from './parameters.ts';
import { fitsPattern, patternOf } from './patterns.ts';
import type { Scope } from './scope.ts';
import { either, merge, type Outcome } from './state.ts';
import type { TestExpression, WordNode } from './syntax.ts';
import { variableNamed } from './variables.ts';
import { HOLE, isLiteral, type Word } from './word.ts';

const COMPARISONS: Record<string, (a: number, b: number) => boolean> = {
  '-eq': (a, b) => a === b,
  '-ne': (a, b) => a !== b,
  '-lt': (a, b) => a < b,
  '-le': (a, b) => a <= b,
  '-gt': (a, b) => a > b,
  '-ge': (a, b) => a >= b,
};

/** `[[ … ]]`. */
export function evaluateTest(test: TestExpression, scope: Scope): Outcome {
  switch (test.type) {
    case 'TestGroup':
      return evaluateTest(test.expression, scope);
    case 'TestNot': {
      const outcome = evaluateTest(test.operand, scope);
      return test.negations.length % 2 ? negate(outcome) : outcome;
    }
    case 'TestLogical': {
      // `a || b` is `!(!a && !b)`.
      const turn = test.operator === '||' ? negate : (outcome: Outcome) => outcome;
      let all: Outcome = { ok: scope.state };
      for (const operand of test.operands) {
        scope.state = all.ok ?? scope.state;
        const next = turn(evaluateTest(operand, scope));
        if (all.ok) all = { ok: next.ok, failed: merge(all.failed, next.failed) };
      }
      return turn(all);
    }
    case 'TestUnary':
      return unary(test.operator, expandWhole(test.operand, scope), test.operand, scope);
    case 'TestBinary': {
      const left = expandWhole(test.left, scope);
      if (test.operator in COMPARISONS) {
        const number = (word: Word) =>
          word.digits && word.text === HOLE ? word : expandArithmetic(word.glob ? HOLE : word.text, scope);
        return verdict(compare(number(left), test.operator, number(expandWhole(test.right, scope))), scope);
      }
      const pattern = patternOf(expandPieces(test.right, scope, false));
      const fits = /^[=!]?=$/.test(test.operator) && isLiteral(left) ? fitsPattern(pattern, left.text) : undefined;
      return test.operator === '!=' ? negate(verdict(fits, scope)) : verdict(fits, scope);
    }
  }
}

/** `test` and `[`, given their arguments and the last of those as it was written. */
export function evaluateTestArguments(args: readonly Word[], last: WordNode | undefined, scope: Scope): Outcome {
  const [first, second, third] = args;
  if (args.some(({ splits, from }) => splits && from)) {
    scope.context.host.unknown('Unquoted output could be a test that runs commands.');
  }
  const isComparison = args.length === 3 && !/^-[a-z]$/.test(second?.text ?? '');
  if (first?.text === '!' && second && args.length <= 4 && !isComparison) {
    return negate(evaluateTestArguments(args.slice(1), last, scope));
  }
  if (first && !second) return unary('-n', first, last, scope);
  if (first && second && !third) return unary(first.text, second, last, scope);
  args.forEach((word, at) => {
    const operator = args[at - 1];
    if (operator && (operator.text === '-v' || !isLiteral(operator))) variableNamed(word, scope);
  });
  return verdict(first && second && third && args.length === 3 ? compare(first, second.text, third) : undefined, scope);
}

export function negate({ ok, failed }: Outcome): Outcome {
  return { ok: failed, failed: ok };
}

function verdict(holds: boolean | undefined, { state }: Scope): Outcome {
  if (holds === undefined) return either(state);
  return holds ? { ok: state } : { failed: state };
}

function compare(left: Word, operator: string, right: Word): boolean | undefined {
  if (!isLiteral(left) || !isLiteral(right)) return undefined;
  if (/^[=!]?=$/.test(operator)) return (left.text === right.text) === (operator !== '!=');
  const numbers = /^-?\d+$/.test(left.text) && /^-?\d+$/.test(right.text);
  return numbers && operator.startsWith('-')
    ? COMPARISONS[operator]?.(Number(left.text), Number(right.text))
    : undefined;
}

/** A variable that passes a test for text, a file or a folder is not empty from there on. */
function unary(operator: string, word: Word, node: WordNode | undefined, scope: Scope): Outcome {
  if (operator === '-z') return negate(unary('-n', word, node, scope));
  if (operator === '-v' || !isLiteral({ text: operator })) variableNamed(word, scope);
  if (!/^-[nedfsrwxL]$/.test(operator)) return either(scope.state);
  if (isLiteral(word)) return verdict(operator === '-n' || word.text === '' ? word.text !== '' : undefined, scope);
  const failed = scope.state;
  const name = node && /^"?\$\{?([A-Za-z_]\w*)(?::?-)?\}?"?$/.exec(node.text)?.[1];
  if (name) refine(scope, name);
  return { ok: scope.state, failed };
}
