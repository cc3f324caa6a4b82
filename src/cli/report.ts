import { resolve } from 'node:path';
import type { Command } from 'commander';
import writeFileAtomic from 'write-file-atomic';
import { statOf } from '../core/file-cache.ts';
import { locate } from '../core/locations.ts';
import { fileNameOf, sessionFiles } from '../journal/files.ts';
import { itemsIn } from '../journal/search.ts';
import { listSessions, summaryOf } from '../journal/sessions.ts';
import { htmlPage, sessionData } from '../report/html.ts';
import { printable, printJson } from '../report/terminal.ts';

export function define(command: Command): void {
  command
    .argument('[id]', "a session's id, the start of one, or `last` (default: an overview of all)")
    .option('--out <file>', 'where to write the page, or - for standard output', 'hookgate-report.html')
    .option('--json', "print the page's path as JSON")
    .action(async (id: string | undefined, { out, json }: { out: string; json?: boolean }) => {
      const { state, home } = locate(process.env);
      const data = id ? await dataOn(state, id) : { sessions: await listSessions(state) };
      const page = htmlPage({ home, ...data });
      if (out === '-' || out === '/dev/stdout') return void process.stdout.write(page);
      const file = resolve(out);
      if (statOf(file)?.isFile() === false) throw new Error(`${out} is not a file`);
      if (!statOf(resolve(file, '..'))) throw new Error(`the folder of ${out} does not exist`);
      writeFileAtomic.sync(file, page, { mode: 0o600 });
      if (json) printJson({ file });
      else console.log(`Wrote ${printable(file)}`);
    });
}

async function dataOn(state: string, id: string) {
  const summary = await summaryOf(state, id);
  return sessionData(summary, itemsIn(sessionFiles(state, fileNameOf(summary.id)).journal));
}
