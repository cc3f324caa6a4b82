import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { REPOSITORY, sandbox } from './support/sandbox.ts';

const box = sandbox();
const dist = join(box.root, 'dist');
const cache = join(dist, 'hookgate.check.cache');
cpSync(join(REPOSITORY, 'dist'), dist, { recursive: true, filter: (file) => !file.endsWith('.cache') });

async function check() {
  const args = [join(dist, 'hookgate.js'), 'check', 'git push --force origin main'];
  return (await execa(process.execPath, args, { cwd: box.app, env: box.env, extendEnv: false })).stdout;
}

test('processes that start together leave one cache, which the next one keeps', async () => {
  for (const output of await Promise.all([check(), check(), check()])) expect(output).toMatch(/^deny/);
  expect(readdirSync(dist).filter((name) => name.endsWith('.cache'))).toEqual(['hookgate.check.cache']);
  const { ino } = statSync(cache);
  await check();
  expect(statSync(cache).ino).toBe(ino);
});

test.each([
  ['an early block of zeros', (bytes) => bytes.fill(0, 65_536, 69_632)],
  ['a late block of zeros', (bytes) => bytes.fill(0, bytes.length - 65_536, bytes.length - 61_440)],
  ['its end cut off', (bytes) => bytes.subarray(0, -4096)],
  ['nothing in it', () => Buffer.alloc(0)],
])('a cache with %s is not run, and is replaced', async (_, damage) => {
  await check();
  const damaged = damage(readFileSync(cache));
  writeFileSync(cache, damaged);
  expect(await check()).toMatch(/^deny/);
  expect(readFileSync(cache).equals(damaged)).toBe(false);
});

test('a bundle that changes and keeps its length is not run from the old cache', async () => {
  await check();
  const bundle = join(dist, 'hookgate.bundle.js');
  writeFileSync(bundle, readFileSync(bundle, 'utf8').replaceAll('hookgate ($', 'upgraded ($'));
  expect(await check()).toContain('upgraded (');
});
