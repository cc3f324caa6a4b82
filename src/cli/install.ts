import { join } from 'node:path';
import type { Command } from 'commander';
import { checkSettings } from '../claude/settings-check.ts';
import { describeProblem } from '../core/problem.ts';
import { pathAdvice, thisInstallation } from './setup/installation.ts';
import { migrate } from './setup/migrate.ts';
import { addEntries, readExactly, settingsFile } from './setup/settings-file.ts';
import { siteAt } from './site.ts';

export function define(command: Command): void {
  command
    .option('--project', 'for this project only, in .claude/settings.local.json')
    .option('--migrate', 'move hook entries that Claude Code rejects into the policy, where they work')
    .action(install);
}

function install(options: { project?: boolean; migrate?: boolean }): void {
  if (process.platform !== 'linux' && process.platform !== 'darwin') {
    throw new Error('it needs unix sockets and /bin/sh, so it runs on Linux, macOS and WSL only.');
  }
  const site = siteAt();
  const file = settingsFile(site, options.project ?? false);
  let text = readExactly(file);
  const problems = checkSettings(file, text);
  const obstacles = problems.filter(({ fatal, movable }) => fatal && !(movable && options.migrate));
  const advice = pathAdvice(site);
  if (obstacles.length > 0) {
    throw new Error(['nothing was changed.', ...obstacles.map(describeProblem), advice].filter(Boolean).join('\n'));
  }

  const movable = problems.flatMap((problem) => problem.movable ?? []);
  if (movable.length > 0) {
    const policy = options.project ? join(site.project, '.claude/hookgate.yaml') : site.locations.userPolicy;
    text = migrate(text, movable, policy);
    console.log(`Moved ${movable.length} hook ${movable.length === 1 ? 'entry' : 'entries'} to ${policy}`);
    if (options.project) console.log('Hooks in a project policy run after `hookgate trust`.');
  }

  const changed = addEntries(site, file, text, thisInstallation(site));
  console.log(changed ? `Installed in ${file}` : `Already installed in ${file}`);
  const remarks = checkSettings(file, readExactly(file));
  for (const remark of remarks) console.log(`Note: ${describeProblem(remark)}`);
  if (changed) console.log('New Claude Code sessions are guarded. `hookgate doctor` checks the whole setup.');
  if (advice) console.log(advice);
}
