import { checkCommand } from 'cc-safety-net/api';
import { shellCall } from '../../src/claude/tools.ts';
import { judge } from '../../src/judge/judge.ts';
import { loadPolicy } from '../../src/policy/load.ts';
import { type BenchHome, bash, inHome } from './bench-home.ts';
import { faster, interleave, percentile, type Row, within } from './measure.ts';
import { asksGit } from './needs-git.ts';

const RIVAL = "cc-safety-net's checkCommand";

/** The decision in process, and what a large policy adds to it. */
export function decisionRows(commands: readonly string[]): Promise<Row[]> {
  return inHome({}, (plain) =>
    inHome(largePolicy(), async (large) => {
      // The rival reads its configuration from the home folder.
      process.env.HOME = plain.site.locations.home;
      const decide = (home: BenchHome, agent?: string) => (round: number) => {
        const { site } = home;
        return judge(shellCall(home.here(commands[round] ?? ''), site.project, agent), {
          site,
          policy: loadPolicy(site),
        });
      };
      const send = (home: BenchHome) => (round: number) =>
        home.send(home.payload({ ...bash(home.here(commands[round] ?? '')), agent_id: 'a1', agent_type: 'agent-50' }));
      const rival = (round: number) =>
        checkCommand({ command: plain.here(commands[round] ?? ''), cwd: plain.site.project });

      // A daemon is warm, so each side runs once before it is timed.
      await interleave(commands.length, { ours: decide(plain), rival });
      const { ours, theirs } = await interleave(commands.length, { ours: decide(plain), theirs: rival });
      const alone = await interleave(commands.length, {
        plain: decide(plain, 'agent-50'),
        large: decide(large, 'agent-50'),
      });
      const entry = await interleave(500, { plain: send(plain), large: send(large) });
      const needsGit = await Promise.all(commands.map((command) => asksGit(plain.here(command), plain)));
      const withoutGit = (_: number, round: number) => !needsGit[round];
      const name = '1,000 rules and 100 agents';
      return [
        faster('decision alone, median', percentile(ours), RIVAL, percentile(theirs), 20),
        faster('decision alone, p99', percentile(ours, 0.99), RIVAL, percentile(theirs, 0.99), 5),
        within(
          'decision alone, p99 of calls that need no git',
          percentile(ours.filter(withoutGit), 0.99),
          RIVAL,
          percentile(theirs.filter(withoutGit), 0.99),
        ),
        within(`${name}, hook entry`, percentile(entry.large), 'default policy', percentile(entry.plain), 1.5),
        within(`${name}, decision alone`, percentile(alone.large), 'default policy', percentile(alone.plain), 1.5),
      ];
    }),
  );
}

function largePolicy(): Record<string, string> {
  const many = (count: number, make: (at: number) => string) => Array.from({ length: count }, (_, at) => make(at));
  const programs = ['git', 'npm', 'docker', 'gh', 'cargo', 'make', 'kubectl', 'python3'];
  const permissions = {
    allow: many(500, (at) => `Bash(${programs[at % programs.length]} task-${at} *)`),
    ask: [...many(150, (at) => `Edit(area-${at}/**)`), ...many(50, (at) => `mcp__server__tool_${at}`)],
    deny: [...many(200, (at) => `Bash(tool-${at} *)`), ...many(100, (at) => `Read(./vault-${at}/**)`)],
  };
  const agents = many(100, (at) => `agent-${at}`).map((name) => [
    `.claude/agents/${name}.md`,
    `---\nname: ${name}\ndescription: Does one job.\ntools: Read, Edit, Write, Bash\n---\n`,
  ]);
  return { '../.config/hookgate/policy.yaml': JSON.stringify({ permissions }), ...Object.fromEntries(agents) };
}
