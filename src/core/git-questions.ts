/** The state of one checkout. Paths are absolute, and a folder stands for all that is in it. */
export interface Checkout {
  readonly root: string;
  /** Tracked files that differ from HEAD, staged or not. */
  readonly changed: readonly string[];
  readonly untracked: readonly string[];
  readonly ignored: readonly string[];
}

/** What git is asked. An answer of `null` means that there is no such thing. */
export interface GitQuestions {
  /** The checkout that holds a folder. */
  checkout(folder: string): Checkout | null;
  /** A file's text as of the last commit. */
  committedText(file: string): string | null;
}
