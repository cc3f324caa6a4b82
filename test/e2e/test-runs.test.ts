import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { eventually, installed } from '../support/installed.ts';
import { agent, agentFile, bash, runClaude, webhook } from './harness/client.ts';

const TESTS = `import test from 'node:test';
import { setTimeout } from 'node:timers/promises';
test('adds', () => setTimeout(Number(process.env.SLOW ?? 0)));
test('divides', () => { if (process.env.BREAK) throw new Error('by zero'); });
`;

async function project(policy = {}) {
  const hook = await webhook();
  const box = await installed({
    files: {
      '.claude/agents/test-runner.md': agentFile('test-runner'),
      'package.json': { name: 'app', scripts: { test: 'node --test' } },
      'sums.test.mjs': TESTS,
    },
    policy: { notify: { events: ['tests'], channels: [{ webhook: hook.url }] }, ...policy },
  });
  return {
    box,
    announced: (count) => eventually(() => hook.received.length >= count && hook.received),
    isPushed: () => box.git('rev-parse', 'HEAD') === box.git('-C', box.remote, 'rev-parse', 'feature'),
  };
}

test("a subagent's piped failure is announced as one, and the next push asks", async () => {
  const { box, announced, isPushed } = await project();
  const run = await runClaude(box, {
    main: [agent('test-runner', 'runner'), bash('git push')],
    runner: [bash('BREAK=1 npm test 2>&1 | tail -30')],
  });
  expect(await announced(1)).toMatchObject([{ status: 'failed', passed: 1, failed: 1, title: 'app · test-runner' }]);
  expect(run.prompts).toMatchObject([{ reason: expect.stringContaining('Tests: 1 failed') }]);
  expect(isPushed()).toBe(false);
});

test('a silent failure is not taken for a pass where the client excuses the exit code', async () => {
  const { box, announced } = await project();
  await runClaude(box, [bash('BREAK=1 npm test >/dev/null 2>&1 && grep app README.md')]);
  expect(await announced(1)).toMatchObject([{ status: 'unknown' }]);
});

test.each([
  [
    'in the background',
    bash('SLOW=2000 BREAK=1 npm test', { run_in_background: true }),
    { status: 'failed', failed: 1 },
  ],
  ['past its time limit', bash('SLOW=5000 npm test', { timeout: 500 }), { status: 'passed', passed: 2 }],
  [
    'under Monitor',
    {
      tool: 'Monitor',
      input: { command: 'SLOW=2000 BREAK=1 npm test >/dev/null', description: 'Tests', timeout_ms: 60_000 },
    },
    { status: 'failed' },
  ],
])('a run %s is announced once, when it ends', async (_, step, expected) => {
  const { box, announced } = await project();
  await runClaude(box, [step], { turns: 2 });
  expect(await announced(1)).toMatchObject([expected]);
});

test('`push.require` denies a push until the tests have passed on its content', async () => {
  const { box, isPushed } = await project({ push: { require: ['tests'] } });
  const denied = await runClaude(box, [
    bash('npm test'),
    bash('echo later > src/app.ts'),
    bash('git commit -qam Later'),
    bash('git push'),
  ]);
  expect(denied.result('main', 3)).toContain('Not tested as pushed: src/app.ts. Run `npm test` first.');
  expect(isPushed()).toBe(false);

  await runClaude(box, [bash('echo last > src/app.ts'), bash('npm test 2>&1 | tail -12')]);
  await box.stop();
  await runClaude(box, [bash('git commit -qam Last && git push')]);
  expect([box.git('log', '-1', '--format=%s'), isPushed()]).toEqual(['Last', true]);
});

test.runIf(process.platform === 'linux')("with no policy, a run is announced on the session's desktop", async () => {
  const box = await installed({
    files: {
      '~/bin/notify-send':
        '#!/bin/sh\necho "$DISPLAY $*" > "$HOME/shown.part" && mv "$HOME/shown.part" "$HOME/shown"\n',
      'package.json': { name: 'app', scripts: { test: 'node --test' } },
      'sums.test.mjs': TESTS,
    },
  });
  await runClaude(box, [bash('npm test')], { env: { DISPLAY: ':77', PATH: `${box.path('~/bin')}:${box.env.PATH}` } });
  await eventually(() => existsSync(box.path('~/shown')));
  expect(box.read('~/shown')).toMatch(/^:77 app 2 passed \(/);
});
