/** The state of one checkout and its submodules. Paths are absolute, and a folder stands for all that is in it. */
export interface Checkout {
  readonly root: string;
  /** Tracked files that differ from HEAD, staged or not. */
  readonly changed: readonly string[];
  /** Those of them that differ from the index. */
  readonly unstaged: readonly string[];
  /** Those of them whose index entry holds content that HEAD does not. */
  readonly staged: readonly string[];
  /** Those of them that a merge has left unresolved. */
  readonly conflicted: readonly string[];
  /** Changed files that git was told to overlook, with `--assume-unchanged` or `--skip-worktree`. */
  readonly overlooked: readonly string[];
  readonly untracked: readonly string[];
  readonly ignored: readonly string[];
  /** The roots of the submodules that are checked out. */
  readonly submodules: readonly string[];
}

/** Git's configuration: every value of each key, in order. A key's section and name are in lower case. */
export type Settings = Readonly<Record<string, readonly string[]>>;

/** What the full name of a branch starts with. */
export const HEADS = 'refs/heads/';

/** A repository's refs and configuration: all that decides where a push goes. */
export interface Refs {
  /** The branch that is checked out, by its full name. A detached HEAD has none. */
  readonly branch?: string;
  /** What each ref points to, by its full name, and `HEAD`. An annotated tag `t` has its commit under `t^{}`. */
  readonly ids: Readonly<Record<string, string>>;
  /** The name of the default branch of each remote that has told it. */
  readonly defaults: Readonly<Record<string, string>>;
  readonly settings: Settings;
}

/** A file that a commit adds text to, or will. */
export interface Addition {
  /** From the checkout's root. Empty for a commit's message. */
  readonly name: string;
  /** Missing for what is not committed yet. */
  readonly commit?: string;
  readonly isNew: boolean;
  /** How sure it is that the added text gives a value to a key, token or password. */
  readonly secret?: 'possible' | 'likely';
  /** The kind of credential that the added text holds. */
  readonly token?: string;
}

/** The commits that a remote is not known to have. */
export interface Outgoing {
  readonly commits: readonly string[];
  readonly additions: readonly Addition[];
}

/** What a coming commit takes in besides the index, as absolute pathspecs. */
export interface Staging {
  readonly tracked: readonly string[];
  readonly untracked: readonly string[];
  readonly ignored: readonly string[];
}

/** What git is asked. An answer of `null` means that there is no such thing. */
export interface GitQuestions {
  /** The checkout that holds a folder. */
  checkout(folder: string): Checkout | null;
  /** A file's text as of the last commit. */
  committedText(file: string): string | null;
  /** The configuration in force in a folder. */
  gitSettings(folder: string): Settings;
  refs(root: string): Refs | null;
  /** The id of the commit that a revision names. */
  revision(root: string, name: string): string | null;
  /**
   * How many commits only the `dropped` revisions reach, once the refs that fit `gone` are gone and the `kept`
   * revisions are held on to. `null` if a revision is not found.
   */
  strandedCommits(
    root: string,
    dropped: readonly string[],
    gone: readonly string[],
    kept: readonly string[],
  ): number | null;
  /** The untracked and ignored files that forcing a revision's files onto the disk would overwrite. */
  filesInTheWay(root: string, revision: string): readonly string[] | null;
  outgoing(root: string, tips: readonly string[], remote: string): Outgoing | null;
  uncommitted(root: string, staging: Staging): readonly Addition[] | null;
}
