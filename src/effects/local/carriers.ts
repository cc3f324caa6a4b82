import { isWithin } from '../../core/paths.ts';
import { EMPTY, type Input, type Producer, type Word } from '../../shell/word.ts';
import { producersOf } from '../code.ts';
import type { Effect, FileEffect, Run } from '../effect.ts';

/** Where the content of some effects, the sources, goes within one call. */
export interface Flow {
  /** The sources whose content a run has in hand. */
  held(run: Run): ReadonlySet<Effect>;
  /** The sources whose content is in a word, an input or a redirect. */
  within(fed: Word | Input): Effect[];
}

/** How runs treat what they are given. */
interface Habits {
  /** The words whose content a run has in hand. */
  takes(run: Run): readonly Word[];
  /** Whether its output holds its words, or is itself the source. */
  repeats(run: Run): boolean;
  /** Whether its output holds nothing of its input and its files. */
  keeps(run: Run): boolean;
}

/** Follows sources through pipes, substitutions and the files that the call writes. */
export function follow(effects: readonly Effect[], sources: ReadonlySet<Effect>, habits: Habits): Flow {
  const holdings = new Map<Producer, Set<Effect>>();
  const outputs = new Map<Producer, Set<Effect>>();
  const redirected = new Set(effects.map((effect) => effect.kind === 'run' && effect.stdin?.file));
  const inputs = new Map<string | undefined, Effect[]>();
  const order = new Map(effects.map((effect, at) => [effect, at]));
  const writes: FileEffect[] = [];
  const held = (run: Run) => holdings.get(run) ?? new Set<Effect>();

  // `from` names all that came before, but only the output of the last command arrives.
  const within = (fed: Word | Input) => {
    const passed = new Set<Producer>();
    const latestFirst = producersOf(fed).toSorted((a, b) => (order.get(b) ?? 0) - (order.get(a) ?? 0));
    return latestFirst.flatMap((run) => {
      if (passed.has(run)) return [];
      for (const text of [run.stdin, ...run.words]) for (const each of text?.from ?? []) passed.add(each);
      return [...(outputs.get(run) ?? [])];
    });
  };
  const give = (run: Run, found: readonly Effect[], passesOn = !habits.keeps(run)) => {
    if (found.length === 0) return;
    addAll(holdings, run, found);
    if (passesOn) for (let each: Run | undefined = run; each; each = each.by) addAll(outputs, each, found);
  };
  const writtenTo = ({ real, recursive }: FileEffect) =>
    writes
      .filter((write) => isWithin(real, write.real) || (recursive && isWithin(write.real, real)))
      .flatMap((write) => (write.content ? within(write.content) : write.by ? [...held(write.by)] : []));

  for (const effect of effects) {
    const own = sources.has(effect) ? [effect] : [];
    if (effect.kind === 'run') {
      const { stdin } = effect;
      give(effect, [...own, ...habits.takes(effect).flatMap(within)], habits.repeats(effect));
      give(effect, [...within(stdin ?? EMPTY), ...(inputs.get(stdin?.file) ?? [])]);
    } else if (effect.kind === 'write') writes.push(effect);
    else if (effect.kind === 'read' && !effect.traits.has('names-only') && !effect.traits.has('used')) {
      const found = [...own, ...writtenTo(effect)];
      if (redirected.has(effect.path)) inputs.set(effect.path, found);
      if (effect.by && effect.by.stdin?.file !== effect.path) give(effect.by, found);
    }
  }
  return { held, within };
}

/** The variables of the environment in a text. One that came by way of another command is followed from there. */
export function ownVariables(text: Word | Input): readonly string[] {
  if (!text.variables) return [];
  const passedOn = producersOf(text).map(variablesGivenTo);
  return text.variables.filter((name) => !passedOn.some((names) => names.has(name)));
}

const given = new WeakMap<Run, Set<string>>();

function variablesGivenTo(run: Run): Set<string> {
  const names = given.get(run) ?? new Set([...run.words, run.stdin].flatMap((each) => each?.variables ?? []));
  given.set(run, names);
  return names;
}

function addAll(map: Map<Producer, Set<Effect>>, run: Run, found: readonly Effect[]): void {
  const set = map.get(run) ?? new Set();
  for (const each of found) set.add(each);
  map.set(run, set);
}
