import type { Command } from 'commander';
import { readText, statOf } from '../core/file-cache.ts';
import { describeProblem } from '../core/problem.ts';
import { parseYaml } from '../policy/document.ts';
import { loadPolicy } from '../policy/load.ts';
import { policySchema } from '../policy/schema.ts';
import { interpret } from '../policy/source-file.ts';
import { projectPolicyFile, trust } from '../policy/trust.ts';
import { printable } from '../report/terminal.ts';
import { siteAt } from './site.ts';

export function define(command: Command): void {
  command.action(() => {
    const site = siteAt();
    const file = projectPolicyFile(site.project);
    if (!statOf(file)?.isFile())
      throw new Error(`there is no ${file} to trust. \`hookgate init --project\` writes one.`);
    const { text, broken, problems } = interpret(file, readText(file), { parse: parseYaml, schema: policySchema });
    if (broken)
      throw new Error(`the file must be mended first.\n${problems.map(describeProblem).map(printable).join('\n')}`);
    trust(site, text);

    const { hooks, permissions } = loadPolicy(site);
    console.log(`Trusted ${printable(file)} as it is now. After any change it needs trusting again.`);
    for (const { layer, decision, pattern } of permissions) {
      if (layer === 'project' && decision === 'allow') console.log(printable(`  allows ${pattern.text}`));
    }
    for (const [event, entries] of Object.entries(hooks)) {
      for (const { layer, hook } of entries)
        if (layer === 'project' && hook) console.log(printable(`  runs on ${event}: ${hook}`));
    }
  });
}
