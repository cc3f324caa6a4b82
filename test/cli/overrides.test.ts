import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { installed } from '../support/installed.ts';

const USER = '~/.config/hookgate/policy.yaml';
const MANAGED = '/etc/hookgate/policy.yaml';
const DISCARD = 'git checkout .';

const box = await installed({ files: { 'a [b]/notes.md': '' } });
symlinkSync(box.app, box.path('~/link'));

const tool = (tool_name, tool_input, more = {}) => ({ tool_name, tool_input, ...more });
const read = (name, more) => tool('Read', { file_path: box.path(name) }, more);
const write = (name, more) => tool('Write', { file_path: box.path(name), content: '' }, more);
const decision = async (...call) => (await box.send(...call)).decision;
const startNotice = async (session_id) => (await box.send({ hook_event_name: 'SessionStart', session_id })).toUser;
const overridesIn = async (session) => {
  await box.cli(['sessions']);
  return box.records(session).flatMap(({ type, action }) => (type === 'override' ? [action] : []));
};

beforeEach(() => {
  const stored = ['passes', 'stops', 'pause.json'].map((name) => join(box.state, name));
  for (const path of [box.path(USER), box.path(MANAGED), ...stored]) rmSync(path, { recursive: true, force: true });
});

describe('allow', () => {
  test('says so when nothing was stopped', async () => {
    expect(await box.cli(['allow'])).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('no call') });
  });

  test('is offered to the user alone, and lets exactly that call through once', async () => {
    const push = 'git push -f origin main';
    const refusal = await box.send(push, { session_id: 'once' });
    expect(refusal.toUser).toContain('! hookgate allow');
    expect(refusal.reason).not.toContain('hookgate allow');
    expect((await box.cli(['allow'])).stdout).toMatch(/git push -f origin main.*push.force-protected/s);
    const after = [await decision(`${push} feature`), await decision(push), await decision(push)];
    expect(after).toEqual(['deny', 'allow', 'deny']);
    expect(await overridesIn('once')).toEqual(['allow']);
  });

  test('--session holds in that session and no other', async () => {
    await box.send(DISCARD);
    await box.cli(['allow', '--session']);
    const after = [await decision(DISCARD), await decision(DISCARD), await decision(DISCARD, { session_id: 'other' })];
    expect(after).toEqual(['allow', 'allow', 'ask']);
  });

  test("is not turned to an agent's own try at it", async () => {
    await box.send(DISCARD);
    expect(await decision('hookgate allow')).toBe('deny');
    expect(JSON.parse((await box.cli(['allow', '--json'])).stdout).subject).toBe(DISCARD);
  });

  test('does not hold once the script does something else', async () => {
    box.write('job.sh', `${DISCARD}\n`);
    await box.send('sh job.sh');
    await box.cli(['allow']);
    box.write('job.sh', 'git reset --hard\n');
    expect(await decision('sh job.sh')).toBe('ask');
  });

  test('finds the call of a session that was started through a link', async () => {
    const cwd = box.path('~/link');
    await box.send(DISCARD, { cwd }, { env: { CLAUDE_PROJECT_DIR: cwd } });
    expect((await box.cli(['allow'], { env: { ...box.env, CLAUDE_PROJECT_DIR: '' } })).exitCode).toBe(0);
  });

  const helper = { agent: 'helper' };
  const limited = (limits) => ({ agents: { helper: limits } });
  const denying = (rule) => ({ permissions: { deny: [rule] } });
  const fetch = (url) => tool('WebFetch', { url });
  test.each([
    ['a built-in rule', {}, DISCARD, 'git checkout src'],
    ['a rule with a level', { rules: { 'git.discard-changes': 'deny' } }, DISCARD, 'git checkout src'],
    ['a command with stars and lines', {}, 'cat .env* # a: b\necho "*"', 'cat .env.local # a: b\necho "x"'],
    ['a secret', {}, read('.env'), read('.env.local')],
    ['a secret behind a link', {}, read('~/link/.env'), read('~/link/.env.local')],
    ["a user's rule", denying('Bash(touch *)'), 'touch a && ls', 'touch b'],
    ['a whole tool', denying('Read'), read('a [b]/notes.md'), read('README.md')],
    ['all fetching', denying('WebFetch'), fetch('https://a.example/x'), fetch('https://b.example/x')],
    ['an MCP server', denying('mcp__db'), tool('mcp__db__query', {}), tool('mcp__db__drop', {})],
    ["an agent's access", limited({ access: 'read-only' }), write('a.md', helper), write('b.md', helper)],
    ["an agent's tools", limited({ only: ['Grep'] }), read('README.md', helper), read('notes.txt', helper)],
    [
      "an agent's commands",
      limited({ only: ['Bash(ls)'] }),
      { command: 'make', ...helper },
      { command: 'make x', ...helper },
    ],
  ])('--always gets past %s, and no further', async (_, policy, call, neighbour) => {
    box.write(USER, policy);
    const before = await decision(call);
    expect(before).toMatch(/ask|deny/);
    expect(await box.cli(['allow', '--always'])).toMatchObject({ exitCode: 0 });
    const after = await box.send(call, { session_id: 'later' });
    expect([after.decision, after.toUser]).toEqual([expect.stringMatching(/none|allow/), undefined]);
    expect(await decision(neighbour)).toBe(before);
  });

  test.each(['# Mine.\n', '# Mine.\nrules:\n  # git.*: deny\n', '\uFEFF# Mine.\r\nmode: enforce\r\n'])(
    '--always keeps the comments of %j',
    async (text) => {
      box.write(USER, text);
      await box.send(DISCARD);
      await box.cli(['allow', '--always']);
      for (const comment of text.match(/#[^\r\n]*/g)) expect(box.read(USER)).toContain(comment);
      expect(await decision(DISCARD)).toBe('none');
    },
  );

  test.each([
    `TOKEN=ghp_${'a1B2'.repeat(9)} ${DISCARD}`,
    tool('Grep', { pattern: 'KEY', path: box.path('~/.aws'), glob: 'credentials', output_mode: 'content' }),
  ])('--always writes no secret and no wide rule for %j', async (call) => {
    await box.send(call);
    expect(await box.cli(['allow', '--always'])).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining('--session'),
    });
  });
});

