import type { Command } from 'commander';
import { shortPath } from '../core/paths.ts';
import { describeProblem } from '../core/problem.ts';
import { withPersonalRules } from '../judge/judge.ts';
import { BUILT_IN_RULES } from '../policy/built-in.ts';
import { loadPolicy } from '../policy/load.ts';
import type { Policy } from '../policy/policy.ts';
import { clip, table } from '../report/columns.ts';
import { outcomeCell, printable, printJson } from '../report/terminal.ts';
import { siteAt } from './site.ts';

interface Listed {
  readonly id: string;
  readonly decision: string;
  readonly layer: string;
  readonly file?: string;
  readonly agent?: string;
  readonly reason?: string;
  readonly except: readonly string[];
}

export function define(command: Command): void {
  command
    .argument('[text]', 'only the rules that hold this text')
    .option('--json', 'print JSON')
    .action(async (text = '', { json }: { json?: boolean }) => {
      const site = siteAt();
      const policy = await withPersonalRules(loadPolicy(site, { readOnly: true }), site);
      const rules = rulesOf(policy).filter(({ id }) => id.toLowerCase().includes(text.toLowerCase()));
      for (const problem of policy.problems) console.error(`hookgate: ${printable(describeProblem(problem))}`);
      if (json) return printJson(rules);
      if (rules.length === 0) return console.log(printable(`No rule holds "${text}".`));
      const rows = rules.map(({ id, decision, layer, file, agent, reason, except }) => [
        outcomeCell(decision),
        clip(id, 60),
        file ? shortPath(file, site.project, site.locations.home) : layer,
        [agent && `For agent ${agent}.`, reason, except.length > 0 && `Except ${except.join(', ')}.`]
          .filter(Boolean)
          .join(' '),
      ]);
      console.log(table(rows, ['Does', 'Rule', 'From', 'Why']));
    });
}

function rulesOf({ rules, permissions, exceptions }: Policy): Listed[] {
  const builtIn = [...rules].map(([id, { level, layer, except }]) => ({
    id,
    decision: level,
    layer,
    reason: BUILT_IN_RULES.get(id)?.reason,
    except: except.map(({ text }) => text),
  }));
  const written = permissions.map(({ pattern: { text: id }, decision, layer, file, agent, reason }) => ({
    id,
    decision,
    layer,
    file,
    agent,
    reason,
    except: exceptions.get(id)?.map(({ text }) => text) ?? [],
  }));
  return [...builtIn.sort((a, b) => a.id.localeCompare(b.id)), ...written];
}
