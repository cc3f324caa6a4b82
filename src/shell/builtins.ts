import { evaluateTestArguments } from './conditions.ts';
import type { Landing } from './context.ts';
import { expandArithmetic } from './expand.ts';
import { changeFolder, popFolder, pushFolder } from './folders.ts';
import { formatted } from './printing.ts';
import { read, readLines } from './reading.ts';
import { assign, lookUp, type Scope } from './scope.ts';
import { ARGUMENTS, aliasName, bind, either, functionName, mergeOutcomes, type Outcome, optionName } from './state.ts';
import type { WordNode } from './syntax.ts';
import { variableNamed } from './variables.ts';
import { concat, derive, EMPTY, HOLE, type Input, UNKNOWN, type Word } from './word.ts';

interface Call {
  readonly args: readonly Word[];
  /** The arguments as they were written. */
  readonly nodes: readonly WordNode[];
  readonly stdin: Input | undefined;
}

/** What a builtin does to the shell itself. With no outcome it may end either way, in the scope's state. */
type Builtin = (call: Call, scope: Scope) => Outcome | undefined;

const OPTION_LETTERS: Record<string, string> = { e: 'errexit', u: 'nounset', a: 'allexport', x: 'xtrace' };

const succeeds: Builtin = (_, { state }) => ({ ok: state });

export const BUILTINS: ReadonlyMap<string, Builtin> = new Map<string, Builtin>([
  [':', succeeds],
  ['true', succeeds],
  ['echo', succeeds],
  ['pwd', succeeds],
  ['false', (_, { state }) => ({ failed: state })],
  ['cd', ({ args }, scope) => changeFolder(args, scope)],
  ['pushd', ({ args }, scope) => pushFolder(args, scope)],
  ['popd', ({ args }, scope) => popFolder(args, scope)],
  ['test', ({ args, nodes }, scope) => evaluateTestArguments(args, nodes.at(-1), scope)],
  ['[', ({ args, nodes }, scope) => evaluateTestArguments(args.slice(0, -1), nodes.at(-2), scope)],
  ['exit', ({ args }, scope) => leave(scope.context.exit, args, scope)],
  ['return', ({ args }, scope) => scope.context.caller && leave(scope.context.caller, args, scope)],
  ['break', ({ args }, scope) => leaveLoop({ ok: scope.state }, args, scope)],
  ['continue', ({ args }, scope) => leaveLoop({ failed: scope.state }, args, scope)],
  ['set', set],
  ['shift', shift],
  ['unset', unset],
  ['alias', alias],
  ['hash', hash],
  ['wait', wait],
  ['let', arithmetic],
  ['printf', printf],
  ['read', ({ args, stdin }, scope) => read(args, stdin, scope)],
  ['mapfile', ({ args, stdin }, scope) => readLines(args, stdin, scope)],
  ['readarray', ({ args, stdin }, scope) => readLines(args, stdin, scope)],
  ['getopts', getopts],
]);

function leave(landing: Landing, [code]: readonly Word[], { state }: Scope): Outcome {
  const certain = code && /^\d{1,2}$/.test(code.text);
  const outcome = certain ? { [Number(code.text) === 0 ? 'ok' : 'failed']: state } : either(state);
  landing.outcome = mergeOutcomes(landing.outcome, outcome);
  return {};
}

function leaveLoop(outcome: Outcome, [levels]: readonly Word[], { context }: Scope): Outcome | undefined {
  const loop = context.loops.at(-(Number(levels?.text) || 1)) ?? context.loops[0];
  if (loop) loop.outcome = mergeOutcomes(loop.outcome, outcome);
  return loop && {};
}

