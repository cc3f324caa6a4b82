import type { Command } from 'commander';
import { pausedUntil, resume } from '../judge/overrides.ts';
import { loadPolicy } from '../policy/load.ts';
import { recordOverride } from './override.ts';
import { siteAt } from './site.ts';

export function define(command: Command): void {
  command.action(() => {
    const site = siteAt();
    if (pausedUntil(site.locations)) {
      resume(site.locations);
      recordOverride(site, 'resume', '');
      console.log('The pause is over.');
    } else console.log('hookgate is not paused.');
    if (loadPolicy(site, { readOnly: true }).mode === 'observe')
      console.log('Calls are still not stopped, since the policy sets `mode: observe`.');
  });
}
