import type { Input, Word } from '../shell/word.ts';
import type { Arguments } from './programs/arguments.ts';

/** A script, package.json script or recipe that a command was found in. */
export interface Script {
  readonly file: string;
  /** The name of the package.json script or recipe. */
  readonly entry?: string;
  /** Whether this script, or this one entry of the file, is the same as in the last commit. May ask git. */
  isCommitted(): boolean;
}

interface Common {
  /** The steps from the typed command down to the command that has this effect: `npm run ship`, `ship.sh:4`, `git push`. */
  readonly chain: readonly string[];
  /** The run that causes the effect, or that starts this run. A redirect belongs to the run around its command. */
  readonly by?: Run;
  /** The scripts on the way, outermost first. */
  readonly scripts: readonly Script[];
  /** The host or container that it happens in, when that is not this machine. */
  readonly remote?: string;
  /** What is notable about the effect, in the words that rules match on. `hookgate check` prints them. */
  readonly traits: Set<string>;
  /** What a person needs in order to decide, such as `3 commits → origin/main (protected).` */
  detail?: string;
}

/**
 * A program runs. The trait `read-only` says that the run does nothing but what its other effects show, so a wrapper
 * such as `timeout` has it too. `changes-remote` marks a change to a service, and `commits` one to git's history.
 */
export interface Run extends Common {
  readonly kind: 'run';
  /** The program's name without its folder. It holds a hole if it is not known. */
  readonly program: string;
  /** The program as spelled, then its arguments. */
  readonly words: readonly Word[];
  /** The arguments, split by the program's grammar. */
  readonly args: Arguments;
  /** Other command lines that mean the same, for users' rules: `git -C . push` is also `git push`. */
  readonly spellings: (readonly Word[])[];
  /** Variables that the call sets for this run, by prefix, `env` or `export`. */
  readonly env: Readonly<Record<string, Word>>;
  /** Not known after `cd "$X"`. */
  readonly cwd: string | undefined;
  readonly stdin?: Input;
  /** Its output ends in a substitution or in /dev/null, directly or through a pipeline. */
  readonly captured?: boolean;
  /** Reached from the call's own text through shell syntax and harmless wrappers alone. */
  readonly typed: boolean;
  /** `own`: the call's exit code is this run's. `needed`: the call succeeds only if this run did. `lost`: neither. */
  readonly exit: 'own' | 'needed' | 'lost';
  /** Whether this run starts only if `earlier` succeeded, as after `&&` with no pipe. */
  needs(earlier: Run): boolean;
}

/**
 * A file or folder is touched. Traits tell its place (`project`, `temp`, `build`, `outside`, `secret`…). A write or
 * delete with `loses-work` may take uncommitted or ignored content with it, so a snapshot comes first.
 */
export interface FileEffect extends Common {
  readonly kind: 'read' | 'write' | 'delete';
  /** Absolute and normalised. It may hold holes, and wildcards if `glob` is set. */
  readonly path: string;
  /** The path with links resolved. */
  readonly real: string;
  readonly recursive: boolean;
  readonly glob: boolean;
  /** What a redirect or a file tool puts there, and where that comes from. */
  content?: Input;
}

export interface Network extends Common {
  readonly kind: 'network';
  /** Holds a hole if it is not known. */
  readonly host: string;
  /** Whether local data goes out. */
  readonly sends: boolean;
  /** What a redirect to /dev/tcp sends. */
  content?: Input;
}

/** Something that is not one named file is lost. Traits say what: `loses-work`, `history`, `database`… */
export interface Destroy extends Common {
  readonly kind: 'destroy';
  /** For `loses-work`, the folders and files whose content is at stake. */
  readonly paths?: readonly string[];
}

/** Refs go to a remote. Traits tell the kind of push: `protected`, `forced`, `deleting`… */
export interface Push extends Common {
  readonly kind: 'push';
  /** The root of the checkout, if it is known. */
  readonly checkout?: string;
  /** The ids of the commits that the pushed branches would point to. */
  readonly tips: readonly string[];
  /** An earlier part of the same call makes or moves what is pushed, so `tips` does not tell its content. */
  readonly pending: boolean;
}

export interface Spawn extends Common {
  readonly kind: 'spawn';
  readonly agentType: string;
}

/** Something could not be worked out, and `detail` says why. It rules out approval; a trait such as `unparsed` asks. */
export interface Unknown extends Common {
  readonly kind: 'unknown';
}

export type Effect = Run | FileEffect | Network | Destroy | Push | Spawn | Unknown;

export function isFileEffect(effect: Effect): effect is FileEffect {
  return effect.kind === 'read' || effect.kind === 'write' || effect.kind === 'delete';
}
