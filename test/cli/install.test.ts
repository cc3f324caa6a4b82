import { chmodSync, existsSync, lstatSync, mkdirSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { beforeEach, describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { signal } from '../../src/daemon/claim.ts';
import { installed, withEntries } from '../support/installed.ts';
import { sandbox } from '../support/sandbox.ts';

const SETTINGS = '~/.claude/settings.json';
const POLICY = '~/.config/hookgate/policy.yaml';
const BLOG = {
  permissions: { allow: ['Read', 'Bash(npm test)'], ask: ['Edit', 'Bash(git push*)'], deny: ['Bash(rm -rf *)'] },
  hooks: {
    PreToolUse: [{ matcher: 'Bash(git push*)', hook: 'python3 ~/scripts/guard.py git push' }],
    PostToolUse: [{ matcher: 'Bash(npm test*)', hook: 'python3 ~/scripts/notify.py 测试完成' }],
    Stop: [{ hook: 'python3 ~/scripts/log_session.py' }],
  },
};
const containing = (text) => expect.stringContaining(text);

describe('install', () => {
  const box = withEntries(sandbox({ dirty: false }));
  beforeEach(() => {
    for (const name of ['~/.claude', '~/.config', '.claude']) rmSync(box.path(name), { recursive: true, force: true });
  });

  test.each([
    ['no file', undefined],
    ['an empty file', ''],
    ['a BOM, CRLF and an empty list', '\uFEFF{\r\n\t"hooks": {\r\n\t\t"Stop": []\r\n\t}\r\n}'],
  ])('is undone by uninstall, given %s', async (_, before) => {
    if (before !== undefined) box.write(SETTINGS, before);
    expect(await box.cli(['install'])).toMatchObject({ exitCode: 0, stdout: containing('Installed in') });
    expect(await box.cli(['install'])).toMatchObject({ exitCode: 0, stdout: containing('Already installed') });
    expect(await box.cli(['uninstall'])).toMatchObject({ exitCode: 0, stdout: containing('Removed from') });
    expect(existsSync(box.path(SETTINGS)) ? box.read(SETTINGS) : undefined).toBe(before);
  });

  test('writes through a link, even to a file that is not there yet, and keeps the mode', async () => {
    mkdirSync(box.path('~/.claude'));
    symlinkSync('../dotfiles/claude.json', box.path(SETTINGS));
    await box.cli(['install']);
    expect(box.read('~/dotfiles/claude.json')).toContain('relay.sh');
    chmodSync(box.path(SETTINGS), 0o640);
    await box.cli(['uninstall']);
    expect(box.read('~/dotfiles/claude.json')).not.toContain('relay.sh');
    expect(lstatSync(box.path(SETTINGS)).isSymbolicLink()).toBe(true);
    expect(statSync(box.path(SETTINGS)).mode & 0o777).toBe(0o640);
  });

  test.each([
    ['{\n"model": \n}', 'settings.json:3: this is not valid JSON'],
    [Buffer.from('{"model": "é"}', 'latin1'), 'not UTF-8'],
    [JSON.stringify(BLOG), '--migrate'],
  ])('refuses %s', async (content, cause) => {
    box.write(SETTINGS, '');
    writeFileSync(box.path(SETTINGS), content);
    expect(await box.cli(['install'])).toMatchObject({ exitCode: 1, stderr: containing(cause) });
    expect(box.read(SETTINGS)).toBe(content.toString());
  });

  test.each([
    ['no policy', undefined],
    ['a policy with comments', '# Mine.\nmode: enforce\nhooks:\n'],
    ['the same entries in the policy', JSON.stringify(BLOG)],
  ])('--migrate moves rejected entries, given %s', async (_, policy) => {
    box.write(SETTINGS, BLOG);
    if (policy) box.write(POLICY, policy);
    expect(await box.cli(['install', '--migrate'])).toMatchObject({ exitCode: 0, stdout: containing('Moved 3') });
    expect(parse(box.read(POLICY)).hooks).toEqual(BLOG.hooks);
    expect(box.read(POLICY).includes('# Mine.')).toBe(policy?.includes('# Mine.') ?? false);
    await box.cli(['uninstall']);
    expect(JSON.parse(box.read(SETTINGS))).toEqual({ permissions: BLOG.permissions });
  });

  test("--project uses the project's local settings", async () => {
    await box.cli(['install', '--project'], { cwd: box.path('src') });
    expect(box.read('.claude/settings.local.json')).toContain('relay.sh');
    expect(existsSync(box.path(SETTINGS))).toBe(false);
    expect((await box.cli(['uninstall'])).stdout).toContain('uninstall --project');
    await box.cli(['uninstall', '--project']);
    expect(existsSync(box.path('.claude/settings.local.json'))).toBe(false);
  });

  test('fixes the folders that the environment names', async () => {
    const env = { ...box.env, XDG_CONFIG_HOME: box.path('~/elsewhere') };
    box.write('~/elsewhere/hookgate/policy.yaml', { permissions: { deny: ['Bash(ls)'] } });
    await box.cli(['install'], { env });
    expect(await box.send('ls')).toMatchObject({ decision: 'deny' });
  });
});

test('daemon start and stop return when it is done, and uninstall stops it too', async () => {
  const box = await installed({ dirty: false });
  const daemon = async (action) => JSON.parse((await box.cli(['daemon', action, '--json'])).stdout);
  expect(await daemon('status')).toEqual({ running: false });
  const started = await daemon('start');
  expect([await daemon('start'), await daemon('status')]).toEqual([started, { running: true, pid: box.pid() }]);
  await daemon('stop');
  expect(await daemon('status')).toEqual({ running: false });

  const { pid } = await daemon('start');
  process.kill(pid, 'SIGSTOP');
  expect(await daemon('status')).toEqual({ running: false, hung: true });
  await box.cli(['uninstall']);
  expect(await daemon('status')).toEqual({ running: false });
  await expect.poll(() => signal(pid, 0), { timeout: 30_000 }).toBe(false);
});

describe('doctor', () => {
  test('passes a fresh installation, and leaves no session behind', async () => {
    const box = await installed({ policy: { hooks: { PreToolUse: [{ hook: 'touch fired' }] } } });
    const { exitCode, stdout } = await box.cli(['doctor']);
    expect({ exitCode, stdout }).toEqual({ exitCode: 0, stdout: containing('came back as deny') });
    expect(stdout).toMatch(/note +notifications +there is no desktop/);
    expect(JSON.parse((await box.cli(['sessions', '--json'])).stdout)).toEqual([]);
    expect(existsSync(box.path('fired'))).toBe(false);
  });

  test('fails before install', async () => {
    expect(await sandbox().cli(['doctor'])).toMatchObject({ exitCode: 1, stdout: containing('is not installed') });
  });

  test('names each thing that is wrong', async () => {
    const box = await installed({ policy: 'permisions: {}\n', files: { '.claude/agents/a.md': '---\nname: a\n' } });
    const settings = JSON.parse(box.read(SETTINGS).replaceAll('/dist;', '/gone;'));
    box.write(SETTINGS, { hooks: { ...settings.hooks, Stop: undefined } });
    box.write('.claude/settings.json', { disableAllHooks: true, hooks: BLOG.hooks });
    const { exitCode, stdout } = await box.cli(['doctor', '--json']);
    const problems = JSON.parse(stdout).checks.filter(({ status }) => status === 'problem');
    expect(exitCode).toBe(1);
    for (const words of [
      'every Stop event',
      'disableAllHooks',
      'guard.py',
      'policy.yaml:1',
      'a.md',
      'cannot run from',
    ]) {
      expect(problems).toContainEqual(expect.objectContaining({ message: containing(words) }));
    }
  });
});
