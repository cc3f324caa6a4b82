import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { afterAll } from 'vitest';
import { parseEvent } from '../../src/claude/payload.ts';
import { locate } from '../../src/core/locations.ts';
import { judge } from '../../src/judge/judge.ts';
import { loadPolicy } from '../../src/policy/load.ts';

export const REPOSITORY = join(import.meta.dirname, '../..');
export const BIN = join(REPOSITORY, 'dist/hookgate.js');

const STANDARD_FILES = {
  '~/.gitconfig': '[user]\n\tname = dev\n\temail = dev@example.com\n[gc]\n\tauto = 0\n',
  '.gitignore': 'node_modules/\ndist/\nbuild/\n.env\n*.db\n.claude/worktrees/\n',
  'README.md': '# app\n',
  'package.json': JSON.stringify({ name: 'app', scripts: { test: 'vitest run', build: 'rm -rf dist && tsc' } }),
  'src/app.ts': 'export const port = 80;\n',
  'src/locales.ts': 'export const locales = [];\n',
  'dist/app.js': '',
  '.env': 'API_KEY=made-up\n',
};

const roots = [];
afterAll(() => {
  for (const root of roots) rmSync(root, { recursive: true, force: true, maxRetries: 5 });
});

/**
 * A scratch home with a git project in it, removed when the test file ends. The project is on `feature`, which like
 * `main` tracks a local bare remote. Unless `dirty` is false it has an unpushed commit, a stash, two changed files
 * (src/app.ts, src/locales.ts) and an untracked one (notes.txt). `files` are committed; `~/x` is in the home folder
 * and `/etc/x` in a stand-in for /etc. `policy` is the user's and `settings` Claude Code's, each as text or a value.
 */
export function sandbox({ files = {}, policy = undefined, settings = undefined, dirty = true, homeName = 'dev' } = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'hg-')));
  roots.push(root);
  const home = join(root, homeName);
  const app = join(home, 'app');
  const remote = join(root, 'origin.git');
  const env = {
    HOME: home,
    PATH: process.env.PATH,
    LANG: 'C.UTF-8',
    HOOKGATE_ETC: join(root, 'etc'),
    GIT_CONFIG_NOSYSTEM: '1',
    CLAUDE_PROJECT_DIR: app,
  };
  const site = { locations: locate(env), project: app, env };
  const session = randomUUID();

  const path = (name) =>
    name.startsWith('~/') ? join(home, name.slice(2)) : join(name.startsWith('/etc/') ? root : app, name);
  const read = (name) => readFileSync(path(name), 'utf8');
  const write = (name, content) => {
    const text = typeof content === 'string' ? content : JSON.stringify(content, undefined, 2);
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
  };
  const git = (...args) => execFileSync('git', args, { cwd: app, env, encoding: 'utf8', stdio: 'pipe' }).trim();
  const commit = (message = 'Change') => {
    git('add', '-A');
    git('commit', '-qm', message, '--allow-empty');
  };

  for (const [name, content] of Object.entries({ ...STANDARD_FILES, ...files })) write(name, content);
  if (policy) write('~/.config/hookgate/policy.yaml', policy);
  if (settings) write('~/.claude/settings.json', settings);
  git('init', '-qb', 'main', '--bare', '--template=', remote);
  git('init', '-qb', 'main');
  git('remote', 'add', 'origin', remote);
  commit('Start');
  git('checkout', '-qb', 'feature');
  git('push', '-qu', 'origin', 'main', 'feature');
  if (dirty) {
    write('docs/plan.md', '# not pushed\n');
    commit();
    write('README.md', '# stashed\n');
    git('stash');
    for (const name of ['src/app.ts', 'src/locales.ts', 'notes.txt']) write(name, '// unsaved\n');
  }

  /** A hook payload from a Bash command or from some fields. `command` and `agent` are shorthands. */
  const payload = (given, more = {}) => {
    const { command, agent, ...fields } = { ...(typeof given === 'string' ? { command: given } : given), ...more };
    return {
      hook_event_name: 'PreToolUse',
      session_id: session,
      transcript_path: join(home, '.claude/projects/app', `${session}.jsonl`),
      cwd: app,
      permission_mode: 'default',
      ...(command !== undefined && { tool_name: 'Bash', tool_input: { command } }),
      ...((command !== undefined || fields.tool_name) && { tool_use_id: `toolu_${randomUUID()}` }),
      ...(agent && { agent_id: `id-${agent}`, agent_type: agent }),
      ...fields,
    };
  };

  /** The verdict on a payload, judged in this process, with `rules` for the ids of its matches. */
  const verdictOn = async (given, more = {}) => {
    const { call, canAsk, sessionTranscript: transcript } = parseEvent(payload(given, more));
    const verdict = await judge(call, { site, policy: loadPolicy(site), canAsk, transcript });
    const failure = verdict.matches.find(({ rule }) => rule === 'hookgate.error');
    if (failure) throw new Error(failure.reason);
    return { ...verdict, rules: [...new Set(verdict.matches.map(({ rule }) => rule))] };
  };

  return {
    root,
    home,
    app,
    remote,
    env,
    site,
    session,
    path,
    read,
    write,
    git,
    commit,
    payload,
    judge: verdictOn,
    decision: async (given, more = {}) => (await verdictOn(given, more)).decision,
    effects: async (given, more = {}) => (await verdictOn(given, more)).effects,
    /** Runs the built command line with only the sandbox's environment. It does not throw on failure. */
    cli: (args, options = {}) =>
      execa(process.execPath, [BIN, ...args], { cwd: app, env, extendEnv: false, reject: false, ...options }),
  };
}
