import { expect, test } from 'vitest';
import { readAgentFile } from '../../src/claude/agent-file.ts';

const file = (lines) => `---\nname: a\ndescription: Reviews: code, and more\n${lines}\n---\nBody\n---\n`;
const read = (text) => readAgentFile(text, '/agents/b.md');

test.each([
  ['tools: Read, Grep', [['Read', 'Grep']]],
  ['tools: "read grep"', [['Read', 'Grep']]],
  ['tools: [Read, "Bash(git diff:*)"] # few', [['Read', 'Bash(git diff:*)']]],
  ['tools:\n  - Read\n  # - Edit\n  - bash(npm test*)', [['Read', 'Bash(npm test*)']]],
  ['tools:\n- Read\n- Task', [['Read', 'Agent']]],
  ['tools: >\n  Read,\n  mcp__db__*', [['Read', 'mcp__db__*']]],
  ['tools: Agent(x, y), Bash(git add:*, git log:*)', [['Agent(x)', 'Agent(y)', 'Bash(git add:*)', 'Bash(git log:*)']]],
  ['tools: Bash(echo a, b)', [['Bash(echo a, b)']]],
  ['tools: Read\nallowed-tools: Grep', [['Read'], ['Grep']]],
  ['<example>\nContext: a PR\nuser: "Look"\nassistant: "Yes"\n</example>\ntools: Read', [['Read']]],
  ['tools: []', [[]]],
  ['tools:', []],
  ['tools: *', []],
  ['tools: "*"', []],
])('reads %j', (lines, expected) => {
  const { agent, problems } = read(file(lines));
  expect(agent.only.map(({ rules }) => rules)).toEqual(expected);
  expect(problems).toEqual([]);
});

test('a BOM and CRLF change nothing', () => {
  const clean = file('tools:\n  - Read\npermissionMode: plan\nisolation: worktree');
  expect(read(`\uFEFF${clean.replaceAll('\n', '\r\n')}`)).toEqual(read(clean));
  expect(read(clean).agent).toMatchObject({ name: 'a', access: 'no-edit', worktree: true });
});

test.each([
  ['', 1, 'no frontmatter', undefined],
  ['---\nname: a\n', 1, 'never closed', undefined],
  ['---\ndescription: d\n---', 1, 'Add "name: b"', undefined],
  ['---\nname: a\n---', 1, 'no description', 0],
  [file('tool: Read'), 4, 'Did you mean "tools"?', 0],
  [file('tools: Read, Grap'), 4, 'Did you mean "Grep"?', 1],
  [file('allowed-tools: Read, FileEditor'), 4, 'allowed-tools is not enforced', 0],
  [file('permissionMode: plann'), 4, 'Did you mean "plan"?', 0],
])('explains %j', (text, line, message, lists) => {
  const { agent, problems } = read(text);
  expect(problems).toEqual([{ file: '/agents/b.md', line, message: expect.stringContaining(message) }]);
  expect(agent?.only.length).toBe(lists);
});
