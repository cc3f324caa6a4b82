import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { seeded } from './sessions.ts';

const CALLS_PER_SESSION = 300;
const FILES_PER_SESSION = 40;
const SOURCE = 'export function total(lines: Line[]): number {\n  return sum(lines, "price"); // → cents\n}\n';

/**
 * Fills a folder with made-up transcripts, and gives their paths and the number of calls in them. As in public
 * ones, a call takes about 7 kB in four lines, and four calls in ten are shell commands.
 * No two edits are alike, and a session comes back to the same few dozen files.
 */
export function writeTranscripts(folder: string, bytes: number, project: string, commands: readonly string[]) {
  const random = seeded(1);
  const files: string[] = [];
  let calls = 0;
  mkdirSync(folder, { recursive: true });
  for (let written = 0; written < bytes; ) {
    const sessionId = `session-${files.length}`;
    const lines = Array.from({ length: CALLS_PER_SESSION }, () => {
      const [roll, number] = [random(), calls++];
      const file_path = join(project, `src/part-${files.length % 100}/${Math.floor(FILES_PER_SESSION * random())}.ts`);
      const [name, input] =
        roll < 0.4
          ? ['Bash', { command: commands[number % commands.length] }]
          : roll < 0.8
            ? ['Read', { file_path }]
            : ['Edit', { file_path, old_string: `${SOURCE}// ${number}`, new_string: SOURCE.repeat(3) }];
      const output = SOURCE.repeat(Math.ceil(52 * random() ** 2));
      return exchange({ sessionId, cwd: project }, number, { name, input }, output);
    });
    const text = Buffer.from(lines.join(''));
    const file = join(folder, `${sessionId}.jsonl`);
    writeFileSync(file, text);
    files.push(file);
    written += text.length;
  }
  return { files, calls };
}

function exchange(session: object, number: number, use: object, output: string): string {
  const id = `toolu_${number}`;
  const usage = {
    input_tokens: 6,
    cache_creation_input_tokens: 1324,
    cache_read_input_tokens: 17116,
    output_tokens: 338,
  };
  const said = (block: object) => ({
    type: 'assistant',
    message: { model: 'claude-opus', id: `msg_${number}`, type: 'message', role: 'assistant', content: [block], usage },
  });
  const hook = (hookEvent: string) => ({ type: 'progress', data: { type: 'hook_progress', hookEvent }, toolUseID: id });
  const lines = [
    said({
      type: 'thinking',
      thinking: 'The totals are rounded twice. '.repeat(8),
      signature: 'Eq4CCkYICxgC'.repeat(30),
    }),
    said({ type: 'tool_use', id, ...use }),
    {
      type: 'user',
      message: { role: 'user', content: [{ type: 'tool_result', tool_use_id: id, content: output }] },
      toolUseResult: { stdout: output },
    },
    hook('PostToolUse'),
  ];
  const common = {
    isSidechain: false,
    userType: 'external',
    version: '2.1.358',
    gitBranch: 'main',
    timestamp: '2027-01-02T16:04:04.133Z',
  };
  const uuid = (at: number) => `${String(4 * number + at).padStart(8, '0')}-5e78-4efd-873e-3255b585a75f`;
  return lines
    .map(
      (line, at) => `${JSON.stringify({ parentUuid: uuid(at), ...common, ...session, ...line, uuid: uuid(at + 1) })}\n`,
    )
    .join('');
}
