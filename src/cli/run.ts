import { constants } from 'node:os';
import type { Command } from 'commander';
import { execa } from 'execa';
import { shellCall } from '../claude/tools.ts';
import { describeProblem } from '../core/problem.ts';
import { quote } from '../core/quote.ts';
import { diskWorld } from '../judge/disk.ts';
import { judge } from '../judge/judge.ts';
import { loadPolicy } from '../policy/load.ts';
import { printable } from '../report/terminal.ts';
import { begin, finish, testRunIn } from '../test-runs/lifecycle.ts';
import { OUTPUT_LIMIT } from '../test-runs/output.ts';
import { describeResult, type Ending, resultOf } from '../test-runs/result.ts';
import { siteAt } from './site.ts';

export function define(command: Command): void {
  command
    .argument('<command...>', 'the test command, or one quoted line for the shell')
    .usage('-- COMMAND')
    .passThroughOptions()
    .addHelpText('after', '\nExample:\n  hookgate run -- npm test')
    .action(runTests);
}

async function runTests(words: string[]): Promise<void> {
  const line = words.length === 1 ? words.join('') : words.map(quote).join(' ');
  const site = siteAt();
  const policy = loadPolicy(site);
  for (const problem of policy.problems) console.error(`hookgate: ${printable(describeProblem(problem))}`);
  const { effects } = await judge(shellCall(line, process.cwd()), { site, policy });
  const found = testRunIn(effects, policy, diskWorld());
  if (!found) {
    console.error(
      `hookgate: \`${line}\` is not known as a test run, so it leaves no receipt. If it is one, add it to the policy:\n` +
        `  tests: { commands: [${JSON.stringify(`Bash(${line})`)}] }`,
    );
    process.exitCode = (await execute(line)).exitCode;
    return;
  }

  const run = await begin(found, site);
  const ending = await execute(line);
  const result = resultOf(run.evidence, ending);
  const { obstacle } = await finish(run, result, { site, policy });
  const receipt = obstacle ? `No receipt: ${obstacle}.` : 'A receipt was left for this content.';
  console.error(`hookgate: ${describeResult(result)}. ${receipt}`);
  process.exitCode = ending.exitCode;
}

/** The input is closed, as it is for an agent: at a terminal some runners would go on to watch. */
async function execute(line: string): Promise<Ending> {
  const child = execa('bash', ['-c', line], { stdin: 'ignore', buffer: false, reject: false });
  let output = '';
  for (const [from, to] of [
    [child.stdout, process.stdout],
    [child.stderr, process.stderr],
  ] as const) {
    from.setEncoding('utf8').pipe(to);
    from.on('data', (text: string) => {
      output = (output.length > 2 * OUTPUT_LIMIT ? output.slice(-OUTPUT_LIMIT) : output) + text;
    });
  }
  const { exitCode, signal, durationMs, shortMessage } = await child;
  if (signal) return { status: 'interrupted', exitCode: 128 + constants.signals[signal], output, durationMs };
  if (exitCode === undefined) throw new Error(shortMessage);
  return { status: exitCode === 0 ? 'succeeded' : 'failed', exitCode, output, durationMs };
}
