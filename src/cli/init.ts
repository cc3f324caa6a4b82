import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Command } from 'commander';
import { readText, statOf } from '../core/file-cache.ts';
import { projectPolicyFile } from '../policy/trust.ts';
import { siteAt } from './site.ts';

/** This runs from dist/, beside policies/. */
const shipped = (name: string) => new URL(`../policies/${name}`, import.meta.url);

export function define(command: Command): void {
  command
    .option('--project', "write this project's .claude/hookgate.yaml, and not your own policy")
    .action((options: { project?: boolean }) => {
      const { project, locations } = siteAt();
      const file = options.project ? projectPolicyFile(project) : locations.userPolicy;
      if (statOf(file)) throw new Error(`${file} exists already, and was left as it is.`);
      const starter = readText(fileURLToPath(shipped('examples/starter.yaml')));
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, starter.replace('../policy.schema.json', shipped('policy.schema.json').href), { flag: 'wx' });
      console.log(`Wrote ${file}. A saved change counts from the next call, and \`hookgate test\` checks it.`);
    });
}
