import { producersOf } from '../../code.ts';
import type { Run } from '../../effect.ts';
import { hasOption } from '../../programs/arguments.ts';
import type { Step } from '../../step.ts';

/** Marks a signal to the first process, or to all of a user's, `signals-all`. */
export function readSignals(step: Step): void {
  if (signalsAll(step.run)) step.mark('signals-all');
}

function signalsAll({ program, words, args, remote }: Run): boolean {
  if (program === 'kill' && words.some((word) => listsAll(producersOf(word)))) return true;
  if (program === 'pkill' && hasOption(args, '-v', '--inverse')) return true;
  if (program === 'pkill' || program === 'killall') return args.operands.length === 0 && hasOption(args, '-u', '-U');
  if (program !== 'kill' || hasOption(args, '-l', '-0')) return false;
  return (
    words.some(({ text }, at) => text === '-1' && at > 1 && at === words.length - 1) ||
    // In a container the first process is the app, which is signalled to reload it.
    (!remote && args.operands.some(({ text }) => text === '1'))
  );
}

/** Whether these runs list every process and leave none out. */
function listsAll(runs: readonly Run[]): boolean {
  const takesAll = ({ program, words }: Run) => program === 'ps' && /^(-[eA]|a?u?x)/.test(words[1]?.text ?? '');
  const keepsAll = ({ program, words }: Run) =>
    /^(cut|tr|sort|xargs)$/.test(program) || (program === 'awk' && /^\{ ?print \$\d ?\}$/.test(words[1]?.text ?? ''));
  return runs.some(takesAll) && runs.every((run) => takesAll(run) || keepsAll(run));
}
