import type { Command } from 'commander';
import { locate } from '../core/locations.ts';
import { summaryOf } from '../journal/sessions.ts';
import { showSummary } from '../report/summary.ts';
import { printJson } from '../report/terminal.ts';

export function define(command: Command): void {
  command
    .argument('[id]', "a session's id, the start of one, or `last`", 'last')
    .option('--json', 'print JSON')
    .action(async (id: string, { json }: { json?: boolean }) => {
      const { state, home } = locate(process.env);
      const summary = await summaryOf(state, id);
      if (json) printJson(summary);
      else console.log(showSummary(summary, home));
    });
}
