import { resolve } from 'node:path';
import type { Call } from '../../core/call.ts';
import { HOLE, type Input } from '../../shell/word.ts';
import { producersOf } from '../code.ts';
import type { Effect, FileEffect, Run } from '../effect.ts';
import type { Scene } from '../scene.ts';
import { ownVariables } from './carriers.ts';
import { markDaemonContact } from './daemon.ts';
import { markLeaks } from './leaks.ts';
import { checkoutOf, lossTraits } from './losses.ts';
import { guardedTraits, projectFolderOf } from './places.ts';
import { leadsOut, markReach } from './reach.ts';
import { mayHoldSecret } from './secrets.ts';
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
      if (effect.content && !traits.has('in-place')) markReplaced(effect, effect.content, scene);
      if (kind === 'delete' && cleansByHand(effect, scene)) traits.add('unsaved').add('loses-work');
      if (traits.has('claude-settings')) markUnhooking(effect, effects, call, scene);
      // The project's own clean-up, which its authors have already thought about.
      const isUnproven = traits.has('unfound') || traits.has('unresolved');
      if (isUnproven && effect.scripts.at(-1)?.isCommitted()) traits.add('routine');
    } else if (kind === 'run') {
      if (traits.has('edits') && namesGuarded(effect, scene)) traits.add('hookgate');
      if (traits.has('read-only') && mayShowVariable(effect, scene)) traits.add('unsafe');
    }
  }
  markLeaks(effects, scene);
  markDaemonContact(effects, scene);
}

/** `: > file` is `truncate` and `git show HEAD:file > file` is `git restore`, which shows only once the output is known. */
function markReplaced({ traits, real }: FileEffect, content: Input, scene: Scene): void {
  if (content.text === '') traits.add('empties');
  else if (!comesFrom(content, 'prints-revision')) return;
  const root = traits.has('loses-work') && projectFolderOf(real, scene);
  const access = { kind: 'write', recursive: false, cwd: undefined, traits: ['empties'], earlier: [] } as const;
  if (root) for (const trait of lossTraits(real, root, access, scene)) traits.add(trait);
}

/** `git ls-files --others | xargs rm` is `git clean`. */
function cleansByHand({ by, path, remote }: FileEffect, scene: Scene): boolean {
  if (!by?.cwd || remote || !path.includes(HOLE)) return false;
  if (!by.words.some((word) => comesFrom(word, 'lists-untracked'))) return false;
  return checkoutOf(by.cwd, scene)?.untracked.length !== 0;
}

function comesFrom(text: Input, trait: string): boolean {
  return producersOf(text).some(({ traits }) => traits.has(trait));
}

/** Whether a tool that rewrites files is pointed at hookgate's own, by an operand or an option's value. */
function namesGuarded({ words, cwd = '/', remote }: Run, scene: Scene): boolean {
  const paths = words.slice(1).map(({ text }) => text.replace(/^(--[\w-]+=|-\w(?=\/))/, ''));
  const isGuarded = (path: string) => guardedTraits(resolve(cwd, path), scene).includes('hookgate');
  return !remote && paths.some((path) => path.includes('hookgate') && isGuarded(path));
}

/** Even a program that does not print its words names them in an error. */
function mayShowVariable({ program, words, stdin, traits }: Run, scene: Scene): boolean {
  if (program === 'printenv') return words.some(({ text }) => mayHoldSecret(text, scene));
  const holds = (given?: Input) => given?.variables && ownVariables(given).some((name) => mayHoldSecret(name, scene));
  return !/^(test|\[\[?|:)$/.test(program) && (words.some(holds) || (!traits.has('hides-content') && !!holds(stdin)));
}
