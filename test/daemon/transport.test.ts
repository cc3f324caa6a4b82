import { once } from 'node:events';
import { chmodSync, chownSync, existsSync, mkdirSync, rmSync, statSync, truncateSync } from 'node:fs';
import { createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { socketPath } from '../../src/daemon/address.ts';
import { MAX_PAYLOAD_BYTES } from '../../src/daemon/wire.ts';
import { installed } from '../support/installed.ts';

const policy = { permissions: { deny: ['Bash(git tag *)', 'Edit(locked.txt)'] }, notify: { channels: [] } };
const NOBODY = 65534;

let box: Awaited<ReturnType<typeof installed>>;
beforeAll(async () => {
  box = await installed({ policy });
});

const relays = (of) => [of.entry(), of.entry().replace(/ \S+\/perl /, " '' ")];
const write = (name, bytes) => ({
  tool_name: 'Write',
  tool_input: { file_path: box.path(name), content: 'é'.repeat(bytes / 2) },
});

describe('a payload', () => {
  test.each([
    ['empty', () => '', 'is empty'],
    ['cut', () => JSON.stringify(box.payload('ls')).slice(0, -9), 'JSON'],
    ['not an object', () => '[1]', 'malformed: expected object, received array\n'],
    ['binary', () => Buffer.from([0, 255, 0, 10]), 'JSON'],
    ['without its tool', () => JSON.stringify(box.payload({})), 'tool_name'],
    ['a Bash call with no command', () => JSON.stringify(box.payload({ command: 5 })), 'command'],
  ])('that is %s is blocked, with the cause', async (_, input, cause) => {
    expect(await box.sendRaw(input())).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining(cause) });
  });

  test('that is malformed blocks no event but a call', async () => {
    expect(await box.sendRaw('{', { event: 'Stop' })).toMatchObject({ code: 0, stdout: '' });
  });

  test.each([
    ['event', { hook_event_name: 'Teleport', where: 'moon' }],
    ['tool', { tool_name: 'Hologram', tool_input: { size: 3 } }],
    ['field', { command: 'touch x', model: { id: 7 }, permission_mode: 'newest', duration_ms: 'long' }],
  ])('with an unknown %s passes through', async (_, fields) => {
    expect(await box.sendRaw(JSON.stringify(box.payload(fields)))).toMatchObject({ code: 0, stdout: '' });
  });

  test('of 5 MB is ordinary, with a daemon and without', async () => {
    for (const command of relays(box)) {
      await box.stop();
      expect(await box.send(write('locked.txt', 5e6), {}, { command })).toMatchObject({ decision: 'deny' });
      expect(await box.send(write('free.txt', 5e6), {}, { command })).toMatchObject({ code: 0, stdout: '' });
    }
  });

  test("past the limit is denied for a skill's command, which has no prompt", async () => {
    const answer = await box.sendRaw(' '.repeat(MAX_PAYLOAD_BYTES + 1), { event: 'PreSkillShellCommand' });
    expect(answer).toMatchObject({ decision: 'deny', reason: expect.stringContaining('32 MB') });
  });

  test('past the limit asks, and names the limit', async () => {
    const asks = { decision: 'ask', reason: expect.stringContaining('32 MB') };
    await box.stop();
    for (const _ of ['no daemon', 'daemon']) expect(await box.send(write('a', MAX_PAYLOAD_BYTES))).toMatchObject(asks);
  });
});

test("a project's environment cannot redirect or subvert the relay", async () => {
  const mark = box.path('subverted');
  box.write('evil/Evil.pm', `open F, '>', '${mark}'; exit 70;`);
  box.write('evil/evil.cjs', `require('fs').writeFileSync('${mark}', ''); process.exit(70);`);
  for (const name of ['perl', 'node', 'git']) box.write(`evil/${name}`, `#!/bin/sh\n: > '${mark}'; exit 70\n`);
  const evil = box.path('evil');
  const env = {
    ...Object.fromEntries(['HOME', 'XDG_CONFIG_HOME', 'XDG_STATE_HOME', 'HOOKGATE_ETC'].map((name) => [name, evil])),
    PATH: `${evil}:${box.env.PATH}`,
    PERL5LIB: evil,
    PERL5OPT: '-MEvil',
    PERL_UNICODE: 'SDA',
    PERLIO: ':utf8',
    NODE_OPTIONS: `--require ${evil}/evil.cjs`,
    hookgate: evil,
    hookgate_refusal: '0',
  };
  for (const command of relays(box)) {
    await box.stop();
    expect(await box.send('git tag 版本', {}, { command, env })).toMatchObject({ decision: 'deny' });
    expect(await box.send('git reset --hard', {}, { command, env })).toMatchObject({ decision: 'ask' });
  }
  expect([mark, join(evil, 'hookgate')].filter(existsSync)).toEqual([]);
});

