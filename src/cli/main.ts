import { type Command, program } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { causeOf } from '../core/problem.ts';

type Load = () => Promise<{ define(command: Command): void }>;

const GROUPS: Record<string, [name: string, summary: string, load: Load][]> = {
  'Setting up:': [
    ['install', "add hookgate to Claude Code's settings", () => import('./install.ts')],
    ['uninstall', "take hookgate out of Claude Code's settings", () => import('./uninstall.ts')],
    ['doctor', 'check settings, agents, policy, daemon and notifications', () => import('./doctor.ts')],
    ['daemon', 'start, stop or look at the daemon', () => import('./daemon.ts')],
  ],
  'Policy:': [
    ['check', 'show the decision for a command, and why', () => import('./check.ts')],
    ['rules', 'list the rules in force and their source', () => import('./rules.ts')],
    ['agents', "list each agent's limits, problems and use", () => import('./agents.ts')],
    ['init', 'write a starter policy', () => import('./init.ts')],
    ['trust', "let this project's policy loosen rules and run hooks", () => import('./trust.ts')],
    ['test', "run the policy's `tested` cases", () => import('./test.ts')],
    ['suggest', 'propose allow rules for calls that you keep approving', () => import('./suggest.ts')],
  ],
  'While you work:': [
    ['allow', 'let the last stopped call through', () => import('./allow.ts')],
    ['pause', 'record without enforcing for a while', () => import('./pause.ts')],
    ['resume', 'end a pause', () => import('./resume.ts')],
    ['run', 'run tests in your own terminal, and leave a receipt', () => import('./run.ts')],
    ['undo', 'list and restore snapshots of uncommitted work', () => import('./undo.ts')],
  ],
  'Afterwards:': [
    ['sessions', 'list the recorded sessions', () => import('./sessions.ts')],
    ['show', 'summarise one session', () => import('./show.ts')],
    ['log', 'search or follow the journal', () => import('./log.ts')],
    ['report', 'write an HTML page on one session or all', () => import('./report.ts')],
    ['audit', "judge Claude Code's existing transcripts by today's policy", () => import('./audit.ts')],
    ['verify', "check the journal's hash chains", () => import('./verify.ts')],
    ['prune', 'delete old sessions from the journal', () => import('./prune.ts')],
  ],
};

program
  .name('hookgate')
  .version(manifest.version)
  .description('Decides allow, ask or deny for every tool call of Claude Code and its subagents.');
program.enablePositionalOptions();

/** Only the command that is named is loaded, which keeps start-up short. */
async function run([first, second]: string[]): Promise<void> {
  const named = first === 'help' ? second : first;
  for (const [group, commands] of Object.entries(GROUPS)) {
    for (const [name, summary, load] of commands) {
      const command = program.command(name).description(summary).helpGroup(group);
      if (name === named) (await load()).define(command);
    }
  }
  await program.parseAsync();
}

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') process.exit();
  throw error;
});

run(process.argv.slice(2)).catch((error: unknown) => {
  console.error(`hookgate: ${causeOf(error)}`);
  process.exitCode = 1;
});
