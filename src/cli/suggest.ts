import type { Command } from 'commander';
import { withTilde } from '../core/paths.ts';
import { suggest } from '../journal/suggest.ts';
import { table } from '../report/columns.ts';
import { paint, printJson } from '../report/terminal.ts';
import { counted, projectName } from '../report/wording.ts';
import { countOption, timeOption } from './journal-options.ts';
import { siteAt } from './site.ts';

interface Options {
  project?: string;
  since?: number;
  min: number;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .option('--project <dir>', 'only from one project, by its folder or name')
    .option('--since <time>', 'only from calls since then: 7d, 2027-01-31', timeOption)
    .option('--min <count>', 'how often a call must have been approved', countOption, 3)
    .option('--json', 'print JSON')
    .action(async ({ min, json, ...query }: Options) => {
      const site = siteAt();
      const suggestions = await suggest(site, query, min);
      if (json) return printJson(suggestions);
      if (suggestions.length === 0) {
        return console.log(
          `Nothing to suggest: no call that is safe to allow was approved ${counted(min, 'time')} or more.`,
        );
      }
      const { userPolicy, home } = site.locations;
      const rows = suggestions.map(({ rule, count, projects }) => [
        `    - ${/: |:$| #/.test(rule) ? JSON.stringify(rule) : rule}`,
        {
          text: `# approved ${counted(count, 'time')} in ${projects.map(projectName).join(', ')}`,
          style: 'dim' as const,
        },
      ]);
      console.log(paint('dim', `# Add those that you want to ${withTilde(userPolicy, home)}`));
      console.log(`permissions:\n  allow:\n${table(rows)}`);
    });
}
