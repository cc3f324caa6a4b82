import { type Context, type Landing, type Node, nested } from './context.ts';
import { doubt, doubtAssignment } from './doubts.ts';
import { MOST_COMBINATIONS, STEPS_FOR_COMBINATIONS, spend } from './limits.ts';
import {
  anyValue,
  bind,
  distinctValues,
  FOLDER,
  isOn,
  mapOutcome,
  mergeOutcomes,
  type Outcome,
  orUnchanged,
  type State,
  settle,
  type Value,
  type Values,
  valuesOf,
  withNames,
  withPrinted,
} from './state.ts';
import { EMPTY, type Input, isLiteral, type Word } from './word.ts';

/** One way through a command's words: wherever there are several possible values, one has been picked. */
export interface Scope {
  state: State;
  readonly context: Context;
  /** The picks to make, and how many options each had. Missing once there have been too many combinations. */
  readonly picks?: { at: number; of: number }[];
  picked: number;
  /** How the last command substitution ended. */
  substituted?: Outcome;
  /** The `>(…)` substitutions, which wait for the command's output. */
  readers?: Node[];
}

/** Does something once for each combination of the values that it turns out to depend on. */
export function eachWay(state: State, context: Context, act: (scope: Scope) => Outcome): Outcome {
  const { host, budget } = context;
  const follow = (picks: Scope['picks']) => {
    spend(budget, 1 + state.names.size / 25);
    return act({ state, context, picks, picked: 0, substituted: undefined, readers: undefined });
  };
  if (host.inScript && budget.spent > STEPS_FOR_COMBINATIONS) return follow(undefined);
  const picks: NonNullable<Scope['picks']> = [];
  let outcome: Outcome = {};
  for (let tried = 0; tried < MOST_COMBINATIONS; tried++) {
    outcome = mergeOutcomes(outcome, follow(picks));
    let last = picks.at(-1);
    for (; last && last.at === last.of - 1; last = picks.at(-1)) picks.pop();
    if (!last) return outcome;
    last.at++;
  }
  host.unknown('Its variables have too many possible values.');
  return mergeOutcomes(outcome, follow(undefined));
}

/** One of several options; `eachWay` comes back for the others. `any` stands for all of them. */
export function pick<Option>(scope: Scope, options: readonly Option[], any: () => Option): Option {
  if (options.length === 1) return options[0] as Option;
  if (!scope.picks || options.length === 0) return any();
  const made = scope.picks[scope.picked] ?? { at: 0, of: options.length };
  scope.picks[scope.picked++] = made;
  return made.at < options.length ? (options[made.at] as Option) : any();
}

/** A name's value. It stays the same for the rest of this way through. */
export function lookUp(scope: Scope, name: string): Value | undefined {
  const values = valuesOf(scope.state, name);
  spend(scope.context.budget, (values[0]?.words.length ?? 0) / 100);
  if (values.length === 1) return values[0];
  const value = pick(scope, values, () => values.find((each) => each?.definition) ?? anyValue(values));
  scope.state = bind(scope.state, name, [value]);
  return value;
}

/** The variable that a name stands for, which is another one after `declare -n`. */
function referent(scope: Scope, name: string): string {
  const [value] = valuesOf(scope.state, name);
  return (value?.attribute === 'refers' && value.words[0]?.text) || name;
}

/** The elements of a variable. */
export function elementsOf(scope: Scope, name: string): readonly Word[] {
  const target = referent(scope, name);
  return lookUp(scope, target)?.words ?? [scope.context.host.variable(target)];
}

/** bash evaluates what is assigned to these, as a prompt or as arithmetic. */
const EVALUATED = /^(PS4|S?RANDOM|SECONDS|OPTIND|HISTCMD)$/;

/** Sets a variable to one of several values, keeping its attributes. */
export function assign(scope: Scope, name: string, ...options: (readonly Word[])[]): void {
  const { host, budget } = scope.context;
  spend(budget, scope.state.names.size / 25);
  const target = referent(scope, name);
  const before = valuesOf(scope.state, target);
  doubtAssignment(target, scope.context);
  if (options[0]?.length === 1 && before.some((value) => value && value.words.length > 1)) {
    doubt(scope.context, `${target} may keep its other elements.`);
  }
  const exported = before.some((value) => value?.exported) || host.isExported(target) || isOn(scope.state, 'allexport');
  const attribute = before.find((value) => value?.attribute)?.attribute;
  const isEvaluated = EVALUATED.test(target) && options.flat().some((word) => !word.digits && /\D/.test(word.text));
  if (attribute === 'converts' || isEvaluated) host.unknown(`The shell evaluates what is assigned to ${target}.`);
  const values: Values = options.map((words) => ({ words, exported, attribute }));
  const others = attribute === 'fixed' ? before : attribute === 'converts' ? [anyValue(values)] : [];
  scope.state = bind(scope.state, target, others.length > 0 ? distinctValues([...others, ...values]) : values);
}

export function workingFolder(scope: Scope): string | undefined {
  const folder = lookUp(scope, FOLDER)?.words[0];
  return folder && isLiteral(folder) ? folder.text : undefined;
}

/** Evaluates a node in a copy of the shell, so that only its output and its exit code get out. */
export function inSubshell(node: Node, state: State, context: Context): Outcome {
  return mapOutcome(untilExit(node, state, context), (after) => withNames(after, state.names));
}

/** Evaluates a node that some shells run in a copy and others do not, so that what it sets may stay. */
export function perhapsInSubshell(node: Node, state: State, context: Context): Outcome {
  return orUnchanged(untilExit(node, state, context), state);
}

function untilExit(node: Node, state: State, context: Context): Outcome {
  const exit: Landing = { outcome: {} };
  const ended = context.evaluate(
    node,
    state,
    nested(context, { exit, caller: undefined, loops: [], hidden: undefined }),
  );
  const outcome = mergeOutcomes(ended, exit.outcome);
  for (const trap of exit.traps ?? []) trap(settle(outcome) ?? state);
  return outcome;
}

/** Evaluates a node in a subshell, and takes in what it prints. */
export function capture(node: Node, state: State, context: Context): Outcome & { texts: readonly Input[] } {
  const outcome = inSubshell(node, withPrinted(state, [EMPTY]), context);
  const texts = settle(outcome)?.printed ?? [EMPTY];
  const { ok, failed } = mapOutcome(outcome, (after) => withPrinted(after, state.printed));
  return { ok, failed, texts };
}

/**
 * Evaluates a node if it can be reached. In a typed command one that cannot is still looked at, from the state
 * `otherwise`: nobody types a dangerous command in order not to run it.
 */
export function ifReached(node: Node, state: State | undefined, otherwise: State, context: Context): Outcome {
  if (state) return context.evaluate(node, state, context);
  if (!context.host.inScript) inSubshell(node, otherwise, context);
  return {};
}
