import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { execa } from 'execa';
import { describe, expect, test, vi } from 'vitest';
import { latest, search } from '../../src/journal/search.ts';
import { openSpool } from '../../src/journal/spool.ts';
import { eventually } from '../support/installed.ts';
import { call, ended, recorded, stoppedBy } from '../support/journal.ts';
import { BIN, sandbox } from '../support/sandbox.ts';

const DAY = 86_400_000;

function twoSessions() {
  const box = sandbox({ dirty: false });
  const { state } = box.site.locations;
  vi.useFakeTimers({ now: Date.now() - 40 * DAY, toFake: ['Date'] });
  const old = recorded({ state, session: 'abc-old', project: '/work/api' }).add(call('0', 'make'), ended('0'));
  vi.useRealTimers();
  const recent = recorded({ state, session: 'abd-new' }).add(
    call('1', 'git push -f', stoppedBy('push.forced', 'deny')),
    { ...call('2', 'cat "Secret.txt"', stoppedBy('secrets.read', 'ask')), agent: { id: 'a1234', type: 'reviewer' } },
    call('3', 'echo \x1b]0;title\x07\x9b2J\u202e', { waived: { decision: 'deny', by: 'observe' } }),
    ended('2'),
  );
  const json = async (...args) => JSON.parse((await box.cli([...args, '--json'])).stdout);
  return { ...box, state, old, recent, json };
}

describe('on two sessions', () => {
  const box = twoSessions();

  test.each([
    [{}, '0123'],
    [{ agent: 'main' }, '013'],
    [{ agent: 'Review*' }, '2'],
    [{ agent: 'a123' }, '2'],
    [{ decision: 'deny' }, '13'],
    [{ rule: 'secrets.read' }, '2'],
    [{ rule: 'push.*' }, '1'],
    [{ rule: 'push' }, ''],
    [{ project: 'api' }, '0'],
    [{ project: '/home/dev' }, '123'],
    [{ since: Date.now() - DAY }, '123'],
    [{ grep: '"secret' }, '2'],
    [{ grep: 'rules' }, ''],
    [{ session: 'abd-new', decision: 'ask', agent: 'main' }, ''],
  ])('%j finds calls %s', async (query, ids) => {
    let found = '';
    for await (const { callId } of search(box.state, query)) found += callId;
    expect(found).toBe(ids);
    expect((await latest(box.state, query, 2)).map(({ callId }) => callId).join('')).toBe(ids.slice(-2));
  });

  test('sessions, show and log print JSON', async () => {
    expect(await box.json('sessions')).toMatchObject([
      { id: 'abd-new', project: '/home/dev/app', toolCalls: 3, asked: 1, denied: 1, tests: { passed: 0, failed: 0 } },
      { id: 'abc-old', agents: [] },
    ]);
    expect(await box.json('show', 'abc')).toMatchObject({ id: 'abc-old' });
    expect(await box.json('show', 'last')).toMatchObject({ waived: 1, agents: [{ id: 'a1234', toolCalls: 1 }] });
    expect(await box.json('log', '--decision', 'ask', '--since', '1d')).toMatchObject({
      outcome: 'ran',
      approved: true,
    });
  });

  test.each(['show', 'log'])('%s keeps escape sequences away from the terminal', async (command) => {
    const { stdout } = await box.cli([command]);
    expect(stdout).toContain(String.raw`echo \x1b]0;title\x07\x9b2J\x202e`);
    expect(stdout.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
  });

  test.each(['show', 'log'])('%s --json escapes them too, and loses none', async (command) => {
    expect((await box.cli([command, '--json'])).stdout).toContain(String.raw`title\u0007\u009b2J\u202e`);
  });

  test.each([
    [['show', 'ab'], '2 sessions start with ab'],
    [['show', 'zz'], 'no session starts with zz'],
    [['log', '--since', 'soon'], 'such as 90m'],
    [['prune', '--older-than', '2027-02-31'], 'such as 90m'],
    [['log', '--decision', 'denied'], 'none, allow, ask, deny'],
    [['prune'], '--older-than'],
    [['report', '--out', 'missing/a.html'], 'does not exist'],
  ])('%j is refused', async (args, message) => {
    expect(await box.cli(args)).toMatchObject({ exitCode: 1, stderr: expect.stringContaining(message) });
  });
});

test('a list that was made before sees new and spooled records', async () => {
  const box = twoSessions();
  await box.json('sessions');
  openSpool(box.state).append(box.old.origin, call('4'));
  expect((await box.json('sessions'))[0]).toMatchObject({ id: 'abc-old', toolCalls: 2 });
});

test('verify fails on an edit and names its line', async () => {
  const box = twoSessions();
  expect(await box.cli(['verify'])).toMatchObject({
    exitCode: 0,
    stdout: '6 records in 2 sessions: every chain is whole.',
  });
  writeFileSync(box.recent.files.journal, `${box.recent.lines().join('\n').replace('Secret', 'Public')}\n`);
  const { exitCode, stdout } = await box.cli(['verify']);
  expect([exitCode, stdout]).toEqual([1, expect.stringContaining('abd-new.jsonl:2: record 2 was edited')]);
});

test('prune deletes old sessions with all that was derived from them', async () => {
  const box = twoSessions();
  expect(await box.json('prune', '--older-than', '30d', '--dry-run')).toMatchObject({ sessions: ['abc-old'] });
  expect(existsSync(box.old.files.journal)).toBe(true);
  await box.cli(['prune', '--older-than', '30d']);
  expect(readdirSync(box.state, { recursive: true }).filter((name) => /abc-old|sessions/.test(name))).toEqual([]);
  expect(await box.json('verify')).toMatchObject({ ok: true, sessions: [{ session: 'abd-new' }] });
});

test('log is quiet on a closed pipe', async () => {
  const box = twoSessions();
  box.recent.add(...Array.from({ length: 3000 }, (_, at) => call(`c${at}`)));
  const script = ['-o', 'pipefail', '-c', '"$0" "$1" log | head -1', process.execPath, BIN];
  expect(await execa('bash', script, { env: box.env, extendEnv: false })).toMatchObject({ exitCode: 0, stderr: '' });
});

test('log --follow shows what is appended and what is spooled', async ({ onTestFinished }) => {
  const box = twoSessions();
  const following = box.cli(['log', '--follow', '--decision', 'deny']);
  onTestFinished(() => void following.kill());
  let output = '';
  following.stdout.on('data', (text) => {
    output += text;
  });
  await eventually(() => output.includes('git push -f'));
  box.recent.add(call('5', 'unwanted'), call('6', 'appended', stoppedBy('x.y', 'deny')));
  const fresh = recorded({ state: box.state });
  openSpool(box.state).append(fresh.origin, call('7', 'spooled', stoppedBy('x.y', 'deny')));
  await eventually(() => output.includes('spooled'));
  expect(output.match(/unwanted|appended|spooled/g)).toEqual(['appended', 'spooled']);
});

test('with nothing recorded, each command says so and writes nothing', async () => {
  const box = sandbox({ dirty: false });
  expect((await box.cli(['sessions', '--json'])).stdout).toBe('[]');
  expect((await box.cli(['log'])).stderr).toContain('No session has been recorded yet');
  expect((await box.cli(['verify'])).exitCode).toBe(0);
  expect(existsSync(box.site.locations.state)).toBe(false);
});