describe('what the managed policy sets', () => {
  const spawn = tool('Agent', { subagent_type: 'helper' });
  test.each([
    [{ permissions: { deny: ['Bash(touch *)'] } }, 'touch x'],
    [{ rules: { 'git.discard-changes': 'deny' } }, DISCARD],
    [{ agents: { main: { access: 'read-only' } } }, 'touch x'],
    [{ push: { require: ['tests'] } }, 'git push'],
    [{ push: { require: ['clean-tree'] } }, 'git push'],
    [{ push: { protected: ['feature'] } }, 'git push -f'],
    [{ limits: { agentDepth: 0 } }, spawn],
  ])('%j is lifted by no pass, pause or level', async (managed, call) => {
    box.write(MANAGED, managed);
    box.write(USER, { rules: { '*': 'off' } });
    const refusal = await box.send(call);
    expect(refusal.decision).toBe('deny');
    expect(refusal.toUser ?? '').not.toContain('hookgate allow');
    expect(await box.cli(['allow'])).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('managed') });
    expect((await box.cli(['pause'])).stdout).toContain('managed policy sets still holds');
    expect(await decision(call)).toBe('deny');
  });

  test('`mode: enforce` rules out a pause', async () => {
    box.write(MANAGED, { mode: 'enforce' });
    expect((await box.cli(['pause'])).exitCode).toBe(1);
    expect(await decision(DISCARD)).toBe('ask');
  });
});

describe('a lull', () => {
  test('from `pause` stops and approves nothing, is told at each start, and ends with `resume`', async () => {
    expect(await startNotice('before')).toBeUndefined();
    await box.cli(['pause', '15m']);
    expect([await decision(DISCARD), await decision('ls')]).toEqual(['none', 'none']);
    expect((await box.cli(['check', DISCARD])).stdout).toContain('Would be ask, but hookgate is paused.');
    for (const session of ['one', 'two']) expect(await startNotice(session)).toMatch(/paused for another 1\d min/);
    await box.cli(['resume']);
    expect([await decision(DISCARD), await startNotice('after')]).toEqual(['ask', undefined]);
    expect((await overridesIn('terminal')).slice(-2)).toEqual(['pause', 'resume']);
  });

  test('from `pause` ends by itself', async () => {
    expect((await box.cli(['pause', '0s'])).exitCode).toBe(1);
    await box.cli(['pause', '0.001s']);
    expect(await decision(DISCARD)).toBe('ask');
    expect((await box.cli(['resume'])).stdout).toContain('not paused');
  });

  test('from `mode: observe` is told at each start', async () => {
    box.write(USER, { mode: 'observe' });
    expect([await decision(DISCARD), await startNotice('watching')]).toEqual([
      'none',
      expect.stringContaining('observe'),
    ]);
    expect((await box.cli(['resume'])).stdout).toContain('still not stopped');
  });
});
