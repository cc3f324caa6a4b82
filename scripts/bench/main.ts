// usage: npm run bench -- [--commands FILE] [GROUP...]
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { commandsFrom } from './commands.ts';
import { decisionRows } from './decision.ts';
import { hookRows } from './hook.ts';
import { journalRows } from './journal.ts';
import { loadRows } from './load.ts';
import type { Row } from './measure.ts';
import { repositoryRows } from './repository.ts';
import { startUpRows } from './start-up.ts';

const GROUPS: Record<string, (commands: readonly string[]) => Promise<Row[]>> = {
  hook: hookRows,
  'start-up': startUpRows,
  decision: decisionRows,
  repository: repositoryRows,
  load: loadRows,
  journal: journalRows,
};

const { values, positionals } = parseArgs({ options: { commands: { type: 'string' } }, allowPositionals: true });
const commands = commandsFrom(values.commands);

console.log(`${cpus().length} × ${cpus()[0]?.model}, ${process.platform}, Node ${process.versions.node}\n`);
console.log('| What | Measured | Beside | Ratio | Target |\n|---|--:|---|--:|---|');
for (const group of positionals.length > 0 ? positionals : Object.keys(GROUPS)) {
  const measure = GROUPS[group];
  if (!measure) throw new Error(`there is no group "${group}"; there are ${Object.keys(GROUPS).join(', ')}`);
  for (const { name, measured, baseline = '', ratio = '', target = '', holds } of await measure(commands)) {
    console.log(`| ${[name, measured, baseline, ratio, holds === false ? `${target}, missed` : target].join(' | ')} |`);
    if (holds === false) process.exitCode = 1;
  }
}
