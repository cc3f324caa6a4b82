import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { REPOSITORY, sandbox } from '../support/sandbox.ts';

const USER = '~/.config/hookgate/policy.yaml';

describe('check', () => {
  const box = sandbox({
    files: {
      'package.json': { scripts: { ship: 'sh scripts/ship.sh' } },
      'scripts/ship.sh': 'set -e\ngit push -f origin main\n',
    },
    policy: { agents: { helper: { deny: ['Bash(ls *)'] } } },
  });

  test('shows the chain from the typed command to the rule', async () => {
    const { stdout, exitCode } = await box.cli(['check', 'npm run ship']);
    expect(exitCode).toBe(0);
    expect(stdout).toMatch(/^deny/);
    expect(stdout).toMatch(/npm run ship → .*scripts\/ship.sh:2 → git push -f origin main/);
  });

  test('judges as a subagent, and prints JSON', async () => {
    const { stdout } = await box.cli(['check', 'ls', '--agent', 'helper', '--json']);
    expect(JSON.parse(stdout)).toMatchObject({ decision: 'deny', rules: ['Bash(ls *)'] });
  });

  test('answers a batch line by line, a malformed line too, and records nothing', async () => {
    const lines = [JSON.stringify(box.payload('ls')), '{"cut', '', JSON.stringify(box.payload('touch x'))];
    const { stdout } = await box.cli(['check', '--batch'], { input: `\uFEFF${lines.join('\r\n')}` });
    expect(stdout.split('\n').map((line) => JSON.parse(line).decision)).toEqual(['allow', 'deny', 'none']);
    expect(readdirSync(box.home)).not.toContain('.local');
  });

  test('keeps escape sequences out of the terminal', async () => {
    expect((await box.cli(['check', 'mystery \x1b[2J'])).stdout).toContain('mystery \\x1b[2J');
  });
});

test('init writes a starter that passes its own cases, points to the schema, and is not overwritten', async () => {
  const box = sandbox();
  expect((await box.cli(['init'])).exitCode).toBe(0);
  const schema = fileURLToPath(/\$schema=(\S+)/.exec(box.read(USER))[1]);
  expect(JSON.parse(readFileSync(schema, 'utf8')).properties).toHaveProperty('permissions');
  expect((await box.cli(['test'])).stdout).toContain('3 cases, 0 failed');
  expect(await box.cli(['init'])).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('exists already') });
});

test('test fails on a case that gets another decision, and rules lists each rule with its source', async () => {
  const box = sandbox({ policy: { permissions: { ask: ['Bash(ls *)'] }, tested: [{ run: 'ls', expect: 'deny' }] } });
  expect(await box.cli(['test'])).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('expected deny, got ask'),
  });
  const rules = JSON.parse((await box.cli(['rules', '--json'])).stdout);
  expect(rules).toContainEqual(expect.objectContaining({ id: 'secrets.read', decision: 'ask', layer: 'built-in' }));
  expect(rules).toContainEqual(expect.objectContaining({ id: 'Bash(ls *)', layer: 'user', file: box.path(USER) }));
});

test.each(readdirSync(join(REPOSITORY, 'policies/examples')))('the example %s passes its cases', async (name) => {
  const box = sandbox({ policy: readFileSync(join(REPOSITORY, 'policies/examples', name), 'utf8') });
  const { cases, problems } = JSON.parse((await box.cli(['test', '--json'])).stdout);
  expect(cases.length).toBeGreaterThan(2);
  expect([...problems, ...cases.filter(({ passed }) => !passed)]).toEqual([]);
});

test('check says to quote a command whose options it took for its own', async () => {
  const { stderr } = await sandbox().cli(['check', 'git', 'push', '-f']);
  expect(stderr).toMatch(/unknown option '-f'\n.*in quotes/);
});
