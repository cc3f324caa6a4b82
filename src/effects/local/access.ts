import type { Effect, FileEffect } from '../effect.ts';

/** How a path is touched, and from where. */
export interface Access {
  readonly kind: FileEffect['kind'];
  readonly recursive: boolean;
  readonly cwd: string | undefined;
  readonly remote?: string;
  /** Traits that the program gives the access. */
  readonly traits: readonly string[];
  /** The effects of the call so far. */
  readonly earlier: readonly Effect[];
}
