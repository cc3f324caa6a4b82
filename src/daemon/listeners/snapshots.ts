import { dirname, relative } from 'node:path';
import { agentName, type Call, subjectOf } from '../../core/call.ts';
import { someOf } from '../../core/lists.ts';
import { isWithin } from '../../core/paths.ts';
import { causeOf } from '../../core/problem.ts';
import { realPath } from '../../core/real-path.ts';
import { type Effect, isFileEffect } from '../../effects/effect.ts';
import { isBuildOutput } from '../../effects/local/losses.ts';
import { findCheckout } from '../../git/layout.ts';
import { expireSnapshots } from '../../git/snapshots/store.ts';
import { type Threat, takeSnapshot } from '../../git/snapshots/take.ts';
import { rawName } from '../../git/status.ts';
import { excerpt } from '../../journal/excerpt.ts';
import { HOLE } from '../../shell/word.ts';
import type { Listener, Occasion } from '../listener.ts';

/** Saves uncommitted work before a call that may lose it is asked about or let through. */
export function takeSnapshots(): Listener {
  return (occasion) => {
    const { event, verdict, site } = occasion;
    if (event.kind === 'session-start') occasion.later(expireSnapshots(site.locations.state));
    if (event.kind !== 'call' || !verdict || verdict.decision === 'deny') return;
    const losses = verdict.effects.filter(({ traits, remote }) => traits.has('loses-work') && !remote);
    return losses.length > 0 ? save(occasion, event.call, threatsOf(losses, event.call, site.project)) : undefined;
  };
}

async function save(occasion: Occasion, call: Call, threats: readonly Threat[]): Promise<void> {
  const { site, verdict } = occasion;
  const saved: string[] = [];
  const warnings = threats.length > 0 ? [] : ['No snapshot could be taken, as the checkout was not found.'];
  for (const threat of threats) {
    try {
      const snapshot = await takeSnapshot(threat, site);
      if (snapshot) saved.push(snapshot.id);
      if (snapshot?.leftOut.length)
        warnings.push(`No snapshot could be taken of ${someOf(snapshot.leftOut)}: too large or unreadable.`);
    } catch (error) {
      warnings.push(`No snapshot could be taken: ${causeOf(error)}.`);
    }
  }
  for (const snapshot of saved) occasion.record({ type: 'snapshot', callId: call.id, snapshot });
  for (const error of threats.length > 0 ? warnings : []) occasion.record({ type: 'snapshot', callId: call.id, error });
  if (saved.length > 0) occasion.later(expireSnapshots(site.locations.state));
  if (verdict?.decision === 'ask') {
    const notes = [
      ...(saved.length > 0 ? [`The user can take it back with \`hookgate undo ${saved.join('`, `')}\`.`] : []),
      ...warnings,
    ];
    if (notes.length > 0) occasion.reply({ reason: notes.join('\n') });
  } else if (threats.length > 0 && warnings.length > 0) occasion.reply({ toUser: warnings.join('\n') });
}

/** Sorts what is at stake by checkout. A project that is in no checkout counts as one. */
function threatsOf(losses: readonly Effect[], call: Call, project: string): Threat[] {
  const command = excerpt(call.action.kind === 'shell' ? call.action.command : `${call.tool} ${subjectOf(call)}`);
  const threats = new Map<string, Threat & { changes: string[]; everything: string[]; stashes: boolean }>();
  const roots = new Map<string, string | undefined>();
  const rootOf = (folder: string) => {
    if (!roots.has(folder)) roots.set(folder, findCheckout(folder)?.root);
    return roots.get(folder);
  };
  const home = realPath(project);
  for (const effect of losses) {
    for (const path of placesOf(effect)) {
      // A link to a checkout is not that checkout.
      const root = (rootOf(path) === path ? path : rootOf(dirname(path))) ?? (isWithin(path, home) ? home : undefined);
      if (!root) continue;
      const threat = threats.get(root) ?? {
        root,
        agent: agentName(call.agent),
        command,
        changes: [],
        everything: [],
        stashes: false,
        isBuildOutput,
      };
      threats.set(root, threat);
      threat.stashes ||= effect.traits.has('git-stash');
      if (effect.traits.has('spares-files')) continue;
      threat[effect.traits.has('spares-ignored') ? 'changes' : 'everything'].push(rawName(relative(root, path)));
    }
  }
  return [...threats.values()];
}

/** Where a path is not fully known, all of the last folder that is known counts. */
function placesOf(effect: Effect): readonly string[] {
  if (!isFileEffect(effect)) return (effect.kind === 'destroy' && effect.paths) || [];
  const unsure = effect.real.search(effect.glob ? /[\0*?[]/ : HOLE);
  return [unsure < 0 ? effect.real : dirname(effect.real.slice(0, unsure + 1))];
}
