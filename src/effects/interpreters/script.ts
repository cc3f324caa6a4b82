import type { Word } from '../../shell/word.ts';
import type { Step } from '../step.ts';
import type { Language } from './language.ts';
import type { Scope } from './scope.ts';
import type { Token } from './tokens.ts';
import type { Value } from './value.ts';

/** A piece of Python, JavaScript or the like that is being read, and what is known of it so far. */
export interface ScriptState {
  readonly language: Language;
  readonly step: Step;
  /** As typed. Inline code has none. */
  readonly file?: string;
  readonly args: readonly Word[];
  variables: Scope;
  /** How many of its own functions are being read, one within the other. */
  depth: number;
  /** For each function, by its first token: a way to read it, until it has been read. */
  readonly bodies: Map<Token, (() => void) | 'read'>;
  /** Modules whose every name was imported. */
  readonly opened: Set<string>;
  /** The folder that the code has changed to, which may be relative to the run's. */
  cwd?: string;
  /** It has opened a socket, which what it starts from then on may be reading. */
  connected?: boolean;
  /** It evaluates code whose source was not followed. */
  evaluatesUnknown?: boolean;
  /** What is being read now is a function that the script is not seen to call. */
  isUncalled?: boolean;
  readonly databases: { readonly losses: Set<string>; readonly opened: ('scratch' | 'kept')[]; serves?: boolean };
  /** What it prints, piece by piece. */
  readonly output: string[];
  /** Counts work, and throws a RangeError when there has been too much. */
  spend(characters: number): void;
  /** Whether so little work has been done that a function may be read once more. */
  mayRepeat(): boolean;
  /** Whether what the code does is to be reported. It may ask git, so it is called only once something is found. */
  matters(): boolean;
  /** Reads code that this code evaluates. */
  evaluate(code: string): void;
  /** Reads a part of this code, and gives the list of its expressions. */
  read(tokens: readonly Token[]): Value;
}

/** One call in a script. A method's receiver is its first argument. */
export interface Invocation {
  readonly script: ScriptState;
  readonly name: string;
  readonly args: readonly Value[];
  /** Keyword arguments, and the entries of an options object. */
  readonly options: ReadonlyMap<string, Value>;
  readonly line: number;
}
