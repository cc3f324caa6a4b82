/** The state of one checkout and its submodules. Paths are absolute, and a folder stands for all that is in it. */
export interface Checkout {
  readonly root: string;
  /** Tracked files that differ from HEAD, staged or not. */
  readonly changed: readonly string[];
  /** Those of them that differ from the index. */
  readonly unstaged: readonly string[];
  readonly untracked: readonly string[];
  readonly ignored: readonly string[];
  /** The roots of the submodules that are checked out. */
  readonly submodules: readonly string[];
}

/** Git's configuration: every value of each key, in order. A key's section and name are in lower case. */
export type Settings = Readonly<Record<string, readonly string[]>>;

/** What git is asked. An answer of `null` means that there is no such thing. */
export interface GitQuestions {
  /** The checkout that holds a folder. */
  checkout(folder: string): Checkout | null;
  /** A file's text as of the last commit. */
  committedText(file: string): string | null;
}
