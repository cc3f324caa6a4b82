import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { withEntries } from '../support/installed.ts';
import { REPOSITORY, sandbox } from '../support/sandbox.ts';

// npm alone keeps the real environment, since that names the registry and holds the cache.
const npm = (args, cwd) => execa('npm', [...args, '--prefer-offline', '--no-audit', '--no-fund'], { cwd });
const SLOW = 600_000;

/** The files that a clone would have, so that nothing here rebuilds the checkout under the other tests. */
async function copyOfSource(box) {
  const copy = join(box.root, 'source');
  const { stdout } = await execa('git', ['ls-files', '-zco', '--exclude-standard'], { cwd: REPOSITORY });
  for (const file of stdout.split('\0').filter((name) => name && existsSync(join(REPOSITORY, name)))) {
    cpSync(join(REPOSITORY, file), join(copy, file));
  }
  return copy;
}

async function expectGuardFrom(box, spec) {
  const prefix = join(box.root, 'prefix');
  // Without --install-links, npm links a git URL's global install to a folder that it then deletes.
  await npm(['install', '--global', '--install-links', '--prefix', prefix, spec], box.root);
  const hookgate = (...args) =>
    execa(join(prefix, 'bin/hookgate'), args, { cwd: box.app, env: box.env, extendEnv: false });
  for (const command of ['install', 'init', 'doctor']) await hookgate(command);
  expect(box.entry()).toContain(prefix);
  expect(await box.send('git push --force origin main')).toMatchObject({ decision: 'deny' });
}

test('the tarball holds only what it needs, and guards', { timeout: SLOW }, async () => {
  const box = withEntries(sandbox());
  const source = await copyOfSource(box);
  await npm(['ci'], source);
  // Running the command leaves a cache in dist/, which must not be packed.
  await execa(process.execPath, ['dist/hookgate.js', '--help'], { cwd: source, env: box.env, extendEnv: false });
  const [{ filename, files }] = JSON.parse(
    (await npm(['pack', '--json', '--silent', '--ignore-scripts'], source)).stdout,
  );
  const needed =
    /^(dist\/[\w.]+\.(js|json|sh|pl|txt)|policies\/(examples\/.+|policy\.schema\.json)|[A-Z]+(\.md)?|package\.json)$/;
  expect(files.map(({ path }) => path).filter((path) => !needed.test(path))).toEqual([]);
  await expectGuardFrom(box, join(source, filename));
});

test('a git URL installs, and guards', { timeout: SLOW }, async () => {
  const box = withEntries(sandbox());
  const source = await copyOfSource(box);
  for (const args of [
    ['init', '-q'],
    ['add', '-A'],
    ['commit', '-qm', 'Copy'],
  ])
    box.git('-C', source, ...args);
  await expectGuardFrom(box, `git+file://${source}`);
});

test('`npm start` in a fresh clone installs, builds and shows decisions', { timeout: SLOW }, async () => {
  const box = withEntries(sandbox());
  const source = await copyOfSource(box);
  const setting = async (name) => (await execa('npm', ['config', 'get', name])).stdout;
  const env = { ...box.env, npm_config_prefer_offline: 'true' };
  for (const name of ['registry', 'cache', 'userconfig', 'cafile']) {
    const value = await setting(name);
    if (value !== 'null') env[`npm_config_${name}`] = value;
  }
  const { stdout } = await execa('npm', ['start'], { cwd: source, env, extendEnv: false });
  for (const row of [/allow +git log/, /none +npm test/, /ask +cat ~/, /deny +sh -c "git push --force/]) {
    expect(stdout).toMatch(row);
  }
  expect(box.entry()).toContain(source);
});

test('the lock file names no registry', () => {
  expect(readFileSync(join(REPOSITORY, 'package-lock.json'), 'utf8')).not.toContain('"resolved"');
});
