/** The tests that a runner is asked for: those under a folder that fit any of the operands and all of the options. */
export interface Selection {
  readonly folder: string;
  readonly operands: string[];
  /** As `name=value`, or a name alone. */
  readonly options: string[];
}

/** What the stored test runs and receipts are asked. A checkout is given by its root. */
export interface TestQuestions {
  /** The last run that passed or failed, or `null` if there has been none. */
  lastTestRun(checkout: string): {
    readonly failed: boolean;
    readonly full: boolean;
    /** Such as `2 failed`. */
    readonly summary: string;
    readonly ageMs: number;
  } | null;
  /** Whether a failure would still stand once these tests have passed. */
  failsDespite(checkout: string, passed: readonly Selection[]): boolean;
  /**
   * The files of a commit, or with `null` of the working tree, that the nearest receipt does not cover. The answer is
   * empty if a receipt holds, and `null` if the repository has none.
   */
  untestedFiles(checkout: string, commit: string | null, ignore: readonly string[]): readonly string[] | null;
}
