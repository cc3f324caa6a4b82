import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { TICK_MS } from '../../src/core/file-cache.ts';
import { openRepository } from '../../src/git/run.ts';
import { sandbox } from '../support/sandbox.ts';

const FILTER = '[filter "late"]\nclean = cat\n';
const settingsIn = async (box, folder = box.app) => (await openRepository(folder, box.env)).settings;

/** Reads the settings when their files are old enough for them to be kept. */
async function settled(box, folder) {
  await sleep(2 * TICK_MS);
  return settingsIn(box, folder);
}

test('settings are read once while their files stay the same, in a worktree too', async () => {
  const box = sandbox();
  box.git('worktree', 'add', '-q', '../second', 'main');
  for (const folder of [box.app, box.path('~/second')])
    expect(await settled(box, folder)).toBe(await settingsIn(box, folder));
});

test.each([
  ["the repository's file", [], (box) => box.git('config', 'filter.late.clean', 'cat')],
  ["the user's file", [], (box) => box.write('~/.gitconfig', FILTER)],
  ['a new file under XDG_CONFIG_HOME', [], (box) => box.write('~/.config/git/config', FILTER)],
  ["a worktree's new file", ['extensions.worktreeConfig', 'true'], (box) => box.write('.git/config.worktree', FILTER)],
  ['a new included file', ['include.path', '../shared.gitconfig'], (box) => box.write('shared.gitconfig', FILTER)],
  ['a new included file in the home', ['includeIf.gitdir:/.path', '~/more'], (box) => box.write('~/more', FILTER)],
  ['the branch', ['includeIf.onbranch:other.path', '~/old'], (box) => box.git('checkout', '-qb', 'other')],
])('a change of %s counts at once', async (_, setting, change) => {
  const box = sandbox({ files: { '~/old': FILTER } });
  if (setting.length > 0) box.git('config', ...setting);
  expect(await settled(box)).not.toHaveProperty(['filter.late.clean']);
  change(box);
  expect(await settingsIn(box)).toHaveProperty(['filter.late.clean'], ['cat']);
});

test('a file that is deleted no longer counts', async () => {
  const box = sandbox({ files: { '~/.config/git/config': FILTER } });
  expect(await settled(box)).toHaveProperty(['filter.late.clean']);
  rmSync(box.path('~/.config/git/config'));
  expect(await settingsIn(box)).not.toHaveProperty(['filter.late.clean']);
});
