import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { installed } from '../support/installed.ts';
import { bash, runClaude } from './harness/client.ts';

test('after `hookgate allow` the refused command runs, once', async () => {
  const box = await installed({ policy: { permissions: { deny: ['Bash(tee *)'] } } });
  const append = bash('echo ran | tee -a runs.txt');

  await runClaude(box, [append]);
  expect(existsSync(box.path('runs.txt'))).toBe(false);

  expect((await box.cli(['allow'])).exitCode).toBe(0);
  await runClaude(box, [append, append]);
  expect(box.read('runs.txt')).toBe('ran\n');
});
