import { relative, resolve } from 'node:path';
import type { Command } from 'commander';
import { roughly } from '../core/duration.ts';
import { someOf } from '../core/lists.ts';
import type { Site } from '../core/locations.ts';
import { isWithin, shortPath } from '../core/paths.ts';
import { realPath } from '../core/real-path.ts';
import { findCheckout } from '../git/layout.ts';
import { type Restored, restoreSnapshot } from '../git/snapshots/restore.ts';
import { type Entry, expireSnapshots, listSnapshots, type Snapshot } from '../git/snapshots/store.ts';
import { placeTest } from '../git/snapshots/take.ts';
import { rawName, readable } from '../git/status.ts';
import { clip, table } from '../report/columns.ts';
import { printable, printJson } from '../report/terminal.ts';
import { counted } from '../report/wording.ts';
import { siteAt } from './site.ts';

interface Options {
  readonly all?: boolean;
  readonly json?: boolean;
}

export function define(command: Command): void {
  command
    .argument('[id]', 'the snapshot to restore: the start of its id, or `last`; without one, they are listed')
    .argument('[paths...]', 'restore only these files and folders')
    .option('--all', "list every project's snapshots, or restore the work that the command did not threaten too")
    .option('--json', 'print JSON')
    .action(async (id: string | undefined, paths: string[], { all, json }: Options) => {
      const site = siteAt();
      await expireSnapshots(site.locations.state);
      const snapshots = await listSnapshots(site.locations.state);
      const own = snapshots.filter(belongsTo(site));
      if (!id) return json ? printJson((all ? snapshots : own).map(summarise)) : list(all ? snapshots : own, site);

      const snapshot = id === 'last' ? own[0] : named(snapshots, id);
      if (!snapshot) throw new Error('this project has no snapshots.');
      const isChosen =
        paths.length > 0 ? chosenByPath(snapshot, paths) : ({ atStake }: Entry) => all === true || atStake;
      const restored = await restoreSnapshot(snapshot, { isChosen, stashes: paths.length === 0 }, site);
      if (json) printJson({ id: snapshot.id, ...restored });
      else
        console.log(
          describe(snapshot, restored, paths.length > 0 || all === true)
            .map(printable)
            .join('\n'),
        );
    });
}

/** A project's worktrees count as the project, wherever they are. */
function belongsTo({ project }: Site): (snapshot: Snapshot) => boolean {
  const real = realPath(project);
  const own = findCheckout(real)?.commonDir;
  return ({ root, repository }) =>
    isWithin(root, real) || isWithin(real, root) || (own !== undefined && repository === own);
}

function named(snapshots: readonly Snapshot[], start: string): Snapshot {
  const [first, second] = snapshots.filter(({ id }) => id.startsWith(start));
  if (!first) throw new Error(`no snapshot starts with "${printable(start)}". \`hookgate undo\` lists them.`);
  if (second) throw new Error(`several snapshots start with "${start}". Give more of the id.`);
  return first;
}

function chosenByPath({ root, entries }: Snapshot, paths: readonly string[]): (entry: Entry) => boolean {
  const names = paths.map((path) => {
    const name = rawName(relative(root, resolve(path)));
    const isInside = placeTest([name]);
    if (!entries.some((entry) => isInside(entry.name)))
      throw new Error(`the snapshot holds nothing at ${printable(path)}.`);
    return name;
  });
  const isNamed = placeTest(names);
  return ({ name }) => isNamed(name);
}

function filesOf({ entries }: Snapshot, atStake: boolean): string[] {
  return entries
    .filter((entry) => entry.kind !== 'folder' && entry.atStake === atStake)
    .map(({ name }) => readable(name));
}

function summarise(snapshot: Snapshot) {
  const { id, time, root, agent, command, bytes, stashes, leftOut } = snapshot;
  const [files, otherFiles] = [filesOf(snapshot, true), filesOf(snapshot, false)];
  return {
    id,
    time: new Date(time).toISOString(),
    root,
    agent,
    command,
    files,
    otherFiles,
    stashes: stashes.length,
    leftOut,
    bytes,
  };
}

function list(snapshots: readonly Snapshot[], { project, locations }: Site): void {
  if (snapshots.length === 0) {
    console.log('No snapshots. One is taken before each call that may discard or delete uncommitted work.');
    return;
  }
  const rows = snapshots.map((snapshot) => {
    const { id, time, agent, root, command, stashes } = snapshot;
    const files = filesOf(snapshot, true).length;
    const holds = [(files > 0 || stashes.length === 0) && counted(files, 'file'), stashes.length > 0 && 'stashes'];
    const where = shortPath(root, project, locations.home);
    return [id, `${roughly(Date.now() - time)} ago`, agent, where, holds.filter(Boolean).join(', '), clip(command, 70)];
  });
  console.log(table(rows, ['Snapshot', 'Taken', 'Agent', 'In', 'Holds', 'Before']));
  console.log('\nRestore one with `hookgate undo ID`. What is there now is saved first.');
}

function describe(snapshot: Snapshot, { files, stashes, saved, formerHead }: Restored, isNarrowed: boolean): string[] {
  const others = isNarrowed ? [] : filesOf(snapshot, false);
  return [
    files.length > 0 && `Restored ${counted(files.length, 'file')}: ${someOf(files)}.`,
    stashes > 0 && `Put ${stashes === 1 ? 'a stash' : `${stashes} stashes`} back on the stash list.`,
    files.length + stashes === 0 && 'Nothing had to be restored.',
    snapshot.leftOut.length > 0 && `The snapshot lacks ${someOf(snapshot.leftOut)}.`,
    others.length > 0 &&
      `It also holds ${someOf(others)}, which the command did not threaten. --all restores those too.`,
    formerHead &&
      `HEAD has moved since: it was at ${formerHead.slice(0, 12)}, which \`git branch NAME ${formerHead.slice(0, 12)}\` keeps.`,
    saved && files.length > 0 && `\`hookgate undo ${saved}\` brings back what was there before.`,
  ].filter((line) => typeof line === 'string');
}
