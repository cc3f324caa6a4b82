/** How a language writes comments, strings and operators. */
export interface Syntax {
  /** Sticky patterns. A name includes its sigil. */
  readonly comment: RegExp;
  readonly name: RegExp;
  /** Operators that are spelled otherwise than `.` for a member, `+` for joining text and `||` for a default. */
  readonly operators: Readonly<Record<string, string>>;
  /** The quotes within which `interpolation` applies. */
  readonly interpolating: string;
  /** Sticky. Opens code that runs up to `}`, unless it captures the code itself. */
  readonly interpolation: RegExp;
  /** Sticky. A quote with a prefix, such as `qq{` or `%w[`; it captures the prefix and the delimiter. */
  readonly prefixedQuote?: RegExp;
  /** Sticky. It captures the quote, if any, and the closing word. */
  readonly heredoc?: RegExp;
  /** The variables that a function shares with the code around it, unless it declares its own. */
  readonly outer?: RegExp;
  readonly backticksRun?: boolean;
  readonly slashPatterns?: boolean;
  /** A call needs no parentheses. */
  readonly bareCalls?: boolean;
  /** `open` takes a file handle first. */
  readonly opensHandles?: boolean;
  /** A line break ends no statement. */
  readonly freeForm?: boolean;
}

/** Calls that only work out a value. */
export type Computation =
  | 'same'
  | 'join'
  | 'resolve'
  | 'parent'
  | 'home'
  | 'cwd'
  | 'temp'
  | 'openTemp'
  | 'expand'
  | 'variable'
  | 'glob'
  | 'list'
  | 'names'
  | 'walk'
  | 'shift'
  | 'extend'
  | 'split'
  | 'joinWith'
  | 'format'
  | 'attribute';

/** Calls that do something. */
export type Operation =
  | 'shell'
  | 'start'
  | 'startNamed'
  | 'evaluate'
  | 'open'
  | 'read'
  | 'write'
  | 'append'
  | 'readLines'
  | 'delete'
  | 'deleteAll'
  | 'deleteTree'
  | 'copy'
  | 'move'
  | 'chdir'
  | 'request'
  | 'module'
  | 'save'
  | 'connect'
  | 'print'
  | 'decode';

/** Calls that tell what happens to a database. */
export type DatabaseCall = 'openDatabase' | 'query' | 'wipe' | 'wipeUnlessFiltered' | 'wipeSelection' | 'serve';

/** Names that stand for something without being called. */
export type Given = 'environment' | 'arguments' | 'input' | 'script' | 'scriptFolder';

export type Meaning = Computation | Operation | DatabaseCall | Given;

export interface Language {
  readonly syntax: Syntax;
  /** By full name. `.name` is a method of any value, which becomes its first argument. */
  readonly meanings: ReadonlyMap<string, Meaning>;
  /** The parts of a name that make no difference to its meaning, such as `node:` or `Sync`. */
  readonly noise?: RegExp;
  /** The place of the script's first argument in the language's list of arguments. */
  readonly firstArgument: number;
}

/** Builds a table from lists of names, in which `os.{a,b}` is short for `os.a os.b`. */
export function meaningsOf(table: Partial<Record<Meaning, string>>): Map<string, Meaning> {
  const meanings = new Map<string, Meaning>();
  for (const [meaning, names] of Object.entries(table)) {
    for (const entry of names.split(/\s+/)) {
      const [stem = '', endings = ''] = entry.split(/[{}]/);
      for (const ending of endings.split(',')) meanings.set(stem + ending, meaning as Meaning);
    }
  }
  return meanings;
}
