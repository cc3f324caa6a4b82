import { describeProblem, type Problem } from '../../core/problem.ts';

/** One line of the doctor's report. Only a `problem` makes it fail. */
export interface Finding {
  readonly status: 'ok' | 'note' | 'problem';
  readonly message: string;
}

export const ok = (message: string): Finding => ({ status: 'ok', message });
export const note = (message: string): Finding => ({ status: 'note', message });
export const problem = (message: string): Finding => ({ status: 'problem', message });

/** A finding for each problem in the user's files, or one that says all is well. */
export function problemsOr(problems: readonly Problem[], allWell: string): Finding[] {
  return problems.length > 0 ? problems.map((each) => problem(describeProblem(each))) : [ok(allWell)];
}
