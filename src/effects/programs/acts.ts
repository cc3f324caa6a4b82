import { fromHome } from '../../core/paths.ts';
import type { Word } from '../../shell/word.ts';
import type { FileEffect } from '../effect.ts';
import type { Step } from '../step.ts';
import { type Arguments, hasOption } from './arguments.ts';
import { pickWords } from './picks.ts';
import type { Program, Use } from './schema.ts';
import { hostOf, isRemotePath, transfer } from './transfers.ts';

/** Reports one thing that a use does, given the arguments after its subcommand. */
export type Act = (step: Step, args: Arguments) => void;

const TOUCHES = [
  ['reads', 'read'],
  ['loads', 'read', 'used'],
  ['lists', 'read', 'names-only'],
  ['uploads', 'read', 'sent'],
  ['writes', 'write'],
  ['changes', 'write', 'in-place'],
  ['deletes', 'delete'],
] as const satisfies [keyof Use, FileEffect['kind'], string?][];

/** What a use does, in the order in which it is reported. */
export function actsOf(use: Use, { remotePaths }: Program): Act[] {
  const { is, as: traits = [], destroys, otherwise, recursive: when } = use;
  const isRecursive = (args: Arguments) => when === true || (when !== undefined && hasOption(args, ...when));
  const pick = (picks: readonly string[], { run: { stdin }, scene }: Step, args: Arguments): Word[] => {
    const words = pickWords(picks, args, scene.locations.home, stdin);
    if (words.length > 0 || !otherwise) return words;
    // A search that is always recursive reads a pipe, if it has one, in place of the working folder.
    const fallsBack = when === true ? !stdin?.from?.length : !when || isRecursive(args);
    return fallsBack ? [{ text: fromHome(otherwise, scene.locations.home) }] : [];
  };

  const acts: Act[] = is ? [(step) => step.mark(...is)] : [];
  const forEach = (picks: readonly string[] | undefined, act: (word: Word, step: Step, args: Arguments) => void) => {
    if (!picks) return;
    acts.push((step, args) => {
      for (const word of pick(picks, step, args)) act(word, step, args);
    });
  };
  for (const [verb, kind, trait] of TOUCHES) {
    const all = trait ? [trait, ...traits] : traits;
    forEach(use[verb], (word, step, args) => {
      if (remotePaths && isRemotePath(word)) {
        if (kind === 'delete') step.destroy(['remote-files', ...traits]);
      } else if (word.text !== '-') step.file(kind, word, { recursive: isRecursive(args), traits: all });
    });
  }
  for (const verb of ['copies', 'moves', 'links'] as const) {
    const { from = [], to } = use[verb] ?? {};
    forEach(to, (target, step, args) =>
      transfer(step, pick(from, step, args), target, { verb, recursive: isRecursive(args), traits, remotePaths }),
    );
  }
  forEach(use.runs, (command, step) => step.shell(command));
  forEach(use.contacts, ({ text }, step) => step.network(hostOf(text), false));
  forEach(use.sendsTo, ({ text }, step) => step.network(hostOf(text), true));
  if (destroys) acts.push((step) => step.destroy(destroys));
  return acts;
}
