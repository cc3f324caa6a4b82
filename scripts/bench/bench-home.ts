import { randomUUID } from 'node:crypto';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { installedEntries } from '../../src/claude/settings-edits.ts';
import { locate } from '../../src/core/locations.ts';
import { run } from './measure.ts';

export const BIN = resolve('dist/hookgate.js');

/** The client's environment travels with each call, so the benchmark's is of a usual size. */
const USUAL_VARIABLES = Object.fromEntries(Array.from({ length: 40 }, (_, at) => [`SETTING_${at}`, 'x'.repeat(40)]));

export type BenchHome = Awaited<ReturnType<typeof createHome>>;

/** Does some work in a scratch home with hookgate installed and a git project, and clears it all away afterwards. */
export async function inHome<Result>(
  files: Record<string, string>,
  work: (home: BenchHome) => Promise<Result>,
): Promise<Result> {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'hg-bench-')));
  const home = await createHome(root, files);
  try {
    return await work(home);
  } finally {
    await home.cli(['daemon', 'stop']);
    rmSync(root, { recursive: true, force: true });
  }
}

async function createHome(root: string, files: Record<string, string>) {
  const app = join(root, 'dev/app');
  const env = {
    ...USUAL_VARIABLES,
    HOME: dirname(app),
    PATH: process.env.PATH,
    HOOKGATE_ETC: join(root, 'etc'),
    CLAUDE_PROJECT_DIR: app,
  };
  const options = { cwd: app, env };
  const write = (name: string, text: string) => {
    mkdirSync(dirname(join(app, name)), { recursive: true });
    writeFileSync(join(app, name), text);
  };
  const git = (...args: string[]) => run('git', args, options);
  const cli = (args: string[], input = '') => run(process.execPath, [BIN, ...args], options, input);

  const standard = {
    '../.gitconfig': '[user]\nname = dev\nemail = dev@example.com\n[gc]\nauto = 0\n',
    '../.config/hookgate/policy.yaml': 'notify: { channels: [terminal] }',
    '.gitignore': 'node_modules/\ndist/\n.env\n',
    '.env': 'KEY=made-up\n',
    'package.json': '{ "scripts": { "test": "vitest run", "build": "rm -rf dist && tsc" } }',
    'src/app.ts': 'export {};\n',
  };
  for (const [name, text] of Object.entries({ ...standard, ...files })) write(name, text);
  await git('init', '-qb', 'main', '--bare', join(root, 'origin.git'));
  await git('init', '-qb', 'main');
  await git('remote', 'add', 'origin', join(root, 'origin.git'));
  await git('add', '-A');
  await git('commit', '-qm', 'Start');
  await git('checkout', '-qb', 'feature');
  await git('push', '-qu', 'origin', 'main', 'feature');
  await cli(['install']);
  const entries = installedEntries(readFileSync(join(env.HOME, '.claude/settings.json'), 'utf8'));
  const entry = (name: string) => entries.find(({ event }) => event === name)?.entry.command ?? 'exit 1';

  const session = randomUUID();
  const transcript = join(env.HOME, `.claude/projects/app/${session}.jsonl`);
  const payload = (fields: object) =>
    JSON.stringify({
      hook_event_name: 'PreToolUse',
      session_id: session,
      transcript_path: transcript,
      cwd: app,
      tool_use_id: randomUUID(),
      ...fields,
    });

  return {
    options,
    transcript,
    site: { locations: locate(env), project: app, env },
    write,
    git,
    cli,
    payload,
    /** A command as it would be typed in this home. */
    here: (command: string) => command.replaceAll('/home/dev', env.HOME),
    /** Sends a payload through the installed entry, as the client does. */
    send: (text: string, event = 'PreToolUse') => run('/bin/sh', ['-c', entry(event)], options, text),
    /** The least that any command hook costs. */
    floor: (text: string) => run('/bin/sh', ['-c', 'cat || exit 2'], options, text),
    bareNode: () => run(process.execPath, ['-e', ''], options),
  };
}

export function bash(command: string): object {
  return { tool_name: 'Bash', tool_input: { command } };
}
