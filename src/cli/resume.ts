import type { Command } from 'commander';
import { pausedUntil, resume } from '../judge/overrides.ts';
import { recordOverride } from './override.ts';
import { siteAt } from './site.ts';

export function define(command: Command): void {
  command.action(() => {
    const site = siteAt();
    if (!pausedUntil(site.locations)) return console.log('hookgate is not paused.');
    resume(site.locations);
    recordOverride(site, 'resume', '');
    console.log('The pause is over.');
  });
}
