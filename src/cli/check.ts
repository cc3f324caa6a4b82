import { resolve } from 'node:path';
import type { Command } from 'commander';
import { parseEvent } from '../claude/payload.ts';
import { shellCall } from '../claude/tools.ts';
import type { Site } from '../core/locations.ts';
import { causeOf, describeProblem } from '../core/problem.ts';
import { judge } from '../judge/judge.ts';
import type { Facts } from '../judge/world.ts';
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
  const { site, policy } = placeAt(cwd);
  const verdict = await judge(shellCall(command, resolve(cwd), agent), { site, policy });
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
  let unfinished = '';
  for await (const chunk of process.stdin.setEncoding('utf8')) {
    const lines: string[] = chunk.split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    await answerAll(lines);
  }
  await answerAll([unfinished]);
}

/** Lines that arrive together are judged against one look at the policy and at git. */
async function answerAll(lines: readonly string[]): Promise<void> {
  const facts: Facts = new Map();
  const places = new Map<string, { site: Site; policy: Policy }>();
  const answer = async (line: string) => {
    const usual = { hook_event_name: 'PreToolUse', session_id: 'check', cwd: process.cwd() };
    const event = parseEvent(Object.assign(usual, JSON.parse(line)));
    if (event.kind !== 'call') return { decision: 'none', rules: [], reason: `${event.name} is not a call.` };
    const place = places.get(event.cwd) ?? placeAt(event.cwd);
    places.set(event.cwd, place);
    return answerOf(
      await judge(event.call, { ...place, facts, canAsk: event.canAsk, transcript: event.sessionTranscript }),
    );
  };
  const malformed = (error: unknown) => ({ decision: 'deny', rules: ['hookgate.malformed'], reason: causeOf(error) });
  const payloads = lines.map((line) => line.trim()).filter(Boolean);
  const answers = await Promise.all(payloads.map((line) => answer(line).catch(malformed)));
  process.stdout.write(answers.map((each) => `${JSON.stringify(each)}\n`).join(''));
}

function answerOf({ decision, matches, reason, waived }: Verdict) {
  return { decision, rules: [...new Set(matches.map(({ rule }) => rule))], reason, waived };
}

const told = new Set<string>();

/** The site and policy in a folder. Each of the policy's problems is printed once. */
function placeAt(folder: string): { site: Site; policy: Policy } {
  const site = siteAt(folder);
  const policy = loadPolicy(site, { readOnly: true });
  for (const problem of policy.problems.map(describeProblem)) {
    if (!told.has(problem)) console.error(`hookgate: ${printable(problem)}`);
    told.add(problem);
  }
  return { site, policy };
}
