import { isWithin } from '../../core/paths.ts';
import { findCheckout } from '../../git/layout.ts';
import type { Run } from '../effect.ts';
import type { Scene } from '../scene.ts';
import type { GitCall } from './call.ts';

const HARMLESS_GLOBAL =
  /^(-[CPhv]|--(no-(pager|optional-locks|replace-objects|lazy-fetch|advice)|\w+-pathspecs|version|help))$/;

/** Whether no global option makes git run, load or write something that it otherwise would not. */
export function isPlain({ args }: Run): boolean {
  return args.options.every(({ name }) => HARMLESS_GLOBAL.test(name));
}

/**
 * Whether a call that only looks can be taken at its word. Even `git status` runs what a repository configures, so it
 * has to be the project's own, or one of its worktrees or submodules.
 */
export function isTrusted({ name, layout, args }: GitCall, { project, world }: Scene): boolean {
  if (name === 'version') return true;
  const own = layout && findCheckout(project, world);
  // An option's value can swallow a `--`, and what follows it is then an option after all.
  const hidesOption = args.operands.some(({ text }) => text.startsWith('--'));
  return own !== undefined && layout !== undefined && isWithin(layout.commonDir, own.commonDir) && !hidesOption;
}
