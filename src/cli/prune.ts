import type { Command } from 'commander';
import { locate } from '../core/locations.ts';
import { prune } from '../journal/prune.ts';
import { printJson } from '../report/terminal.ts';
import { counted, stamp } from '../report/wording.ts';
import { timeOption } from './journal-options.ts';

export function define(command: Command): void {
  command
    .requiredOption('--older-than <time>', 'the age or date of a last record: 30d, 12h, 2027-01-31', timeOption)
    .option('--dry-run', 'only say what would be deleted')
    .option('--json', 'print JSON')
    .action(async ({ olderThan, dryRun, json }: { olderThan: number; dryRun?: boolean; json?: boolean }) => {
      const pruned = await prune(locate(process.env).state, olderThan, dryRun);
      if (json) return printJson(pruned);
      const { sessions, bytes } = pruned;
      const when = `last active before ${stamp(olderThan)}`;
      if (sessions.length === 0) return console.log(`No session was ${when}.`);
      const size = bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
      console.log(`${dryRun ? 'Would delete' : 'Deleted'} ${counted(sessions.length, 'session')} ${when} (${size}).`);
    });
}
