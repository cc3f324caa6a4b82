import type { Checkout } from '../../core/git-questions.ts';
import { isWithin } from '../../core/paths.ts';
import type { Step } from '../step.ts';
import type { GitCall } from './call.ts';
import { earlierCalls } from './earlier.ts';

const IGNORE_FILE = /\/(\.gitignore|info\/exclude)$/;

/** Whether an earlier part of the command rewrites or deletes an ignore file, or may take back changes to one. */
export function changesIgnoreRules(step: Step, call: GitCall, { root, changed, untracked }: Checkout): boolean {
  const isIgnoreFile = (path: string) => IGNORE_FILE.test(path) && isWithin(path, root);
  return (
    step.earlier.some((effect) => (effect.kind === 'write' || effect.kind === 'delete') && isIgnoreFile(effect.real)) ||
    (earlierEdits(step, call).length > 0 && [...changed, ...untracked].some(isIgnoreFile))
  );
}

/** The same, or it may bring in another revision, whose ignore files have not been seen. */
export function mayChangeIgnoreRules(step: Step, call: GitCall, state: Checkout): boolean {
  const takesRevision = ({ name, args }: GitCall) =>
    name === 'pull' || args.operands.slice(0, args.beforeDashes).some(({ text }) => text !== 'HEAD' && text !== '.');
  return changesIgnoreRules(step, call, state) || earlierEdits(step, call).some(takesRevision);
}

function earlierEdits(step: Step, call: GitCall): GitCall[] {
  return earlierCalls(step, call).filter(({ run }) => run.traits.has('edits'));
}
