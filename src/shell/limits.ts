import type { Word } from './word.ts';

/** How much of a command is looked at. All are far above real use, and a command past one is asked about. */
export const LIMITS = {
  length: { most: 4_000_000, of: 'characters of shell code' },
  nesting: { most: 100, of: 'levels of nesting' },
  expansion: { most: 10_000, of: 'words from one expansion' },
  scripts: { most: 24, of: 'wrappers and scripts inside each other' },
  work: { most: 50_000, of: 'steps of analysis' },
} as const;

/** How many values one variable is followed with. Any more become one unknown value. */
export const MOST_VALUES = 8;

/** How many combinations of values one command is judged with, before it is judged with unknown ones. */
export const MOST_COMBINATIONS = 32;

/** After this many steps a script's commands are judged once each, with unknown values where there are several. */
export const STEPS_FOR_COMBINATIONS = 3000;

/** Handling this many characters counts as one step. */
export const CHARACTERS_PER_STEP = 1000;

/** Thrown to end the analysis. The message names the limit. */
export class PastLimit extends Error {}

export function checkLimit(name: keyof typeof LIMITS, amount: number): void {
  const { most, of } = LIMITS[name];
  if (amount > most) throw new PastLimit(`It is past the limit of ${most.toLocaleString('en')} ${of}.`);
}

/** The work done for one call, over all its shells and scripts. */
export interface Budget {
  spent: number;
}

export function spend(budget: Budget, steps: number): void {
  budget.spent += steps;
  if (budget.spent > LIMITS.work.most) checkLimit('work', budget.spent);
}

/** Pays for handling a word or an input: its text, and the lists of where it came from. */
export function spendOn(budget: Budget, { text, from, variables }: Word): void {
  spend(budget, 0.05 + text.length / CHARACTERS_PER_STEP + ((from?.length ?? 0) + (variables?.length ?? 0)) / 10);
}
