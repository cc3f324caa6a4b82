import type { Command } from 'commander';
import { parseDuration, roughly } from '../core/duration.ts';
import { statOf } from '../core/file-cache.ts';
import { pause } from '../judge/overrides.ts';
import { loadPolicy } from '../policy/load.ts';
import { recordOverride } from './override.ts';
import { siteAt } from './site.ts';

export function define(command: Command): void {
  command.argument('[duration]', 'such as 90s, 15m or 2h', '15m').action((duration: string) => {
    const site = siteAt();
    const ms = parseDuration(duration);
    if (ms === 0) throw new Error('a pause has to be longer than 0. `hookgate resume` ends one.');
    if (loadPolicy(site).managedMode === 'enforce') {
      throw new Error(`${site.locations.managedPolicy} sets mode: enforce, so hookgate cannot be paused.`);
    }
    pause(site.locations, Date.now() + ms);
    recordOverride(site, 'pause', duration);
    console.log(`Paused for ${roughly(ms)}: calls are recorded, and not stopped. To end it sooner: hookgate resume`);
    if (statOf(site.locations.managedPolicy)) console.log('What the managed policy sets still holds.');
  });
}
