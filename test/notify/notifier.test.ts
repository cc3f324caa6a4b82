import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { describe, expect, onTestFinished, test } from 'vitest';
import { failedDeliveries } from '../../src/notify/delivery.ts';
import { Notifier } from '../../src/notify/notifier.ts';
import { sendSamples } from '../../src/notify/sample.ts';
import { inbox } from '../support/inbox.ts';
import { eventually } from '../support/installed.ts';
import { sandbox } from '../support/sandbox.ts';

const box = sandbox({
  dirty: false,
  files: {
    '~/works/notify-send': '#!/bin/sh\nprintf "%s\\n" "$DISPLAY" "$@" > "$HOME/shown"\n',
    '~/fails/notify-send': '#!/bin/sh\necho "no notification server" >&2\nexit 1\n',
  },
});
const TESTS = {
  event: 'tests',
  message: '2 failed, 41 passed (12 s)',
  tests: { status: 'failed', passed: 41, failed: 2 },
};

function notifierWith(channels, { env = {}, project = box.app, agent = {} } = {}) {
  const notifier = new Notifier();
  const records = [];
  const locations = { ...box.site.locations, state: box.path(`~/${randomUUID()}`) };
  const site = { locations, project, env: { HOME: box.home, PATH: box.path('~/fails'), ...env } };
  const policy = { notify: { events: ['tests', 'denied'], channels } };
  const origin = { session: 's', agent, site, policy, record: (entry) => records.push(entry) };
  return {
    records,
    send: (notice) => notifier.send(notice, origin),
    sequence: () => notifier.takeSequence('s'),
    failures: () => failedDeliveries(site, policy),
    samples: () => sendSamples(site, policy),
  };
}

describe('over HTTP', () => {
  test('a webhook gets the status, the counts, the project and the agent', async () => {
    const { url, json } = await inbox();
    await notifierWith([{ kind: 'webhook', url }], { agent: { id: 'a', type: 'test-runner' } }).send(TESTS);
    expect(json()).toEqual([{ event: 'tests', ...TESTS.tests, title: 'app · test-runner', message: TESTS.message }]);
  });

  test('only the events of the policy are sent, and those that a user asked for by name', async () => {
    const { url, json } = await inbox();
    const { send } = notifierWith([{ kind: 'webhook', url }]);
    for (const event of ['done', 'subagent', 'hook', 'stuck', 'denied']) await send({ event, message: 'x' });
    expect(json().map(({ event }) => event)).toEqual(['hook', 'stuck', 'denied']);
  });

  test('Slack gets no mention, link or markup', async () => {
    const { url, json } = await inbox();
    await notifierWith([{ kind: 'slack', url }]).send({ event: 'hook', message: '<!channel> <http://x|y> & *z*' });
    expect(json()).toMatchObject([{ text: 'app: &lt;!channel&gt; &lt;http://x|y&gt; &amp; *z*', mrkdwn: false }]);
  });

  test('ntfy gets Chinese in its header and body', async () => {
    const { url, requests } = await inbox();
    await notifierWith([{ kind: 'ntfy', url }], { project: '/x/项目' }).send({ ...TESTS, message: '测试完成' });
    expect(requests).toMatchObject([{ body: '测试完成', headers: { title: '=?UTF-8?B?6aG555uu?=', tags: 'x' } }]);
  });

  test('credentials in a URL become a header', async () => {
    const { host, requests } = await inbox();
    await notifierWith([{ kind: 'ntfy', url: `http://me:p%40ss@${host}/topic` }]).send(TESTS);
    expect(requests[0].headers.authorization).toBe(`Basic ${btoa('me:p@ss')}`);
  });

  test('a secret is redacted, also where the text is cut or coloured in the middle of it', async () => {
    const { url, requests } = await inbox();
    const { send } = notifierWith([{ kind: 'webhook', url }]);
    const token = 'q7Zk2LmV9xTb'.repeat(3);
    for (const message of [`ghp_${token}`, `${'x '.repeat(140)}ghp_${token}`, `ghp_\x1b[1m${token}`]) {
      await send({ event: 'tests', message });
    }
    expect(requests.map(({ body }) => body.includes('q7Zk'))).toEqual([false, false, false]);
  });

  test('a burst becomes its first notice and one for the rest, while every test run is sent', async () => {
    const { url, json } = await inbox();
    const { send } = notifierWith([{ kind: 'webhook', url }]);
    const burst = ['a', 'b', 'b', 'c'].map((message) => ({ event: 'denied', message }));
    await Promise.all([...burst, TESTS, TESTS].map(send));
    expect(
      json()
        .map(({ message }) => message)
        .sort(),
    ).toEqual([TESTS.message, TESTS.message, '3 more: b | c', 'a']);
  });

  test.each([
    [[503], 2, undefined],
    [[500, 429, 502], 3, 'HTTP 502'],
    [[404], 1, 'HTTP 404'],
    [[302], 1, 'HTTP 302'],
  ])('answers %j take %i attempts and leave the error %s', async (statuses, attempts, error) => {
    const { url, host, requests } = await inbox(statuses);
    const { send, records, failures } = notifierWith([{ kind: 'webhook', url }]);
    await send(TESTS);
    expect(requests).toHaveLength(attempts);
    expect(records).toMatchObject([{ type: 'notification', channel: `webhook (${host})`, error }]);
    expect(failures()).toMatchObject(error ? [{ error }] : []);
    await send(TESTS);
    expect(failures()).toEqual([]);
  });

  test('a server that hangs up is reported without its secret URL, and holds up no other channel', async () => {
    const up = await inbox();
    const broken = createServer((socket) => eventually(() => records.length > 0).then(() => socket.resetAndDestroy()));
    await once(broken.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void broken.close());
    const { send, records, failures } = notifierWith([
      { kind: 'slack', url: `http://127.0.0.1:${broken.address().port}/T0PSECRET` },
      { kind: 'webhook', url: up.url },
    ]);
    await send(TESTS);
    expect(records.map(({ error }) => error)).toEqual([undefined, expect.stringContaining('ECONNRESET')]);
    expect(JSON.stringify([records, failures()])).not.toContain('T0PSECRET');
  });
});

