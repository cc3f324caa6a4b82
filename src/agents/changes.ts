import { resolve } from 'node:path';
import { type Effect, isFileEffect, type Run } from '../effects/effect.ts';
import { knownCall } from '../effects/git/call.ts';
import { valuesOf } from '../effects/programs/arguments.ts';
import { HOLE } from '../shell/word.ts';

const FOLDER_OPTIONS = ['-d', '--directory', '-C', '--prefix', '--dir', '--cwd'];

/** The checkout that a git command works in, if this is the effect that tells it and the command has the trait. */
function checkoutOf(effect: Effect, trait: 'edits' | 'commits'): string[] {
  if (effect.kind !== 'read' || !effect.traits.has('checkout') || !effect.by?.traits.has(trait)) return [];
  // With `--git-dir`, the history that changes is not that of the folder.
  const owner = knownCall(effect.by)?.layout?.root;
  return owner ? [effect.real, owner] : [effect.real];
}

/** Where an effect changes git's history, refs or index. Other programs than git, such as `gh`, do so in their folder. */
export function committedIn(effect: Effect): string[] {
  if (effect.kind !== 'run') return checkoutOf(effect, 'commits');
  return effect.traits.has('commits') && effect.program !== 'git' ? [effect.cwd ?? `/${HOLE}`] : [];
}

/** The files and folders on this machine whose content one of a call's effects changes. They may hold holes. */
export function changedBy(effect: Effect, effects: readonly Effect[]): readonly string[] {
  if (effect.remote) return [];
  switch (effect.kind) {
    case 'write':
    case 'delete':
      return [effect.real];
    case 'destroy':
      return effect.paths ?? [];
    case 'run':
      return effect.traits.has('edits') && effect.program !== 'git' ? rewrittenBy(effect, effects) : [];
    default:
      return checkoutOf(effect, 'edits');
  }
}

/** Where a formatter, `patch` or the like works: on what it is pointed at, or else in its folder. */
function rewrittenBy(run: Run, effects: readonly Effect[]): string[] {
  const locate = ({ text }: { text: string }) => resolve(run.cwd ?? `/${HOLE}`, text);
  const [folder] = valuesOf(run.args, ...FOLDER_OPTIONS);
  if (folder) return [locate(folder)];
  const own = effects.filter(isFileEffect).filter(({ by, scripts }) => by === run && scripts === run.scripts);
  if (own.some(({ traits }) => traits.has('in-place'))) return [];
  const targets = run.args.operands.map(locate).filter((target) => !own.some(({ path }) => path === target));
  return targets.length > 0 ? targets : [locate({ text: '.' })];
}
