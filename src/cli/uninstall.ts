import type { Command } from 'commander';
import { readJson } from '../claude/json-text.ts';
import { checkSettings } from '../claude/settings-check.ts';
import { installedEntries } from '../claude/settings-edits.ts';
import { describeProblem } from '../core/problem.ts';
import { stopDaemon } from '../daemon/control.ts';
import { readExactly, removeEntries, settingsFile } from './setup/settings-file.ts';
import { siteAt } from './site.ts';

export function define(command: Command): void {
  command.option('--project', "from this project's .claude/settings.local.json").action(uninstall);
}

async function uninstall({ project = false }): Promise<void> {
  const site = siteAt();
  const file = settingsFile(site, project);
  const text = readExactly(file);
  const [broken] = readJson(text).error ? checkSettings(file, text) : [];
  if (broken) throw new Error(`nothing was changed.\n${describeProblem(broken)}`);

  const removed = removeEntries(site, file);
  console.log(removed ? `Removed from ${file}` : `Not installed in ${file}`);
  const other = settingsFile(site, !project);
  if (installedEntries(readExactly(other)).length > 0) {
    console.log(`It is still in ${other}: \`hookgate uninstall${project ? '' : ' --project'}\` takes it out.`);
    return;
  }
  await stopDaemon(site.locations.state);
  if (removed) console.log(`Your policy is kept, and so are the journal and snapshots in ${site.locations.state}`);
}