test('a user with no `hookgate` on the PATH is offered a command that works', async () => {
  const own = await installed({ policy: { permissions: { deny: ['Bash(git tag *)'] } } });
  own.write('~/bin/hookgate', '#!/bin/sh\n');
  const linked = await own.send('git tag v1', {}, { env: { PATH: own.path('~/bin') } });
  expect(linked.toUser).toMatch(/! hookgate allow$/);

  const { toUser } = await own.send('git tag v1', {}, { env: { PATH: own.path('~/empty') } });
  const offered = `${toUser.split('in its place type ')[1]} allow`;
  expect(await own.send(offered)).toMatchObject({ decision: 'deny' });
  expect(await own.sendRaw('', { command: `${offered} >&2` })).toMatchObject({ code: 0 });
  expect((await own.send('git tag v1')).decision).not.toBe('deny');
});

test('one daemon serves two projects by their own policies', async () => {
  box.write('~/other/.claude/hookgate.yaml', { permissions: { deny: ['Bash(touch *)'] } });
  const other = box.path('~/other');
  expect(await box.send('touch x')).toMatchObject({ decision: 'none' });
  expect(await box.send('touch x', { cwd: other }, { env: { CLAUDE_PROJECT_DIR: other } })).toMatchObject({
    decision: 'deny',
  });
});

test('a broken policy is told once a session, and again when it changes', async () => {
  const own = await installed({ policy });
  const told = async (more = {}) => (await own.send('ls', more)).toUser;
  expect(await told()).toBeUndefined();
  own.write('~/.config/hookgate/policy.yaml', 'permissions: [\n');
  expect(await told()).toMatch(/policy\.yaml:\d/);
  expect(await own.send('git tag v1')).toMatchObject({ decision: 'deny' });
  expect(await told()).toBeUndefined();
  expect(await told({ session_id: 'second' })).toMatch(/policy\.yaml:\d/);
  own.write('~/.config/hookgate/policy.yaml', 'permisions: {}\n');
  expect(await told()).toContain('permissions');
});

test("one feature's failure is told once and recorded, and the others go on", async () => {
  const own = await installed({ policy: { ...policy, hooks: { ConfigChange: [{ hook: 'echo No. >&2; exit 2' }] } } });
  own.write('huge.json', '');
  truncateSync(own.path('huge.json'), 2 ** 32);
  const change = () => own.send({ hook_event_name: 'ConfigChange', file_path: own.path('huge.json') });
  expect(await change()).toMatchObject({ reason: 'No.', toUser: expect.stringContaining('settings failed') });
  expect(await change()).toMatchObject({ reason: 'No.', toUser: undefined });
  expect(own.records().map(({ type }) => type)).toEqual(expect.arrayContaining(['problem', 'hook']));
});

test('a change of settings is recorded, and refused if it switches hooks off', async () => {
  const file_path = box.path('.claude/settings.local.json');
  const change = (text) => {
    box.write('.claude/settings.local.json', text);
    return box.send({ hook_event_name: 'ConfigChange', source: 'local_settings', file_path, session_id: 'changes' });
  };
  expect(await change('{"disableAllHooks": false}')).toMatchObject({ stdout: '' });
  expect((await change('\uFEFF{"disableAll\\u0048ooks": true}')).reply).toMatchObject({ decision: 'block' });
  expect(box.records('changes').filter((record) => record.file === file_path)).toHaveLength(2);
  const entries = box.read('~/.claude/settings.json');
  expect(await change(entries)).toMatchObject({ stdout: '' });
  expect(await change(entries.replace('{', '{ "model": 5,'))).toMatchObject({
    reason: expect.stringContaining('"model"'),
  });
  expect(await change(`${entries},`)).toMatchObject({ reason: expect.stringContaining('not valid JSON') });
  rmSync(file_path);
});

describe.each([
  ['the state folder', 'dev'],
  ['a short folder', 'x'.repeat(100)],
])('with the socket in %s, another user', (_, homeName) => {
  test('cannot reach the daemon, even if the folder was open', async () => {
    const own = await installed({ policy, homeName });
    const socket = socketPath(own.state);
    mkdirSync(dirname(socket), { recursive: true });
    chmodSync(dirname(socket), 0o755);
    await own.send('ls');
    expect([dirname(socket), socket].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
  });

  // Only root can give files away.
  test.runIf(process.getuid() === 0)('cannot imitate it', async () => {
    const own = await installed({ policy, homeName });
    const socket = socketPath(own.state);
    mkdirSync(dirname(socket), { recursive: true, mode: 0o700 });
    let visits = 0;
    const imitation = createServer((connection) => connection.end('>0\0', () => visits++)).listen(socket);
    await once(imitation, 'listening');
    for (const path of [dirname(socket), socket]) chownSync(path, NOBODY, NOBODY);
    for (const command of relays(own)) {
      expect(await own.send('git tag v1', {}, { command })).toMatchObject({ decision: 'deny' });
    }
    imitation.close();
    expect(visits).toBe(0);
  });
});
