import type { Command } from 'commander';
import { locate } from '../core/locations.ts';
import { isProject } from '../journal/query.ts';
import { listSessions } from '../journal/sessions.ts';
import { showSessions } from '../report/sessions.ts';
import { paint, printJson } from '../report/terminal.ts';
import { countOption, NOTHING_RECORDED, timeOption } from './journal-options.ts';

interface Options {
  project?: string;
  since?: number;
  limit?: number;
  json?: boolean;
}

const SHOWN = 30;

export function define(command: Command): void {
  command
    .option('--project <dir>', 'only those of a project, by its folder or name')
    .option('--since <time>', 'only those active since then: 12h, 7d, 2027-01-31', timeOption)
    .option(
      '-n, --limit <count>',
      `how many, the latest first (default: ${SHOWN} on a terminal, else all)`,
      countOption,
    )
    .option('--json', 'print JSON')
    .action(list);
}

async function list({ project, since = 0, limit, json }: Options): Promise<void> {
  const all = await listSessions(locate(process.env).state);
  const found = all.filter((session) => session.ended >= since && (!project || isProject(session.project, project)));
  const shown = found.slice(0, limit ?? (process.stdout.isTTY && !json ? SHOWN : undefined));
  if (json) return printJson(shown);
  if (shown.length === 0) return console.log(all.length > 0 ? 'No session matches.' : NOTHING_RECORDED);
  console.log(showSessions(shown));
  if (shown.length < found.length)
    console.log(paint('dim', `… and ${found.length - shown.length} more; --limit shows them`));
}
