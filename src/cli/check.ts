import { resolve } from 'node:path';
import type { Readable } from 'node:stream';
import type { Command } from 'commander';
import { parseEvent } from '../claude/payload.ts';
import { shellCall } from '../claude/tools.ts';
import type { Site } from '../core/locations.ts';
import { causeOf, describeProblem } from '../core/problem.ts';
import { judge } from '../judge/judge.ts';
import { thisMoment } from '../judge/world.ts';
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
    .showHelpAfterError("If it belongs to the command, put that in quotes: hookgate check 'git push -f'")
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

/** Lines that come while others wait for git are judged against the same look at the machine, up to this many. */
const LINES_PER_LOOK = 5000;

async function checkBatch(): Promise<void> {
  let answer = answerer();
  let [asked, answered] = [0, 0];
  let printed: Promise<void> | undefined;
  for await (const lines of linesOf(process.stdin)) {
    if (asked > LINES_PER_LOOK) await printed;
    if (answered === asked) [answer, asked, answered] = [answerer(), 0, 0];
    asked += lines.length;
    printed = Promise.all([Promise.all(lines.map(answer)), printed]).then(([answers]) => {
      process.stdout.write(answers.map((each) => `${JSON.stringify(each)}\n`).join(''));
      answered += answers.length;
    });
  }
  await printed;
}

/** The lines that are not blank, in the groups in which they arrive. */
async function* linesOf(input: Readable): AsyncGenerator<string[]> {
  const filled = (lines: string[]) => lines.map((line) => line.trim()).filter(Boolean);
  let unfinished = '';
  for await (const chunk of input.setEncoding('utf8')) {
    const lines: string[] = chunk.split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    yield filled(lines);
  }
  yield filled([unfinished]);
}

/** Answers lines against one look at the policy, the disk and git. */
function answerer(): (line: string) => Promise<object> {
  const moment = thisMoment();
  const cwd = process.cwd();
  const places = new Map<string, { site: Site; policy: Policy }>();
  return async (line) => {
    try {
      const event = parseEvent(
        Object.assign({ hook_event_name: 'PreToolUse', session_id: 'check', cwd }, JSON.parse(line)),
      );
      if (event.kind !== 'call') return { decision: 'none', rules: [], reason: `${event.name} is not a call.` };
      const place = places.get(event.cwd) ?? placeAt(event.cwd);
      places.set(event.cwd, place);
      return answerOf(
        await judge(event.call, { moment, canAsk: event.canAsk, transcript: event.sessionTranscript, ...place }),
      );
    } catch (error) {
      return { decision: 'deny', rules: ['hookgate.malformed'], reason: causeOf(error) };
    }
  };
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