function set({ args }: Call, scope: Scope): Outcome {
  let at = 0;
  for (let flags = args[0]?.text; flags && /^[-+][a-zA-Z]+$/.test(flags); flags = args[++at]?.text) {
    for (const letter of flags.slice(1)) {
      const option = letter === 'o' ? args[++at]?.text : OPTION_LETTERS[letter];
      if (letter === 'k' || option === 'keyword') scope.context.host.unknown('set -k turns arguments into variables.');
      if (option) scope.state = bind(scope.state, optionName(option), [{ words: flags[0] === '-' ? [EMPTY] : [] }]);
    }
  }
  if (at >= args.length) return { ok: scope.state };
  return {
    ok: bind(scope.state, ARGUMENTS, [{ words: args.slice(/^--?$/.test(args[at]?.text ?? '') ? at + 1 : at) }]),
  };
}

function shift({ args }: Call, scope: Scope): Outcome {
  const words = lookUp(scope, ARGUMENTS)?.words ?? [];
  const count = Number(args[0]?.text ?? 1);
  const vague = Number.isNaN(count) || words.slice(0, count).some(({ splits, glob }) => splits || glob);
  if (vague) return either(bind(scope.state, ARGUMENTS, [{ words: [{ ...derive(HOLE, words), splits: true }] }]));
  if (count > words.length) return { failed: scope.state };
  return { ok: bind(scope.state, ARGUMENTS, [{ words: words.slice(count) }]) };
}

function unset({ args }: Call, scope: Scope): Outcome {
  const flag = args.find(({ text }) => text.startsWith('-'))?.text;
  for (const word of args.filter(({ text }) => !text.startsWith('-'))) {
    const name = variableNamed(word, scope);
    if (name && flag !== '-f') assign(scope, name, []);
    if (name && flag !== '-v' && scope.state.names.has(functionName(name))) {
      scope.state = bind(scope.state, functionName(name), [undefined]);
    }
  }
  return { ok: scope.state };
}

/** Whether an alias applies depends on the shell and on the line, so the name may also keep its own meaning. */
function alias({ args }: Call, scope: Scope): undefined {
  for (const word of args) {
    const equals = word.text.indexOf('=');
    const value = { words: [{ ...word, text: word.text.slice(equals + 1) }] };
    if (equals > 0) scope.state = bind(scope.state, aliasName(word.text.slice(0, equals)), [value, undefined]);
  }
}

/** `hash -p path name` makes the name run another program, much as an alias does. */
function hash(call: Call, scope: Scope): undefined {
  const [option, path, name] = call.args;
  if (option?.text === '-p' && path && name) alias({ ...call, args: [concat([name, path], '=')] }, scope);
}

function wait({ args }: Call, scope: Scope): undefined {
  if (args.some(({ text }) => /^-\w*p/.test(text))) scope.context.host.unknown('wait -p assigns to a variable.');
}

function arithmetic({ args }: Call, scope: Scope): undefined {
  for (const { text, glob } of args) expandArithmetic(glob && !text.includes('=') ? HOLE : text, scope);
}

function printf({ args }: Call, scope: Scope): Outcome {
  const [first = EMPTY, second = EMPTY] = args;
  if (!first.text.startsWith('-v')) {
    if (first.text.startsWith(HOLE) && (args.length > 1 || first.splits))
      scope.context.host.unknown('The format of printf is not known.');
    return { ok: scope.state };
  }
  const attached = first.text.length > 2;
  const name = variableNamed(attached ? { text: first.text.slice(2) } : second, scope);
  if (name) assign(scope, name, [formatted(args.slice(attached ? 1 : 2))]);
  return { ok: scope.state };
}

function getopts({ args }: Call, scope: Scope): Outcome | undefined {
  const given = args.length > 2 ? args.slice(2) : (lookUp(scope, ARGUMENTS)?.words ?? []);
  const none = !given.some(({ text }) => text.startsWith('-') || text.startsWith(HOLE));
  assign(scope, 'OPTIND', [none ? { text: '1' } : { text: HOLE, digits: true, filled: true }]);
  for (const name of [args[1] && variableNamed(args[1], scope), 'OPTARG']) if (name) assign(scope, name, [UNKNOWN]);
  return none ? { failed: scope.state } : undefined;
}
