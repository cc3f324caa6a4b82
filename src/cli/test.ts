import type { Command } from 'commander';
import { shellCall } from '../claude/tools.ts';
import { describeProblem } from '../core/problem.ts';
import { judge } from '../judge/judge.ts';
import { loadPolicy } from '../policy/load.ts';
import { table } from '../report/columns.ts';
import { paint, printJson } from '../report/terminal.ts';
import { counted } from '../report/wording.ts';
import { siteAt } from './site.ts';

export function define(command: Command): void {
  command.option('--json', 'print JSON').action(async ({ json }: { json?: boolean }) => {
    const site = siteAt();
    const policy = loadPolicy(site);
    const cases = [];
    for (const { run, agent, expect, file } of policy.tested) {
      const verdict = await judge(shellCall(run, site.project, agent), { site, policy });
      // The policy is what is tested, so a pause does not change the result.
      const decision = verdict.waived?.decision ?? verdict.decision;
      const rules = [...new Set(verdict.matches.map(({ rule }) => rule))];
      cases.push({ run, agent, expect, decision, rules, file, passed: decision === expect });
    }
    const failed = cases.filter(({ passed }) => !passed).length;
    process.exitCode = failed + policy.problems.length > 0 ? 1 : 0;
    if (json) return printJson({ cases, problems: policy.problems });

    for (const problem of policy.problems) console.log(paint('red', describeProblem(problem)));
    if (cases.length === 0) return console.log('There are no cases. Add some under `tested:` in a policy.');
    const rows = cases.map(({ run, agent, expect, decision, rules, passed }) => [
      passed ? ({ text: 'ok', style: 'green' } as const) : ({ text: 'FAILED', style: 'red' } as const),
      agent ? `${run} (as ${agent})` : run,
      passed ? decision : `expected ${expect}, got ${decision}`,
      { text: rules.join(', '), style: 'dim' } as const,
    ]);
    console.log(`${table(rows)}\n\n${counted(cases.length, 'case')}, ${failed} failed`);
  });
}
