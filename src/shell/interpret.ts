import { flatMap } from '../core/lists.ts';
import { evaluateAndOr, evaluateCase, evaluateIf } from './branches.ts';
import { defineFunction, parseCode } from './calls.ts';
import { evaluateCommand } from './command.ts';
import { evaluateTest, negate } from './conditions.ts';
import { type Code, type Context, FORK, type Node, nested } from './context.ts';
import { doubt } from './doubts.ts';
import { expandArithmetic } from './expand.ts';
import { type Budget, checkLimit } from './limits.ts';
import { evaluateArithmeticFor, evaluateFor, evaluateWhile } from './loops.ts';
import { withRedirects } from './redirects.ts';
import { capture, eachWay, ifReached, inSubshell, perhapsInSubshell } from './scope.ts';
import {
  ARGUMENTS,
  bind,
  distinctTexts,
  either,
  FOLDER,
  isOn,
  mergeOutcomes,
  type Outcome,
  optionName,
  type State,
  settle,
  succeed,
  successesSince,
  type Values,
  withPrinted,
} from './state.ts';
import type { Coproc, Pipeline, Statement } from './syntax.ts';
import { concat, derive, EMPTY, HOLE, type Input, type Producer, SOME_NUMBER, type Word } from './word.ts';

/** What a new shell starts with. */
export interface Start {
  readonly cwd: string | undefined;
  readonly env: Readonly<Record<string, Word>>;
  readonly stdin?: Input;
  readonly captured?: boolean;
  /** `$0`, `$1` and so on. */
  readonly args?: readonly Word[];
  /** The names of the options that are on, such as `errexit`. */
  readonly options?: readonly string[];
  /** The state of the shell that started it. */
  readonly parent?: State;
  readonly budget: Budget;
}

interface Ending {
  /** The runs that have succeeded if the shell has, in order. */
  readonly succeeded: readonly Producer[];
  /** The texts that it may print. Known only if the shell that started it takes them in. */
  readonly printed: readonly Input[] | undefined;
}

/** Follows shell code through every branch that may run, and tells its host each thing that it would do. */
export function interpret({ input, host, file }: Code, start: Start): Ending {
  const { parent, budget, stdin, captured, args } = start;
  const names = new Map<string, Values>().set(FOLDER, [{ words: [{ text: start.cwd ?? HOLE }] }]);
  if (args?.[0]) names.set('0', [{ words: [args[0]] }]).set(ARGUMENTS, [{ words: args.slice(1) }]);
  if (file) names.set('BASH_SOURCE', [{ words: [{ text: file }] }]);
  for (const option of start.options ?? []) names.set(optionName(option), [{ words: [EMPTY] }]);
  for (const [variable, word] of Object.entries(start.env)) names.set(variable, [{ words: [word], exported: true }]);
  for (const [key, values] of parent?.names ?? []) {
    if (values.some((value) => value?.definition && value.exported)) names.set(key, values);
  }
  const state = { names, succeeded: parent?.succeeded, printed: parent?.printed && [EMPTY] };
  const context = {
    host,
    budget,
    evaluate,
    source: input,
    depth: 0,
    stdin,
    captured,
    tested: false,
    exit: { outcome: {} },
    caller: undefined,
    loops: [],
    calls: [],
    hidden: undefined,
  };
  const outcome = inSubshell(parseCode(input, context), state, context);
  return { succeeded: successesSince(outcome.ok?.succeeded, parent?.succeeded), printed: settle(outcome)?.printed };
}

function evaluate(node: Node, state: State, outer: Context): Outcome {
  if (node.type === 'Statement') return evaluateStatement(node, state, outer);
  if (node.type === 'Command') return unlessFatal(evaluateCommand(node, state, outer), outer);
  checkLimit('nesting', outer.depth);
  const context = nested(outer, { depth: outer.depth + 1 });
  switch (node.type) {
    case 'Script': {
      if (node.errors?.[0]) context.host.unparsed(`Syntax error: ${node.errors[0].message}.`);
      if (node.source === undefined) return evaluateList(node.commands, state, context);
      return evaluateList(node.commands, state, nested(context, { source: { ...context.source, text: node.source } }));
    }
    case 'CompoundList':
      return evaluateList(node.commands, state, context);
    case 'AndOr':
      return evaluateAndOr(node, state, context);
    case 'Pipeline':
      return evaluatePipeline(node, state, context);
    case 'BraceGroup':
      return evaluate(node.body, state, outer);
    case 'Subshell':
      return unlessFatal(inSubshell(node.body, state, outer), context);
    case 'Coproc':
      return evaluateCoprocess(node, state, context);
    case 'Redirected':
      return eachWay(state, context, (scope) =>
        withRedirects(node.redirects, scope, (inner) => evaluate(node.command, scope.state, inner)),
      );
    case 'Function':
      return defineFunction(node, state, context);
    case 'If':
      return evaluateIf(node, state, context);
    case 'Case':
      return evaluateCase(node, state, context);
    case 'For':
    case 'Select':
      return evaluateFor(node, state, context);
    case 'While':
      return evaluateWhile(node, state, context);
    case 'ArithmeticFor':
      return evaluateArithmeticFor(node, state, context);
    case 'TestCommand':
      return eachWay(state, context, (scope) => evaluateTest(node.expression, scope));
    case 'ArithmeticCommand':
      return eachWay(state, context, (scope) => {
        expandArithmetic(node.body, scope);
        return either(scope.state);
      });
  }
}

