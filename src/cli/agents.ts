import type { Command } from 'commander';
import { definitionProblems } from '../agents/definitions.ts';
import { type RosterEntry, rosterOf } from '../agents/roster.ts';
import { roughly } from '../core/duration.ts';
import type { Site } from '../core/locations.ts';
import { shortPath } from '../core/paths.ts';
import { describeProblem, type Problem } from '../core/problem.ts';
import { agentUse } from '../journal/sessions.ts';
import { loadPolicy } from '../policy/load.ts';
import { table } from '../report/columns.ts';
import { type Cell, paint, printJson } from '../report/terminal.ts';
import { counted } from '../report/wording.ts';
import { siteAt } from './site.ts';

type Listed = RosterEntry & { readonly runs: number; readonly lastUsed: string | null };

export function define(command: Command): void {
  command.option('--json', 'print JSON').action(async ({ json }: { json?: boolean }) => {
    const site = siteAt();
    const { state } = site.locations;
    const [here, anywhere] = [await agentUse(state, site.project), await agentUse(state)];
    const agents = rosterOf(site, loadPolicy(site), here.keys()).map((entry): Listed => {
      const used = (entry.source === 'user' || entry.source === 'plugin' ? anywhere : here).get(entry.name);
      return { ...entry, runs: used?.runs ?? 0, lastUsed: used ? new Date(used.lastUsed).toISOString() : null };
    });
    const problems = definitionProblems(site);
    if (json) printJson({ agents, problems });
    else print(agents, problems, site);
  });
}

function print(agents: readonly Listed[], problems: readonly Problem[], { project, locations }: Site): void {
  const short = (file: string) => shortPath(file, project, locations.home);
  console.log(
    table(agents.flatMap(rowsOf), ['Agent', 'Source', 'Model', { text: 'Runs', right: true }, 'Last used', 'Limits']),
  );
  if (!agents.some(({ file }) => file)) console.log('\nNo agents are defined. Their files go in .claude/agents/.');
  if (problems.length > 0) console.log(`\n${paint('yellow', counted(problems.length, 'problem'))}`);
  for (const problem of problems)
    console.log(paint(undefined, `  ${describeProblem({ ...problem, file: short(problem.file) })}`));
}

function rowsOf({ name, source, model, runs, lastUsed, limits: [first, ...rest] }: Listed): Cell[][] {
  const unused: Cell = name === 'main' ? '' : { text: 'never used', style: source === 'built-in' ? 'dim' : 'yellow' };
  return [
    [
      { text: name, style: 'bold' },
      source === 'none' ? 'no file, policy only' : source,
      model ?? { text: 'inherit', style: 'dim' },
      { text: name === 'main' ? '' : String(runs), right: true },
      lastUsed ? `${roughly(Date.now() - Date.parse(lastUsed))} ago` : unused,
      first ?? { text: 'none', style: 'dim' },
    ],
    ...rest.map((limit) => ['', '', '', '', '', limit]),
  ];
}
