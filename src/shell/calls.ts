import { type Code, type Context, FORK, nested } from './context.ts';
import { CHARACTERS_PER_STEP, spend } from './limits.ts';
import { inSubshell, type Scope } from './scope.ts';
import {
  ARGUMENTS,
  aliasName,
  bind,
  either,
  functionName,
  mapOutcome,
  mergeOutcomes,
  type Outcome,
  type State,
  type Values,
  valuesOf,
  withNames,
} from './state.ts';
import { type Command, type FunctionDefinition, type ParsedScript, parseScript } from './syntax.ts';
import { concat, type Input, UNKNOWN, type Word } from './word.ts';

interface Definition extends Pick<Context, 'source' | 'host'> {
  readonly node: FunctionDefinition;
}

const CALLED_BY_SHELL = /^(command_not_found_handler?|chpwd|precmd|preexec|zshexit|TRAP[A-Z]+)$/;

/** How many times a function is followed into itself. */
const MOST_REENTRIES = 2;

export function parseCode({ text }: Input, { budget }: Pick<Context, 'budget'>): ParsedScript {
  spend(budget, text.length / CHARACTERS_PER_STEP);
  return parseScript(text);
}

export function defineFunction(node: FunctionDefinition, state: State, context: Context): Outcome {
  const { source, host } = context;
  const name = node.name.value;
  if (!host.inScript) host.unknown(`It defines the function ${name}.`);
  const definition: Definition = { node, source, host };
  if (CALLED_BY_SHELL.test(name))
    callFunction(definition, [{ text: name }, UNKNOWN], state, nested(context, { exit: { outcome: {} } }));
  return { ok: bind(state, functionName(name), [{ words: [], definition }]) };
}

export function callFunction(definition: object, words: readonly Word[], state: State, context: Context): Outcome {
  const { node, source, host } = definition as Definition;
  const name = functionName(node.name.value);
  if (context.calls.filter((call) => call === name).length >= MOST_REENTRIES) {
    // With no arguments to tell the copies apart, nothing ends a recursion that forks.
    const multiplies = words.length === 1 && context.calls.includes(FORK, context.calls.indexOf(name));
    context.host.unknown(`The function ${node.name.value} calls itself.`, multiplies ? ['fork-bomb'] : []);
    return either(state);
  }
  const hidden = new Map<string, Values>([[ARGUMENTS, valuesOf(state, ARGUMENTS)]]);
  const landing = { outcome: {} };
  const calls = [...context.calls, name];
  const inner = nested(context, { source, host, hidden, calls, caller: landing, loops: [] });
  const ended = context.evaluate(node.body, bind(state, ARGUMENTS, [{ words: words.slice(1) }]), inner);
  return mapOutcome(mergeOutcomes(ended, landing.outcome), (after) => restore(after, hidden));
}

export function runAlias(node: Command, value: Word, { state, context }: Scope): Outcome {
  const source = concat([value, { text: context.source.text.slice(node.name?.end, node.end) }]);
  const calls = [...context.calls, aliasName(node.name?.text ?? '')];
  return context.evaluate(parseCode(source, context), state, nested(context, { source, calls }));
}

/** Runs the code of `eval`, `source` or `trap` in this shell. */
export function runInline(
  { input, host, file }: Code,
  words: readonly Word[],
  state: State,
  context: Context,
): Outcome {
  const script = parseCode(input, context);
  const inner = nested(context, { host, source: input });
  if (words[0]?.text === 'trap') {
    const run = (when: State) => inSubshell(script, when, inner);
    context.exit.traps ??= [];
    context.exit.traps.push(run);
    if (words.slice(2).some(({ text }) => /DEBUG|RETURN|ERR/i.test(text))) run(state);
    return { ok: state };
  }
  if (file === undefined) return context.evaluate(script, state, inner);
  const given = new Map<string, Values>([['BASH_SOURCE', [{ words: [{ text: file }] }]]]);
  if (words.length > 2) given.set(ARGUMENTS, [{ words: words.slice(2) }]);
  const hidden = new Map([...given.keys()].map((name) => [name, valuesOf(state, name)]));
  const landing = { outcome: {} };
  const ended = context.evaluate(script, restore(state, given), nested(inner, { caller: landing }));
  return mapOutcome(mergeOutcomes(ended, landing.outcome), (after) => restore(after, hidden));
}

/** Gives names back the values that were hidden for a while. */
export function restore(state: State, names: ReadonlyMap<string, Values>): State {
  return withNames(state, new Map([...state.names, ...names]));
}
