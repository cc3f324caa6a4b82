import { rmSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { definitionOf, definitionsOf } from '../../src/agents/definitions.ts';
import { sandbox } from '../support/sandbox.ts';
import { definition } from './definition.ts';

const box = sandbox({
  dirty: false,
  policy: { agents: { inline: { access: 'read-only' } } },
  files: {
    '~/.claude/agents/a.md': definition('shared', 'tools: Grep'),
    '~/.claude/agents/mine.md': definition('mine', 'model: haiku'),
    '.claude/agents/team/b.md': definition('shared', 'tools: Read, Bash(ls'),
    '.claude/agents/README.md': '# Our agents\n',
    '.claude/agent/lost.md': definition('lost'),
    '~/kit/agents/review/deep.md': definition('deep', 'tools: Read'),
    '~/kit/extra/plain.md': 'No frontmatter.\n',
    '~/kit/.claude-plugin/plugin.json': { name: 'kit', agents: ['./extra/plain.md'] },
  },
});
box.write('~/.claude/plugins/installed_plugins.json', {
  version: 2,
  plugins: { 'kit@shop': [{ scope: 'user', installPath: box.path('~/kit') }], 'odd@shop': 3 },
});
symlinkSync('/dev/zero', box.path('.claude/agents/endless.md'));

test.each([
  ['shared', 'project'],
  ['MINE', 'user'],
  ['kit:review:deep', 'plugin'],
  ['kit:plain', 'plugin'],
  ['b', undefined],
  ['lost', undefined],
])('%s comes from %s', (type, origin) => expect(definitionOf({ type }, box.site)?.origin).toBe(origin));

test('a file that is made, saved or deleted applies to the next call', async () => {
  const decide = () => box.decision('ls', { agent: 'late' });
  expect(await decide()).toBe('allow');
  box.write('.claude/agents/team/c.md', definition('late', 'tools: Read'));
  expect(await decide()).toBe('deny');
  box.write('.claude/agents/team/c.md', definition('late', 'tools: Bash'));
  expect(await decide()).toBe('allow');
  box.write('.claude/agents/team/c.md', definition('late', 'tools: Grep'));
  expect(await decide()).toBe('deny');
  box.write('.claude/agents/team/c.md', definition('other', 'tools: Grep'));
  expect(await decide()).toBe('allow');
  box.write('.claude/agents/team/c.md', definition('late', 'tools: Grep'));
  expect(await decide()).toBe('deny');
  rmSync(box.path('.claude/agents/team/c.md'));
  expect(await decide()).toBe('allow');
});

test('a file that takes over a name binds the subagents that start from then on', () => {
  const originFor = (id) => definitionOf({ id, type: 'mine' }, box.site)?.origin;
  box.write('.claude/agents/team/d.md', definition('spare'));
  expect(originFor('first')).toBe('user');
  box.write('.claude/agents/team/d.md', definition('mine'));
  expect(originFor('second')).toBe('project');
  rmSync(box.path('.claude/agents/team/d.md'));
  expect(originFor('second')).toBe('user');
});

test('the agents of a plugin that is turned off are not listed', () => {
  const listed = () => definitionsOf(box.site).some(({ origin }) => origin === 'plugin');
  box.write('~/.claude/settings.json', { enabledPlugins: { 'kit@shop': false } });
  expect(listed()).toBe(false);
  box.write('.claude/settings.local.json', { enabledPlugins: { 'kit@shop': true } });
  expect(listed()).toBe(true);
});

test('hookgate agents lists them, with their problems', async () => {
  const { agents, problems } = JSON.parse((await box.cli(['agents', '--json'])).stdout);
  expect(agents).toContainEqual(expect.objectContaining({ name: 'mine', model: 'haiku', runs: 0, lastUsed: null }));
  expect(agents).toContainEqual(expect.objectContaining({ name: 'inline', source: 'none', limits: ['read-only'] }));
  expect(problems).toHaveLength(4);

  const { stdout } = await box.cli(['agents']);
  expect(stdout).toMatch(/shared +project +inherit +0 +never used +only Read/);
  expect(stdout).toContain('~/.claude/agents/a.md:2: Not used');
  expect(stdout).toContain('.claude/agents/team/b.md:4: "Bash(ls" does not end with a closing bracket.');
  expect(stdout).toContain('.claude/agents/endless.md: Not loaded: it is not a regular file.');
  expect(stdout).toContain('.claude/agent: Not loaded: the folder must be named "agents"');
});
