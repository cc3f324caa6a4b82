import type { Budget } from './limits.ts';
import type { Outcome, State, Values } from './state.ts';
import type { AndOr, CompoundList, ParsedScript, PipelineNode, Statement } from './syntax.ts';
import type { Input, Producer, Word } from './word.ts';

/** Where in its code, and in which folder, something happens. */
export interface Place {
  readonly cwd: string | undefined;
  readonly offset: number;
}

/** A command that would run, with its words expanded. */
export interface Invocation extends Place {
  readonly words: readonly Word[];
  readonly env: Readonly<Record<string, Word>>;
  readonly stdin: Input | undefined;
  readonly captured?: boolean;
  readonly state: State;
}

/** Shell code, and the host that hears what it does. */
export interface Code {
  readonly input: Input;
  readonly host: Host;
  /** The script that it is the text of. */
  readonly file?: string;
}

export interface Ran {
  /** The runs that have succeeded if this one has: itself, then those whose exit code it passes on. */
  readonly succeeded: readonly Producer[];
  /** It fails so seldom that commands are written as if it could not. */
  readonly isReliable: boolean;
  /** The texts that it may print. */
  output(): readonly Input[];
  /** Code for the calling shell itself to run, as with `eval`. */
  readonly inline?: Code;
}

/** The world around a shell. It is told all that the shell would do, and is the shell's only source of facts. */
export interface Host {
  /** Set inside a script on disk, where a branch that is certain not to run is left out. */
  readonly inScript: boolean;
  /** A variable that the shell started with. */
  variable(name: string): Word;
  /** Whether programs may see a variable that was assigned without `export`. */
  isExported(name: string): boolean;
  isFolder(path: string): boolean;
  run(invocation: Invocation): Ran;
  read(path: Word, place: Place): Input;
  /** Opens a file for writing, and returns the way to say what went into it. */
  write(path: Word, place: Place, appends: boolean): (content: Input) => void;
  /** Puts text behind a file descriptor, a new one by default, and returns its path. */
  pipe(content: Input, descriptor?: number): string;
  unknown(why: string, traits?: readonly string[]): void;
  unparsed(why: string): void;
}

export type Node = ParsedScript | CompoundList | Statement | AndOr | PipelineNode;

/** Collects the states in which `exit`, `return` or `break` leave. */
export interface Landing {
  outcome: Outcome;
  /** For `exit`, the traps, which run in the state that the shell ends in. */
  traps?: ((state: State) => void)[];
}

export const FORK = '&';

/** What surrounds the node that is being evaluated. */
export interface Context {
  readonly host: Host;
  readonly budget: Budget;
  /** Handed down so that words can hold commands, and commands words, without an import cycle. */
  readonly evaluate: (node: Node, state: State, context: Context) => Outcome;
  /** The text that positions refer to, and where that text came from. */
  readonly source: Input;
  readonly depth: number;
  readonly stdin: Input | undefined;
  /** The output ends in a substitution or is thrown away, so nobody sees it. */
  readonly captured?: boolean;
  /** The exit code is being tested, so `set -e` does not apply. */
  readonly tested?: boolean;
  readonly exit: Landing;
  /** Where `return` lands. */
  readonly caller?: Landing;
  /** The loops around, innermost last. `break` lands as `ok`, and `continue` as `failed`. */
  readonly loops: readonly Landing[];
  /** The functions and aliases that are being run, with `FORK` wherever a process was started beside its parent. */
  readonly calls: readonly string[];
  /** What the running function's local variables hide. */
  readonly hidden?: Map<string, Values>;
}

/** A context with some fields changed. A spread would give each copy a shape of its own in V8, and slow every read. */
export function nested(outer: Context, changes: Partial<Context>): Context {
  const { host, budget, evaluate, source, depth, stdin, captured, tested, exit, caller, loops, calls, hidden } = outer;
  return Object.assign(
    { host, budget, evaluate, source, depth, stdin, captured, tested, exit, caller, loops, calls, hidden },
    changes,
  );
}
