import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { type BenchHome, bash, inHome } from './bench-home.ts';
import { faster, inMs, interleave, percentile, type Row, run, within } from './measure.ts';
import { asksGit } from './needs-git.ts';

const FLOOR = 'sh and cat';
const RIVAL = [resolve('node_modules/cc-safety-net/dist/bin/cc-safety-net.js'), 'hook', '--coding-cli'];

/** The installed entry as a whole process, with the journal on. */
export function hookRows(given: readonly string[]): Promise<Row[]> {
  return inHome({}, async (home) => {
    const commands = given.map(home.here);
    const call = (round: number) => home.payload(bash(commands[round] ?? ''));
    await home.cli(['daemon', 'start']);
    const all = await interleave(commands.length, {
      entry: (round) => home.send(call(round)),
      floor: (round) => home.floor(call(round)),
    });
    const needsGit = await Promise.all(commands.map((command) => asksGit(command, home)));
    const withoutGit = all.entry.filter((_, round) => !needsGit[round]);
    const beside = await interleave(100, {
      entry: (round) => home.send(call(round)),
      rival: (round) => run(process.execPath, RIVAL, home.options, call(round)),
    });
    const floor = percentile(all.floor);
    return [
      within('hook entry, median', percentile(all.entry), FLOOR, floor, 2),
      within('hook entry, p99 of calls that need no git', percentile(withoutGit, 0.99), `median of ${FLOOR}`, floor, 5),
      faster('hook entry, median', percentile(beside.entry), 'cc-safety-net', percentile(beside.rival), 18),
      ...(await payloadRows(home)),
      await stopRow(home),
    ];
  });
}

async function payloadRows(home: BenchHome): Promise<Row[]> {
  const text = (bytes: number) => 'const line = "of ordinary code";\n'.repeat(bytes / 33);
  const file_path = `${home.site.project}/src/app.ts`;
  const ended = (stdout: string) => ({
    ...bash('cat build.log'),
    hook_event_name: 'PostToolUse',
    tool_response: { stdout },
  });
  const cases: Record<string, object> = {
    Read: { tool_name: 'Read', tool_input: { file_path } },
    'Edit of 1 KB': { tool_name: 'Edit', tool_input: { file_path, old_string: text(500), new_string: text(500) } },
    'Write of 5 MB': { tool_name: 'Write', tool_input: { file_path, content: text(5e6) } },
    'heredoc of 1 MB': bash(`cat > src/big.ts <<'EOF'\n${text(1e6)}EOF`),
    'PostToolUse with 1 KB of output': ended(text(1000)),
    'PostToolUse with 1 MB of output': ended(text(1e6)),
  };
  const rows: Row[] = [];
  for (const [name, fields] of Object.entries(cases)) {
    const payload = home.payload(fields);
    const event = 'hook_event_name' in fields ? 'PostToolUse' : 'PreToolUse';
    const times = await interleave(payload.length > 1e5 ? 15 : 200, {
      entry: () => home.send(payload, event),
      floor: () => home.floor(payload),
    });
    rows.push(within(name, percentile(times.entry), FLOOR, percentile(times.floor)));
  }
  return rows;
}

async function stopRow(home: BenchHome): Promise<Row> {
  let messages = 0;
  const grow = (lines: number) => {
    const line = () => {
      const content = [{ type: 'text', text: 'x'.repeat(2000) }];
      const message = {
        id: `msg_${messages++}`,
        model: 'model',
        content,
        usage: { input_tokens: 9, output_tokens: 9 },
      };
      return `${JSON.stringify({ type: 'assistant', message })}\n`;
    };
    appendFileSync(home.transcript, Array.from({ length: lines }, line).join(''));
  };
  mkdirSync(dirname(home.transcript), { recursive: true });
  grow(47_000);
  const stop = home.payload({ hook_event_name: 'Stop' });
  const { entry, floor } = await interleave(40, {
    grow: () => grow(10),
    entry: () => home.send(stop, 'Stop'),
    floor: () => home.floor(stop),
  });
  const name = `Stop with a 100 MB transcript (${inMs(entry[0] ?? 0)} when it is all new)`;
  return within(name, percentile(entry), FLOOR, percentile(floor));
}
