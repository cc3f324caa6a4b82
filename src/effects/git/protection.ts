import type { Refs } from '../../core/git-questions.ts';
import { fitsWildcard } from '../../core/wildcard.ts';
import type { Scene } from '../scene.ts';

/** Taken for a remote's default branch where it has not told which that is. */
export const USUAL_DEFAULTS = ['main', 'master'];

/** The branches that may be a remote's default. */
export function defaultsOf(remote: string, { defaults }: Refs): readonly string[] {
  const known = Object.hasOwn(defaults, remote) && defaults[remote];
  return known ? [known] : [...USUAL_DEFAULTS, ...Object.values(defaults)];
}

/** Whether the policy protects a branch of a remote with these default branches. */
export function protects(
  branch: string,
  defaults: readonly string[],
  { protectedBranches, alsoProtected }: Scene,
): boolean {
  const patterns = protectedBranches ?? [...USUAL_DEFAULTS, ...defaults];
  return [...patterns, ...alsoProtected].some((pattern) => fitsWildcard(pattern, branch));
}
