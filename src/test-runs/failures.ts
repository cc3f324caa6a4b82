import * as z from 'zod';
import { isWithin } from '../core/paths.ts';
import { findSecrets } from '../core/secret-patterns.ts';
import type { Selection } from '../core/test-questions.ts';
import type { Result } from './result.ts';
import { selectionSchema } from './scope.ts';

const FAILURES_KEPT = 10;
const NAMING_OPTION =
  /^(?:-[tkgfen]|-run|-Dtest|--(?:grep|fgrep|filter|tests|name|example|testNamePattern|test-name-pattern|testPathPatterns?))=(.+)/s;
const RERUNS_FAILURES = /^(?:--lf|--last-failed|--only-failures|--onlyFailures|--rerun-failed|--failed)$/;

/** A failed run that no later one has made good. It is over when any of its lists has been worked off. */
export const failureSchema = z.object({
  at: z.number(),
  failed: z.number().optional(),
  /** What the run was asked for. Without it, any passing run will do. */
  selections: z.array(selectionSchema).optional(),
  /** The failing tests and their files, if the output showed them all. */
  names: z.array(z.string()).optional(),
  files: z.array(z.string()).optional(),
});

export type Failure = z.infer<typeof failureSchema>;

/** What a call's tests cover in one checkout. */
export interface Coverage {
  readonly full: boolean;
  readonly selections: readonly Selection[];
}

/** The failures that still stand once these tests have passed. */
export function afterPass(failures: readonly Failure[], { full, selections: passed }: Coverage): Failure[] {
  if (full) return [];
  const left = <T>(items: readonly T[] | undefined, isRerun: (by: Selection, item: T) => boolean) =>
    items?.filter((item) => !passed.some((by) => isRerun(by, item)));
  return failures
    .map((failure) => ({
      ...failure,
      selections: left(failure.selections, includes),
      names: left(failure.names, (by, name) => runsTest(by, name, failure)),
      files: left(failure.files, runsFile),
    }))
    .filter(({ selections, names, files }) => selections?.length && names?.length !== 0 && files?.length !== 0);
}

/** The failures that stand once these tests have failed, newest first. They replace what they ran again. */
export function afterFailure(failures: readonly Failure[], run: Coverage, { failed, culprits }: Result): Failure[] {
  // A mistyped file name or option fails too, and nobody will run that again.
  if (!run.full && !failed && !culprits) return [...failures, { at: Date.now() }].slice(0, FAILURES_KEPT);
  const keepable = <T>(items: readonly T[] = []) =>
    items.length > 0 && findSecrets(JSON.stringify(items)).next().done ? [...items] : undefined;
  const [selections, names, files] = [keepable(run.selections), keepable(culprits?.names), keepable(culprits?.files)];
  return [{ at: Date.now(), failed, selections, names, files }, ...afterPass(failures, run)].slice(0, FAILURES_KEPT);
}

/** Whether one selection holds all the tests of another. */
function includes(wide: Selection, narrow: Selection): boolean {
  const hasOperands =
    wide.operands.length === 0 ||
    (narrow.operands.length > 0 && narrow.operands.every((operand) => picksOut(wide, operand)));
  return (
    hasOperands &&
    isWithin(narrow.folder, wide.folder) &&
    wide.options.every((option) => narrow.options.includes(option))
  );
}

function runsFile(selection: Selection, file: string): boolean {
  return selection.options.length === 0 && picksOut(selection, file);
}

function runsTest(selection: Selection, name: string, { files }: Failure): boolean {
  const fits = (option: string) => {
    const wanted = NAMING_OPTION.exec(option)?.[1]?.split(/\|| or /) ?? [];
    return RERUNS_FAILURES.test(option) || wanted.some((each) => holdsWords(name, each));
  };
  if (selection.options.length > 0) return selection.options.every(fits);
  // Where a runner's operands are files, `tax` does not run `cart > adds tax`.
  return (!files || name.includes('::')) && picksOut(selection, name);
}

/** Whether an operand names a file or test, or a folder or suite that it is in. */
function picksOut({ operands }: Selection, subject: string): boolean {
  return operands.some((operand) => operand === subject || holdsWords(subject, operand));
}

/** A runner reports `cart > totals` or `app/cart` for what it was given as `^cart totals$` or `./cart/...`. */
function holdsWords(text: string, part: string): boolean {
  const plain = (words: string) => words.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, ' ');
  const wanted = plain(part).trim();
  return wanted !== '' && ` ${plain(text)} `.includes(` ${wanted} `);
}