describe('in the terminal', () => {
  test.each([
    [{ TERM: 'xterm-256color' }, '\x1b]9;app: a; b\x07\x07'],
    [{ LC_TERMINAL: 'iTerm2' }, '\x1b]9;app: a; b\x07'],
    [{ TERM: 'xterm-kitty' }, '\x1b]99;;app: a; b\x07'],
    [{ TERM: 'foot' }, '\x1b]777;notify;app;a, b\x07'],
  ])('%j gets its own sequence, once', (env, expected) => {
    const { send, sequence } = notifierWith([{ kind: 'terminal' }], { env });
    send({ event: 'hook', message: 'a; b' });
    expect([sequence(), sequence()]).toEqual([expected, undefined]);
  });

  test('two notices that one reply must carry are both shown', () => {
    const { send, sequence } = notifierWith([{ kind: 'terminal' }]);
    send({ event: 'stuck', message: 'Failed 5 times', agent: { id: 'a', type: 'fixer' } });
    send(TESTS);
    expect(sequence()).toContain(`app: ${TESTS.message} | app · fixer: Failed 5 times`);
  });

  test('text cannot end the sequence, start another or pass for a numbered command', () => {
    const { send, sequence } = notifierWith([{ kind: 'terminal' }], { project: '/x/4;1' });
    send({ event: 'hook', message: 'a\x07\x1b[2Jb \x9c\nc\u202e' });
    expect(sequence()).toBe('\x1b]9;hookgate: 4,1: a b c\x07\x07');
  });
});

describe.runIf(process.platform === 'linux')('on the desktop', () => {
  const desktop = [{ kind: 'desktop' }];

  test("the session's display is used, and text stays text", async () => {
    const env = { DISPLAY: ':77', PATH: box.path('~/works') };
    const { send, sequence } = notifierWith(desktop, { env, project: '/x/-u' });
    await send({ event: 'hook', message: '--version <b>$(touch ~/ran)</b> \\n 测试' });
    expect(box.read('~/shown').split('\n').slice(0, 3)).toEqual([
      ':77',
      'hookgate: -u',
      '\u200b--version &lt;b&gt;$(touch ~/ran)&lt;/b&gt; \\\\n 测试',
    ]);
    expect([sequence(), existsSync(box.path('~/ran'))]).toEqual([undefined, false]);
    rmSync(box.path('~/shown'));
  });

  test.each([{}, { DISPLAY: ':77', SSH_TTY: '/dev/pts/1' }])('with %j the terminal takes over at once', async (env) => {
    const { send, sequence, records, failures } = notifierWith(desktop, { env });
    const sending = send(TESTS);
    expect(sequence()).toContain('app: 2 failed, 41 passed (12 s)');
    await sending;
    expect([records.map(({ channel }) => channel), failures()]).toEqual([['terminal'], []]);
  });

  test('a sample with no desktop is a note', async () => {
    const [sample] = await notifierWith(desktop).samples();
    expect(sample).toEqual({ channel: 'desktop', note: expect.any(String), terminal: expect.stringContaining('app') });
  });

  test('a desktop that fails is reported, and the next reply carries the notice', async () => {
    const { send, sequence, failures } = notifierWith(desktop, { env: { DISPLAY: ':77' } });
    await send(TESTS);
    expect(sequence()).toContain('2 failed');
    expect(failures()).toMatchObject([{ channel: 'desktop', error: 'no notification server' }]);
  });
});
