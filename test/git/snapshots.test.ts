import { existsSync, mkdirSync, readdirSync, rmSync, statSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { expireSnapshots, listSnapshots } from '../../src/git/snapshots/store.ts';
import { AT_STAKE } from '../../src/git/snapshots/take.ts';
import { installed } from '../support/installed.ts';
import { leaveAwkwardWork, picture } from '../support/work.ts';

const undo = async (box, ...args) => {
  const { stdout, stderr, exitCode } = await box.cli(['undo', ...args]);
  expect({ exitCode, stderr }).toEqual({ exitCode: 0, stderr: '' });
  return stdout;
};
const listed = async (box) => JSON.parse(await undo(box, '--json'));

describe('undo', () => {
  test('brings back every byte, mode, link and staged change, and can itself be undone', async () => {
    const box = await installed();
    leaveAwkwardWork(box);
    const before = picture(box);
    const command = 'git reset --hard && git clean -fdx -e dist';
    const { decision, reason } = await box.send({ command, agent: 'fixer' });
    expect(picture(box)).toEqual(before);
    const [{ id, ...snapshot }] = await listed(box);
    expect(snapshot).toMatchObject({ agent: 'fixer', command, leftOut: [] });
    expect([decision, reason]).toEqual(['ask', expect.stringContaining(`hookgate undo ${id}`)]);
    expect(box.records().filter(({ type }) => type === 'snapshot')).toMatchObject([{ snapshot: id }]);

    box.git('reset', '--hard');
    box.git('clean', '-fdx', '-e', 'dist');
    box.git('prune');
    box.write('notes.txt', 'written since\n');
    const between = picture(box);
    expect(await undo(box)).toMatch(/fixer .* git reset --hard/);
    await undo(box, id.slice(0, 5));
    expect(picture(box)).toEqual(before);

    await undo(box, 'last');
    expect(picture(box).files).toEqual(between.files);
  });

  test('restores what the command threatened, and the rest only when asked', async () => {
    const box = await installed();
    await box.send('git checkout -- src/app.ts');
    const [{ id }] = await listed(box);
    for (const name of ['src/app.ts', 'src/locales.ts', 'notes.txt']) box.write(name, 'later\n');
    const texts = () => ['src/app.ts', 'notes.txt', 'src/locales.ts'].map(box.read).join('');

    expect(await undo(box, id)).toContain('Restored 1 file: src/app.ts.');
    expect(texts()).toBe('// unsaved\nlater\nlater\n');
    await undo(box, id, 'notes.txt');
    expect(texts()).toBe('// unsaved\n// unsaved\nlater\n');
    await undo(box, id, '--all');
    expect(texts()).toBe('// unsaved\n'.repeat(3));
    expect((await box.cli(['undo', id, 'nothing'])).stderr).toContain('holds nothing at nothing');
    expect((await box.cli(['undo', 'zz'])).stderr).toContain('no snapshot starts with "zz"');
  });

  test('brings a deleted folder back whole but for its build output, and follows no link that took its place', async () => {
    const box = await installed({
      files: { 'src/clean.ts': 'clean\n', 'src/data/dev.db': 'rows', 'src/node_modules/a.js': '' },
    });
    await box.send('rm -rf src');
    rmSync(box.path('src'), { recursive: true });
    box.write('~/elsewhere/app.ts', 'not ours\n');
    symlinkSync(box.path('~/elsewhere'), box.path('src'));

    await undo(box, 'last');
    expect(readdirSync(box.path('src'))).toEqual(['app.ts', 'clean.ts', 'data', 'locales.ts']);
    expect(['src/data/dev.db', '~/elsewhere/app.ts'].map(box.read)).toEqual(['rows', 'not ours\n']);
  });

  test('puts dropped stashes back, and leaves the files alone', async () => {
    const box = await installed();
    const stashes = box.git('stash', 'list', '--format=%H %gs');
    await box.send('git stash clear');
    box.git('stash', 'clear');
    box.write('notes.txt', 'later\n');
    await undo(box, 'last');
    expect([box.git('stash', 'list', '--format=%H %gs'), box.read('notes.txt')]).toEqual([stashes, 'later\n']);
  });

  test('touches and saves nothing where nothing was lost', async () => {
    const box = await installed();
    await box.send('git reset --hard');
    expect(await undo(box, 'last')).toContain('Nothing had to be restored.');
    expect(await listed(box)).toHaveLength(1);
    box.write('src/app.ts', '// UNSAVED\n');
    expect(await undo(box, 'last')).toContain('Restored 1 file: src/app.ts.');
  });

  test('leaves stashes alone when given a path, and tells the way back when one is gone', async () => {
    const box = await installed();
    await box.send('git stash clear && git checkout .');
    const [{ id }] = await listed(box);
    box.git('stash', 'clear');
    box.git('checkout', '.');
    await undo(box, id, 'src/app.ts');
    expect(box.git('stash', 'list')).toBe('');

    box.git('prune');
    const { exitCode, stderr } = await box.cli(['undo', id]);
    expect([exitCode, box.read('src/locales.ts')]).toEqual([1, '// unsaved\n']);
    expect(stderr).toMatch(/deleted the stash.*hookgate undo \w+` brings back/s);
  });

  test('covers a removed worktree, and a project with no repository', async () => {
    const box = await installed();
    box.git('worktree', 'add', '-q', '../second', 'main');
    box.write('~/second/draft.md', 'draft\n');
    await box.send('git worktree remove --force ../second');
    box.git('worktree', 'remove', '--force', '../second');
    await undo(box, 'last');
    expect(box.read('~/second/draft.md')).toBe('draft\n');

    rmSync(box.path('.git'), { recursive: true });
    await box.send('rm -r docs');
    rmSync(box.path('docs'), { recursive: true });
    await undo(box, 'last');
    expect(box.read('docs/plan.md')).toBe('# not pushed\n');
  });
});

describe('snapshots', () => {
  test('are private, are taken only where work may be lost, and expire', async () => {
    const box = await installed();
    for (const command of ['git status', 'rm -rf dist', 'git reset --hard && git push -f origin main'])
      await box.send(command);
    expect(await undo(box)).toContain('No snapshots.');

    await box.send('git restore .');
    const [{ folder, time }] = await listSnapshots(box.state);
    const modes = [folder, ...readdirSync(folder).map((name) => join(folder, name))].map(
      (path) => statSync(path).mode & 0o777,
    );
    expect(new Set(modes)).toEqual(new Set([0o700, 0o600]));
    await expireSnapshots(box.state, time + 13 * 86_400_000);
    expect(existsSync(folder)).toBe(true);
    await expireSnapshots(box.state, time + 15 * 86_400_000);
    expect(existsSync(folder)).toBe(false);
  });

  test('the oldest go first when room runs out', async () => {
    const { state } = await installed();
    const now = Date.now();
    const names = [1, 2, 3].map((age) => `${now - age}-0${age}-${400 * 2 ** 20}`);
    for (const name of names) mkdirSync(join(state, 'snapshots', name), { recursive: true });
    await expireSnapshots(state);
    expect(readdirSync(join(state, 'snapshots')).sort()).toEqual(names.slice(0, 2).sort());
  });

  test('the prompt says what could not be saved', async () => {
    const box = await installed();
    box.write('video.raw', '');
    truncateSync(box.path('video.raw'), AT_STAKE.bytes + 1);
    expect((await box.send('git clean -f')).reason).toContain('No snapshot could be taken of video.raw');
    expect((await listed(box))[0].files).toEqual(['notes.txt']);
    expect((await box.cli(['show'])).stdout).toContain('No snapshot could be taken of video.raw');

    rmSync(join(box.state, 'snapshots'), { recursive: true });
    box.write('~/.local/state/hookgate/snapshots', 'in the way');
    expect(await box.send('git reset --hard')).toMatchObject({
      decision: 'ask',
      reason: expect.stringContaining('No snapshot could be taken: '),
    });
  });
});

test.each([
  ['git reset --hard && git clean -fd', 'data.db\n'],
  ['git stash && git clean -fd', 'data.db\n'],
  ['git checkout main && git clean -fd', undefined],
])('%s saves the files that it may stop ignoring', async (command, rules) => {
  const box = await installed({ dirty: false, files: { '.gitignore': rules ? '' : 'data.db\n' } });
  if (rules) box.write('.gitignore', rules);
  box.write('data.db', 'rows');
  await box.send(command);
  rmSync(box.path('data.db'));
  await undo(box, 'last');
  expect(box.read('data.db')).toBe('rows');
});
