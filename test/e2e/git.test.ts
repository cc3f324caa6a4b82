import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { installed } from '../support/installed.ts';
import { leaveAwkwardWork, picture } from '../support/work.ts';
import { bash, runClaude } from './harness/client.ts';

test('an approved reset and clean is undone to the last byte', async () => {
  const box = await installed();
  leaveAwkwardWork(box);
  const before = picture(box);
  const run = await runClaude(box, [bash('git reset --hard && git clean -fd')], { approve: () => true });

  expect(run.prompts).toHaveLength(1);
  expect(box.git('status', '--porcelain')).toBe('');
  expect(existsSync(box.path('notes.txt'))).toBe(false);
  expect((await box.cli(['undo', 'last'])).exitCode).toBe(0);
  expect(picture(box)).toEqual(before);
});

test('a push is judged by where it goes and what it holds', async () => {
  const box = await installed();
  box.git('config', 'alias.ship', 'push origin +HEAD:main');
  const onRemote = (branch) => box.git('ls-remote', 'origin', branch).split('\t')[0];
  const [main, tip] = [onRemote('main'), box.git('rev-parse', 'HEAD')];
  const run = await runClaude(box, [
    bash('git ship'),
    bash('git -c push.default=upstream -c branch.feature.merge=refs/heads/main push'),
    bash('git push'),
    bash('git add -f .env && git commit -qm Configure && git push'),
  ]);

  expect([onRemote('main'), onRemote('feature')]).toEqual([main, tip]);
  expect(run.result('main', 0)).toContain('push.force-protected');
  expect(run.prompts.map(({ reason }) => reason)).toEqual([
    expect.stringContaining('1 commit → origin/main (protected).'),
  ]);
  expect(run.result('main', 3)).toContain('Secret: .env');
});
