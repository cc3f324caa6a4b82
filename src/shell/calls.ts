import type { Code, Context } from './context.ts';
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
} from './state.ts';
import { type Command, type FunctionDefinition, type ParsedScript, parseScript } from './syntax.ts';
import { concat, type Input, type Word } from './word.ts';

interface Definition extends Pick<Context, 'source' | 'host'> {
  readonly node: FunctionDefinition;
}

/** How many times a function is followed into itself. */
const MOST_REENTRIES = 2;

export function parseCode({ text }: Input, { budget }: Pick<Context, 'budget'>): ParsedScript {
  spend(budget, text.length / CHARACTERS_PER_STEP);
  return parseScript(text);
}

export function defineFunction(node: FunctionDefinition, state: State, { source, host }: Context): Outcome {
  // The shell also calls functions by itself, such as `command_not_found_handle`.
  if (!host.inScript) host.unknown(`It defines the function ${node.name.value}.`);
  const definition: Definition = { node, source, host };
  return { ok: bind(state, functionName(node.name.value), [{ words: [], definition }]) };
}

export function callFunction(definition: object, words: readonly Word[], state: State, context: Context): Outcome {
  const { node, source, host } = definition as Definition;
  const name = functionName(node.name.value);
  if (context.calls.filter((call) => call === name).length >= MOST_REENTRIES) {
    const multiplies =
      context.concurrent && /\|.*&|&.*&/s.test(source.text.slice(node.pos, Math.min(node.end, node.pos + 200)));
    context.host.unknown(`The function ${node.name.value} calls itself.`, multiplies ? ['fork-bomb'] : []);
    return either(state);
  }
  const hidden = new Map<string, Values>([[ARGUMENTS, valuesOf(state, ARGUMENTS)]]);
  const landing = { outcome: {} };
  const calls = [...context.calls, name];
  const inner = { ...context, source, host, hidden, calls, return: landing, loops: [], concurrent: false };
  const ended = context.evaluate(node.body, bind(state, ARGUMENTS, [{ words: words.slice(1) }]), inner);
  return mapOutcome(mergeOutcomes(ended, landing.outcome), (after) => restore(after, hidden));
}

export function runAlias(node: Command, value: Word, { state, context }: Scope): Outcome {
  const source = concat([value, { text: context.source.text.slice(node.name?.end, node.end) }]);
  const calls = [...context.calls, aliasName(node.name?.text ?? '')];
  return context.evaluate(parseCode(source, context), state, { ...context, source, calls });
}

/** Runs the code of `eval`, `source` or `trap` in this shell. */
export function runInline(
  { input, host, file }: Code,
  words: readonly Word[],
  state: State,
  context: Context,
): Outcome {
  const script = parseCode(input, context);
  const inner = { ...context, host, source: input };
  if (words[0]?.text === 'trap') {
    // It runs later, with whatever the variables hold then, and changes nothing for the commands in between.
    inSubshell(script, state, inner);
    return { ok: state };
  }
  if (file === undefined) return context.evaluate(script, state, inner);
  const given = new Map<string, Values>([['BASH_SOURCE', [{ words: [{ text: file }] }]]]);
  if (words.length > 2) given.set(ARGUMENTS, [{ words: words.slice(2) }]);
  const hidden = new Map([...given.keys()].map((name) => [name, valuesOf(state, name)]));
  const landing = { outcome: {} };
  const ended = context.evaluate(script, restore(state, given), { ...inner, return: landing });
  return mapOutcome(mergeOutcomes(ended, landing.outcome), (after) => restore(after, hidden));
}

function restore(state: State, names: ReadonlyMap<string, Values>): State {
  return { ...state, names: new Map([...state.names, ...names]) };
}
