import type { Run } from '../effect.ts';
import type { Step } from '../step.ts';
import { type Intent, intentOf, namesLoss } from './verbs.ts';

const COMMAND_WORD = /^[a-z][\w:-]*$/;
const MAX_DEPTH = 5;

/** Things that live on this machine or are made again at no cost, so that removing one loses nothing. */
const EXPENDABLE = /^(cache|caches|plugins?|extensions?|components|completions?|telemetry|alias|labels?|tags?)(:|$)/;

/** Reads a vendor's CLI by the grammar that they share: nouns, then a verb, then names. */
export function readHosted(step: Step): void {
  step.mark('service');
  const intent = intentOfCommand(commandWordsOf(step.run));
  if (intent === 'changes') step.mark('changes-remote');
  else if (intent === 'discards' || intent === 'destroys') step.destroy(['hosted']);
}

/** The first operands that may be nouns and verbs. */
export function commandWordsOf({ args }: Run): string[] {
  return args.operands
    .map(({ text }) => text)
    .filter((text) => COMMAND_WORD.test(text))
    .slice(0, MAX_DEPTH);
}

/** Nouns may look like verbs (`secrets version delete`, `deploy delete`), so a loss right after a verb still counts. */
export function intentOfCommand(words: readonly string[]): Intent | undefined {
  const at = words.findIndex((word) => intentOf(word));
  const [verb, next = ''] = words.slice(at);
  if (at < 0 || !verb || words.slice(0, at + 1).some((word) => EXPENDABLE.test(word))) return undefined;
  const mayBeNoun = /^(deploy|version|logs?|query|run|trigger|sync|import|archive|check|view|list)(:|$)/.test(verb);
  return mayBeNoun && (namesLoss(next) || namesLoss(verb)) ? 'destroys' : intentOf(verb);
}
