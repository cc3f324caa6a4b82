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
  const intent = intentOfCommand(step.run);
  if (intent === 'changes') step.mark('changes-remote');
  else if (intent === 'discards' || intent === 'destroys') step.destroy(['hosted']);
}

/** A program that hookgate does not know is taken for a service's CLI only when its verb leaves no doubt. */
export function readUnlisted(step: Step): void {
  if (step.run.words[0]?.text.includes('/') || intentOfCommand(step.run) !== 'destroys') return;
  step.mark('service');
  step.destroy(['hosted']);
}

/** Nouns may look like verbs (`secrets version delete`, `deploy delete`), so a loss right after a verb still counts. */
function intentOfCommand({ args }: Run): Intent | undefined {
  const words = args.operands
    .map(({ text }) => text)
    .filter((text) => COMMAND_WORD.test(text))
    .slice(0, MAX_DEPTH);
  const at = words.findIndex((word) => intentOf(word));
  const [verb, next = ''] = words.slice(at);
  if (at < 0 || !verb || words.slice(0, at + 1).some((word) => EXPENDABLE.test(word))) return undefined;
  const mayBeNoun = /^(deploy|version|logs?|query|run|trigger|sync|import|archive|check|view|list)(:|$)/.test(verb);
  return mayBeNoun && (namesLoss(next) || namesLoss(verb)) ? 'destroys' : intentOf(verb);
}
