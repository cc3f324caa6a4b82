import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import type { Command } from 'commander';
import { parseEvent } from '../claude/payload.ts';
import { shellCall } from '../claude/tools.ts';
import type { Site } from '../core/locations.ts';
import { causeOf, describeProblem } from '../core/problem.ts';
import { judge } from '../judge/judge.ts';
import { loadPolicy } from '../policy/load.ts';
import type { Policy } from '../policy/policy.ts';
import type { Verdict } from '../policy/verdict.ts';
import { printable, printJson } from '../report/terminal.ts';
import { objectOf, showVerdict } from '../report/verdict.ts';
import { siteAt } from './site.ts';

interface Options {
  agent?: string;
  cwd?: string;
  batch?: boolean;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .argument('[command...]', 'a shell command, in quotes; it is never run')
    .option('--agent <type>', 'judge it as this subagent')
    .option('--cwd <dir>', 'judge it in this folder')
    .option('--batch', 'read PreToolUse payloads from standard input, one a line, and answer each with a line of JSON')
    .option('--json', 'print JSON')
    .action(async (words: string[], options: Options) => {
      if (options.batch) return checkBatch();
      if (words.length === 0) throw new Error("name a command to check, as in: hookgate check 'git push -f'");
      await checkOne(words.join(' '), options);
    });
}

async function checkOne(command: string, { agent, cwd = '.', json }: Options): Promise<void> {
  const site = siteAt(cwd);
  const verdict = await judge(shellCall(command, resolve(cwd), agent), { site, policy: policyAt(site) });
  if (!json) return console.log(showVerdict(verdict, site));
  printJson({
    ...answerOf(verdict),
    matches: verdict.matches.map(({ effect, ...match }) => ({ ...match, chain: effect?.chain })),
    effects: verdict.effects.map((effect) => {
      const { kind, traits, chain } = effect;
      return { kind, object: objectOf(effect, site), traits: [...traits], chain };
    }),
  });
}

async function checkBatch(): Promise<void> {
  const sites = new Map<string, Site>();
  const answer = async (line: string) => {
    const event = parseEvent({
      hook_event_name: 'PreToolUse',
      session_id: 'check',
      cwd: process.cwd(),
      ...JSON.parse(line),
    });
    if (event.kind !== 'call') return { decision: 'none', rules: [], reason: `${event.name} is not a call.` };
    const site = sites.get(event.cwd) ?? siteAt(event.cwd);
    sites.set(event.cwd, site);
    const { call, canAsk, sessionTranscript: transcript } = event;
    return answerOf(await judge(call, { site, policy: policyAt(site), canAsk, transcript }));
  };
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Number.POSITIVE_INFINITY })) {
    if (line.trim() === '') continue;
    const malformed = (error: unknown) => ({ decision: 'deny', rules: ['hookgate.malformed'], reason: causeOf(error) });
    process.stdout.write(`${JSON.stringify(await answer(line.trim()).catch(malformed))}\n`);
  }
}

function answerOf({ decision, matches, reason, waived }: Verdict) {
  return { decision, rules: [...new Set(matches.map(({ rule }) => rule))], reason, waived };
}

const told = new Set<string>();

/** The policy at a site. Each of its problems is printed once. */
function policyAt(site: Site): Policy {
  const policy = loadPolicy(site, { readOnly: true });
  for (const problem of policy.problems.map(describeProblem)) {
    if (!told.has(problem)) console.error(`hookgate: ${printable(problem)}`);
    told.add(problem);
  }
  return policy;
}
