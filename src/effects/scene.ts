import type { Site } from '../core/locations.ts';
import type { World } from '../core/world.ts';

/** What working out a call's effects depends on, besides the call. */
export interface Scene extends Site {
  /** The site itself, which outlives the call. */
  readonly site: Site;
  readonly world: World;
  /** Folders that count as part of the project. */
  readonly addedFolders: readonly string[];
  /** Branch patterns that replace the default of main, master and the remote's default branch. */
  readonly protectedBranches?: readonly string[];
  /** Branch patterns that are protected in addition. */
  readonly alsoProtected: readonly string[];
}
