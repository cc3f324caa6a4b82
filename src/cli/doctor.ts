import type { Command } from 'commander';
import { definitionFiles, definitionProblems } from '../agents/definitions.ts';
import type { Site } from '../core/locations.ts';
import { causeOf } from '../core/problem.ts';
import { pausedUntil } from '../judge/overrides.ts';
import { loadPolicy } from '../policy/load.ts';
import { table } from '../report/columns.ts';
import { printJson } from '../report/terminal.ts';
import { counted } from '../report/wording.ts';
import { examineDaemon, examineEntry, examineState } from './doctor/daemon.ts';
import { type Finding, note, problem, problemsOr } from './doctor/finding.ts';
import { examineChannels, tryChannels } from './doctor/notifications.ts';
import { examineSettings } from './doctor/settings.ts';
import { pathAdvice } from './setup/installation.ts';
import { siteAt } from './site.ts';

const STYLES = { ok: 'green', note: 'yellow', problem: 'red' } as const;

export function define(command: Command): void {
  command
    .option('--notify', 'send a sample on each notification channel')
    .option('--json', 'print JSON')
    .action(doctor);
}

async function doctor(options: { notify?: boolean; json?: boolean }): Promise<void> {
  const site = siteAt();
  const examinations: Record<string, (site: Site) => Finding[] | Promise<Finding[]>> = {
    settings: examineSettings,
    command: examineCommand,
    policy: examinePolicy,
    agents: examineAgents,
    journal: examineState,
    daemon: examineDaemon,
    entry: examineEntry,
    notifications: options.notify ? tryChannels : examineChannels,
  };
  const checks: (Finding & { area: string })[] = [];
  for (const [area, examine] of Object.entries(examinations)) {
    const findings = await Promise.resolve(site)
      .then(examine)
      .catch((error) => [problem(causeOf(error))]);
    checks.push(...findings.map((finding) => ({ area, ...finding })));
  }

  const problems = checks.filter(({ status }) => status === 'problem').length;
  if (problems > 0) process.exitCode = 1;
  if (options.json) return printJson({ ok: problems === 0, checks });
  const rows = checks.flatMap(({ area, status, message }) =>
    message
      .split('\n')
      .map((line, at) => (at ? ['', '', line] : [{ text: status, style: STYLES[status] }, area, line])),
  );
  console.log(`${table(rows)}\n\n${problems > 0 ? `${counted(problems, 'problem')} found.` : 'All is well.'}`);
}

function examineCommand(site: Site): Finding[] {
  const advice = pathAdvice(site);
  return advice ? [note(advice)] : [];
}

function examinePolicy(site: Site): Finding[] {
  const { problems, rules, permissions, mode } = loadPolicy(site);
  const until = pausedUntil(site.locations);
  return [
    ...problemsOr(problems, `${counted(rules.size, 'built-in rule')} and ${permissions.length} of yours`),
    ...(mode === 'observe' ? [note('`mode: observe` is set, so calls are recorded and not stopped')] : []),
    ...(until ? [note(`paused until ${new Date(until).toLocaleTimeString()}: \`hookgate resume\` ends that`)] : []),
  ];
}

function examineAgents(site: Site): Finding[] {
  return problemsOr(definitionProblems(site), counted(definitionFiles(site).length, 'definition'));
}
