import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { HOOK_EVENTS } from '../../src/claude/events.ts';
import { checkSettings } from '../../src/claude/settings-check.ts';
import { emptyContainers, installedEntries, withEntries, withoutEntries } from '../../src/claude/settings-edits.ts';
import { REPOSITORY } from '../support/sandbox.ts';

const installation = {
  packageFolder: '/usr/local/lib/node_modules/hookgate/dist',
  node: '/usr/local/bin/node',
  perl: '/usr/bin/perl',
  socket: '/home/dev/.local/state/hookgate/daemon.sock',
  fixed: ['HOME=/home/dev'],
};
const group = (matcher, hook = {}) => ({ matcher, hooks: [{ type: 'command', command: 'lint', ...hook }] });
const parse = (text) => JSON.parse(text.replace(/^\uFEFF/, ''));

test('settings.example.json holds what install writes', async () => {
  const file = join(REPOSITORY, 'settings.example.json');
  await expect(withEntries('{}\n', installation)).toMatchFileSnapshot(file);
  expect(checkSettings(file, readFileSync(file, 'utf8'))).toEqual([]);
});

describe('the entries', () => {
  const hooks = fc.dictionary(
    fc.constantFrom('PreToolUse', 'Stop', 'PreCompact'),
    fc.array(fc.constantFrom(group('Bash'), group('', { command: 'echo "é}]"' })), { maxLength: 2 }),
  );
  const files = fc
    .tuple(
      fc.record({ model: fc.string(), hooks, env: fc.constant({}) }, { requiredKeys: [] }),
      fc.constantFrom(0, 2, 4, '\t'),
      fc.constantFrom('\n', '\r\n'),
      fc.constantFrom('', '\uFEFF'),
      fc.constantFrom('', '\n', ' \n\n'),
      fc.constantFrom('{}', '{ }', '{\n}', '{\n  }'),
    )
    .map(([value, indent, newline, start, end, empty]) =>
      (start + JSON.stringify(value, null, indent).replace(/(?<=^|: ?)\{\}/g, empty) + end).replaceAll('\n', newline),
    );

  test('go into any file once, and leave it byte for byte as it was', () => {
    const property = fc.property(files, (before) => {
      const after = withEntries(before, installation);
      expect(HOOK_EVENTS.filter((event) => !JSON.stringify(parse(after).hooks[event]).includes('relay'))).toEqual([]);
      expect(withEntries(after, installation)).toBe(after);
      const moved = withEntries(after, { ...installation, node: '/opt/node' });
      expect(installedEntries(moved)).toHaveLength(HOOK_EVENTS.length);
      for (const text of [after, moved]) expect(withoutEntries(text, emptyContainers(before))).toBe(before);
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });

  test('leave a hook that the user put beside them', () => {
    const settings = parse(withEntries('{}', installation));
    settings.hooks.Stop[0].hooks.push(...group('').hooks);
    expect(parse(withoutEntries(JSON.stringify(settings), []))).toEqual({
      hooks: { Stop: [{ hooks: group('').hooks }] },
    });
  });

  test('go under the last of two equal keys, which is the one that counts', () => {
    expect(parse(withEntries('{"hooks": {}, "hooks": {}}', installation)).hooks).toHaveProperty('PreToolUse');
  });
});

describe('a settings file', () => {
  const before = (...groups) => JSON.stringify({ hooks: { PreToolUse: groups } }, null, 2);
  test.each([
    ['{\n  "model": "x",\n}', 3, 'not valid JSON', true],
    ['{\n  // a comment\n}', 2, 'not valid JSON', true],
    ['[]', 1, 'one JSON object', true],
    ['{\n"hooks": []}', 2, 'must be an object', true],
    ['{"hooks": {\n"Stop": {}}}', 2, 'must be a list', true],
    ['{\n"disableAllHooks": true}', 2, 'switches off', true],
    ['{"permissions": {\n"allow": "Bash"}}', 2, '"permissions.allow" is wrong', true],
    ['{"permissions": {\n"defaultMode": "accept-edits"}}', 2, 'Did you mean "acceptEdits"?', true],
    ['{"permissions": {\n"defaultMode": "telepathic"}}', 2, 'not a permission mode', false],
    ['{\n"permisions": {}}', 2, 'Did you mean "permissions"?', false],
    ['{\n"Hooks": {}, "permissionRules": 1}', 2, 'Did you mean "hooks"?', false],
    ['{"permissions": {\n"dney": []}}', 2, 'Did you mean "deny"?', false],
    ['{\n"deny": []}', 2, 'inside "permissions"', false],
    [before({ matcher: 'Bash(git push*)', hook: 'guard' }), 4, '--migrate', true],
    [before({ type: 'command', command: 'guard' }), 4, '{"hook":"guard"}', true],
    [before(group('Bash', { timeout: '5' })), 10, 'write "timeout": 5', true],
    [before(group('Bash', { type: 'shell' })), 8, '"type"', true],
    [before(group({ tools: ['Bash'] })), 5, '"matcher"', true],
    ['{"hooks": {\n"preToolUse": []}}', 2, 'Did you mean "PreToolUse"?', false],
    [before(group('Bash(git push*)')), 5, '{"matcher":"Bash(git push*)","hook":"lint"}', false],
    [before(group('bash|edit')), 5, 'write "Bash|Edit"', false],
    [before(group('mcp__github')), 5, 'write "mcp__github.*"', false],
    [before(group('*.ts')), 5, 'never fires', false],
  ])('%s has a problem on line %i: %s', (text, line, words, fatal) => {
    expect(checkSettings('f', text)).toMatchObject([{ line, fatal, message: expect.stringContaining(words) }]);
  });

  test.each([
    '',
    '*',
    'Task',
    'Edit|MultiEdit|Write',
    'Bash,Read',
    'Notebook.*',
    'mcp__.*__write',
    'mcp__a__b',
    'Hologram',
  ])('with the matcher "%s" is fine', (matcher) => expect(checkSettings('f', before(group(matcher)))).toEqual([]));
});
