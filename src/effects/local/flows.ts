import { resolve } from 'node:path';
import type { Call } from '../../core/call.ts';
import type { Effect, FileEffect, Run } from '../effect.ts';
import type { Scene } from '../scene.ts';
import { markDaemonContact } from './daemon.ts';
import { markLeaks } from './leaks.ts';
import { lossTraits } from './losses.ts';
import { guardedTraits, projectFolderOf } from './places.ts';
import { leadsOut, markReach } from './reach.ts';
import { mayHoldPassword } from './secrets.ts';
import { markUnhooking } from './settings.ts';

/** Adds the traits that only the whole call shows, such as where a secret ends up. Runs last. */
export function followFlows(effects: readonly Effect[], call: Call, scene: Scene): void {
  const sends = effects.some((effect) => effect.kind === 'network' && effect.sends);
  for (const effect of effects) {
    const { kind, traits } = effect;
    if (kind === 'read') {
      if (effect.recursive && !traits.has('names-only')) markReach(effect, sends, call, scene);
      const follows = traits.has('project') && traits.has('names-only') && effect.by?.traits.has('follows-links');
      if (follows && leadsOut(effect.real, scene)) traits.delete('project');
    } else if (kind === 'write' || kind === 'delete') {
      if (effect.content?.text === '' && !traits.has('in-place')) markEmptied(effect, scene);
      if (traits.has('claude-settings')) markUnhooking(effect, effects, call, scene);
      // The project's own clean-up, which its authors have already thought about.
      const isUnproven = traits.has('unfound') || traits.has('unresolved');
      if (isUnproven && effect.scripts.at(-1)?.isCommitted()) traits.add('routine');
    } else if (kind === 'run') {
      if (traits.has('edits') && namesGuarded(effect, scene)) traits.add('hookgate');
      if (traits.has('read-only') && showsConnection(effect)) traits.add('unsafe');
    }
  }
  markLeaks(effects, scene);
  markDaemonContact(effects, scene);
}

/** `: > file` is `truncate`, which shows only once the command's output is known. */
function markEmptied({ traits, real }: FileEffect, scene: Scene): void {
  traits.add('empties');
  const root = traits.has('loses-work') && projectFolderOf(real, scene);
  const access = { kind: 'write', recursive: false, cwd: undefined, traits: ['empties'], earlier: [] } as const;
  if (root) for (const trait of lossTraits(real, root, access, scene)) traits.add(trait);
}

/** Whether a tool that rewrites files is pointed at hookgate's own, by an operand or an option's value. */
function namesGuarded({ words, cwd = '/', remote }: Run, scene: Scene): boolean {
  const paths = words.slice(1).map(({ text }) => text.replace(/^(--[\w-]+=|-\w(?=\/))/, ''));
  const isGuarded = (path: string) => guardedTraits(resolve(cwd, path), scene).includes('hookgate');
  return !remote && paths.some((path) => path.includes('hookgate') && isGuarded(path));
}

function showsConnection({ program, words }: Run): boolean {
  if (program === 'printenv') return words.some(({ text }) => mayHoldPassword(text));
  return !/^(test|\[\[?)$/.test(program) && words.some(({ variables }) => variables?.some(mayHoldPassword));
}
