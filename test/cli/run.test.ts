import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sandbox } from '../support/sandbox.ts';

const box = sandbox({
  dirty: false,
  policy: { push: { require: ['tests'] } },
  files: {
    'a.test.js': "require('node:test')('it works', () => { if (process.env.BREAK) throw new Error('broken'); });",
  },
});

test('only a full run that passes lets a push through, and the output and exit code are passed on', async () => {
  const steps = [
    [
      ['node', '--test', '--test-name-pattern', 'it works'],
      0,
      '1 passed. No receipt: only some of the tests ran.',
      'deny',
    ],
    [['BREAK=1 node --test'], 1, '1 failed. No receipt: the tests failed.', 'deny'],
    [['node', '--test'], 0, '1 passed. A receipt was left for this content.', 'none'],
  ];
  for (const [words, exitCode, said, decision] of steps) {
    const stdout = expect.stringContaining('it works');
    expect(await box.cli(['run', '--', ...words])).toMatchObject({ exitCode, stdout, stderr: `hookgate: ${said}` });
    expect(await box.decision('git push')).toBe(decision);
  }
});

test('a command that is no test run runs, leaves no receipt, and the way to declare it is shown', async () => {
  const { exitCode, stderr } = await box.cli(['run', '--', 'touch', 'ran']);
  box.commit();
  expect([exitCode, existsSync(box.path('ran'))]).toEqual([0, true]);
  expect(await box.decision('git push')).toBe('deny');
  expect(stderr).toContain('tests: { commands: ["Bash(touch ran)"] }');
});
