import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import type { Command } from 'commander';
import { type PastSession, sessionsAt } from '../claude/transcript-calls.ts';
import { statOf } from '../core/file-cache.ts';
import { describeProblem } from '../core/problem.ts';
import { audit } from '../journal/audit.ts';
import { loadPolicy } from '../policy/load.ts';
import { showAudit } from '../report/audit.ts';
import { printable, printJson } from '../report/terminal.ts';
import { siteAt } from './site.ts';

interface Options {
  policy?: string;
  all?: boolean;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .argument('[path]', "a transcript or a folder of them (default: all of Claude Code's)")
    .option('--policy <file>', 'judge by this draft in place of your own policy, and show what it changes')
    .option('--all', 'list every session and finding')
    .option('--json', 'print JSON')
    .action(run);
}

async function run(given: string | undefined, { policy: draft, all = false, json }: Options): Promise<void> {
  const site = siteAt();
  const path = resolve(given ?? join(site.locations.claude, 'projects'));
  for (const named of [given, draft]) if (named && !existsSync(named)) throw new Error(`${named} does not exist`);
  const fault = draft && loadPolicy(site, { draft }).problems.find(({ file }) => file === resolve(draft));
  if (fault && loadPolicy(site, { draft }).degraded) throw new Error(printable(describeProblem(fault)));

  const sessions = existsSync(path) ? sessionsAt(path) : [];
  const progress = progressOver(sessions);
  // Left alone, V8 lets the heap grow to four times what is alive. The code cache needs the flag back as it was.
  setFlagsFromString('--heap-growing-percent=50');
  const result = await audit(sessions, { site, draft, onProgress: progress.show });
  setFlagsFromString('--heap-growing-percent=0');
  progress.clear();
  for (const problem of result.problems) console.error(`hookgate: ${printable(problem)}`);
  if (json) printJson(result);
  else console.log(sessions.length > 0 ? showAudit(result, all) : `There are no transcripts in ${printable(path)}.`);
}

/** Progress on standard error: one line that is rewritten on a terminal, and elsewhere a line every few seconds. */
function progressOver(sessions: readonly PastSession[]) {
  const { stderr } = process;
  const total = sessions.flatMap(({ files }) => files).reduce((sum, file) => sum + Number(statOf(file)?.size ?? 0), 0);
  let shown = Date.now();
  const clear = () => stderr.isTTY && stderr.write('\r\x1b[K');
  const show = (bytes: number) => {
    if (Date.now() - shown < (stderr.isTTY ? 100 : 3000)) return;
    shown = Date.now();
    clear();
    const percent = Math.min(100, Math.floor((100 * bytes) / total));
    stderr.write(`Reading ${Math.ceil(total / 1e6)} MB of transcripts: ${percent}%${stderr.isTTY ? '' : '\n'}`);
  };
  return { show, clear };
}
