import { once } from 'node:events';
import { type Command, Option } from 'commander';
import { locate } from '../core/locations.ts';
import { sessionNames } from '../journal/files.ts';
import type { Query } from '../journal/query.ts';
import { decisionSchema } from '../journal/record.ts';
import { type Item, latest, search } from '../journal/search.ts';
import { findSession } from '../journal/sessions.ts';
import { logLine } from '../report/log.ts';
import { jsonText } from '../report/terminal.ts';
import { countOption, NOTHING_RECORDED, timeOption } from './journal-options.ts';

interface Options extends Query {
  limit?: number;
  follow?: boolean;
  json?: boolean;
}

const SHOWN = 100;
const BEFORE_FOLLOWING = 10;
const WRITE_SIZE = 1 << 16;

export function define(command: Command): void {
  command
    .argument('[id]', 'only one session: its id, the start of one, or `last`')
    .option('--agent <agent>', '`main`, a type, a wildcard or the start of an id')
    .addOption(new Option('--decision <decision>', 'only calls so decided').choices(decisionSchema.options))
    .option('--rule <rule>', 'only calls that matched a rule or wildcard, such as `git.*`')
    .option('--project <dir>', 'a project, by its folder or name')
    .option('--since <time>', '90m, 12h, 7d, 2027-01-31', timeOption)
    .option('--grep <text>', 'plain text, in any letter case')
    .option('-n, --limit <count>', `only the latest (default: ${SHOWN} on a terminal, else all)`, countOption)
    .option('-f, --follow', 'go on printing records as they come')
    .option('--json', 'print a line of JSON for each record')
    .action(log);
}

async function log(id: string | undefined, { limit, follow, json, ...filters }: Options): Promise<void> {
  const { state, home } = locate(process.env);
  const query = { ...filters, session: id && (await findSession(state, id)) };
  const lineOf = (item: Item) => `${json ? jsonText(item) : logLine(item, home)}\n`;
  if (follow) {
    const items = (await import('../journal/follow.ts')).follow(state, query, limit ?? BEFORE_FOLLOWING);
    for await (const item of items) await print(lineOf(item));
    return;
  }

  const most = limit ?? (process.stdout.isTTY && !json ? SHOWN : undefined);
  let count = 0;
  let text = '';
  for await (const item of most ? await latest(state, query, most) : search(state, query)) {
    count++;
    text += lineOf(item);
    if (text.length < WRITE_SIZE) continue;
    await print(text);
    text = '';
  }
  await print(text);

  if (json) return;
  if (count === 0) console.error(sessionNames(state).length > 0 ? 'No record matches.' : NOTHING_RECORDED);
  if (!limit && count === most) console.error(`These are the latest ${most}; --limit shows more.`);
}

async function print(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}