/** Under `set -e`, a failure that nothing tests ends the shell. */
function unlessFatal(outcome: Outcome, { tested, exit }: Context): Outcome {
  if (tested || !outcome.failed || !isOn(outcome.failed, 'errexit')) return outcome;
  exit.outcome = mergeOutcomes(exit.outcome, { failed: outcome.failed });
  return { ok: outcome.ok };
}

function evaluateList(statements: readonly Statement[], state: State, context: Context): Outcome {
  let outcome: Outcome = { ok: state };
  let latest = state;
  for (const statement of statements) {
    const current = settle(outcome);
    latest = current ?? latest;
    outcome = ifReached(statement, current, latest, context);
  }
  return outcome;
}

function evaluateStatement({ command, background }: Statement, state: State, context: Context): Outcome {
  if (!background) return evaluate(command, state, context);
  const printed = settle(inSubshell(command, state, forked(context)))?.printed ?? state.printed;
  return { ok: withPrinted(state, printed) };
}

function evaluatePipeline({ commands, operators, prefixes }: Pipeline, state: State, outer: Context): Outcome {
  const negated = prefixes.filter(({ type }) => type === 'Negation').length % 2 === 1;
  const context = negated ? nested(outer, { tested: true }) : outer;
  const last = commands.at(-1);
  if (!last) return either(state);
  if (commands.length === 1) return negated ? negate(evaluate(last, state, context)) : evaluate(last, state, context);

  const inner = forked(context);
  let inputs: readonly (Input | undefined)[] = [context.stdin];
  const upstream: Producer[] = [];
  const pipefail = isOn(state, 'pipefail');
  commands.slice(0, -1).forEach((command, at) => {
    const ways = inputs.map((stdin) => capture(command, state, nested(inner, { stdin })));
    const outputs = flatMap(ways, ({ texts }) => texts);
    const getsMore = operators[at] === '|&' || redirectsOutput(command);
    inputs = distinctTexts(getsMore ? [...outputs, derive(HOLE, outputs)] : outputs);
    if (pipefail) upstream.push(...successesSince(ways[0]?.ok?.succeeded, state.succeeded));
  });
  // In zsh, and in bash with lastpipe, the last command runs in this shell, so what it sets may stay.
  const evaluateLast = context.host.inScript && !isRead(last) ? inSubshell : perhapsInSubshell;
  const ended = inputs.map((stdin) => evaluateLast(last, state, nested(inner, { stdin }))).reduce(mergeOutcomes, {});
  const outcome = {
    ok: ended.ok && succeed(ended.ok, upstream),
    failed: pipefail ? settle(ended) : ended.failed,
  };
  return negated ? negate(outcome) : unlessFatal(outcome, context);
}

/** zsh feeds the pipe as well. */
function redirectsOutput(node: Node): boolean {
  const redirects = node.type === 'Command' || node.type === 'Redirected' ? node.redirects : [];
  return redirects.some(
    ({ operator, descriptor }) =>
      operator.includes('>') && !(descriptor?.type === 'FileDescriptor' && descriptor.value > 1),
  );
}

function isRead(node: Node): boolean {
  return node.type === 'Command' && /^(read|mapfile|readarray)$/.test(node.name?.value ?? '');
}

/** Its output is read from a descriptor, whose number is the first element of the variable with its name. */
function evaluateCoprocess({ name, body }: Coproc, state: State, context: Context): Outcome {
  doubt(context, 'A coprocess sets variables as it runs.');
  const path = context.host.pipe(concat(capture(body, state, forked(context)).texts, '\n'));
  return { ok: bind(state, name?.value ?? 'COPROC', [{ words: [{ text: path.replace(/\D+/, '') }, SOME_NUMBER] }]) };
}

function forked(context: Context): Context {
  return context.calls.length > 0 ? nested(context, { calls: [...context.calls, FORK] }) : context;
}
