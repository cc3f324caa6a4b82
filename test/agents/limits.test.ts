import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { REPOSITORY, sandbox } from '../support/sandbox.ts';
import { projectAgents } from './definition.ts';

const box = sandbox({
  dirty: false,
  files: projectAgents({ reviewer: 'tools: Read, Bash', runner: 'tools: Bash(npm test*)' }),
});
const FILES = {
  managed: '/etc/hookgate/policy.yaml',
  user: '~/.config/hookgate/policy.yaml',
  untrusted: '.claude/hookgate.yaml',
};
const EDIT = 'touch src/new.ts';
const full = { access: 'full' };
const readOnly = { access: 'read-only' };
const lint = { only: ['Bash(npm run lint)'] };

test.each([
  ['a named section lifts a definition', { user: { reviewer: full } }, 'reviewer', EDIT, false],
  ['a wildcard does not', { user: { '*': full } }, 'reviewer', EDIT, true],
  ['an untrusted file does not', { untrusted: { reviewer: full } }, 'reviewer', EDIT, true],
  ['an untrusted file tightens', { untrusted: { other: readOnly } }, 'other', EDIT, true],
  ['a name outranks a wildcard', { user: { other: full, '*': readOnly } }, 'other', EDIT, false],
  ['managed access stays', { managed: { '*': readOnly }, user: { other: full } }, 'other', EDIT, true],
  ['a named list replaces the tools', { user: { runner: lint } }, 'runner', 'npm run lint', false],
  ['an untrusted list adds no tool', { untrusted: { runner: lint } }, 'runner', 'npm run lint', true],
  ['a managed list stays', { managed: { other: lint }, user: { other: { only: ['Bash'] } } }, 'other', 'ls', true],
  ['a definition cannot name its way past the policy', { user: { runner: readOnly } }, 'runner', 'npm test', true],
  [
    'nor can an untrusted file',
    { user: { other: readOnly }, untrusted: { other: { ...readOnly, ...lint } } },
    'other',
    'npm run lint',
    true,
  ],
  ['the policy can', { user: { other: { ...readOnly, ...lint } } }, 'other', 'npm run lint', false],
  ['main does not bind subagents', { user: { main: readOnly } }, 'other', EDIT, false],
  ['main binds the main agent', { user: { main: readOnly } }, undefined, EDIT, true],
  ['"*" does not', { user: { '*': readOnly } }, undefined, EDIT, false],
])('%s', async (_, layers, agent, command, denied) => {
  for (const [layer, file] of Object.entries(FILES)) box.write(file, { agents: layers[layer] ?? {} });
  expect((await box.decision(command, { agent })) === 'deny').toBe(denied);
});

test('a main thread started as an agent has the limits of both', async () => {
  box.write(FILES.user, {
    agents: { main: { only: ['Bash(npm *)'] }, reviewer: { only: ['Bash(npm test)', 'Bash(ls)'] } },
  });
  const decisions = ['npm test', 'ls', 'npm ci'].map((command) => box.decision(command, { agent_type: 'reviewer' }));
  expect(await Promise.all(decisions)).toEqual(['none', 'deny', 'deny']);
});

test('the example for a team passes its own cases', async () => {
  const team = sandbox({
    files: { '.claude/hookgate.yaml': readFileSync(join(REPOSITORY, 'policies/examples/team.yaml'), 'utf8') },
  });
  await team.cli(['trust']);
  expect(await team.cli(['test'])).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('11 cases, 0 failed'),
  });
});
