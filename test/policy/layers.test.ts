import { readdirSync, rmSync } from 'node:fs';
import { beforeEach, describe, expect, test } from 'vitest';
import { loadPolicy } from '../../src/policy/load.ts';
import { trust } from '../../src/policy/trust.ts';
import { sandbox } from '../support/sandbox.ts';

const MANAGED = '/etc/hookgate/policy.yaml';
const USER = '~/.config/hookgate/policy.yaml';
const PROJECT = '.claude/hookgate.yaml';

const box = sandbox({ files: { Makefile: 'check:\n\tcargo test\nother:\n\techo hi\n' } });
const policy = () => loadPolicy(box.site);
const problems = () => policy().problems.map(({ line, message }) => `${line}: ${message}`);
const decisions = (...commands) => Promise.all(commands.map((command) => box.decision(command)));

beforeEach(() => {
  for (const name of ['/etc/', '~/.config', '~/.claude', '~/.local', '.claude'])
    rmSync(box.path(name), { recursive: true, force: true });
});

test('a saved policy applies to the next call', async () => {
  for (const list of ['deny', 'ask', 'deny', 'allow']) {
    box.write(USER, `permissions: { ${list.padEnd(5)}: [Bash(touch *)] }`);
    expect(await box.decision('touch x')).toBe(list);
  }
});

test('a rule keeps its reason, and every match is kept with its layer', async () => {
  box.write(USER, { permissions: { deny: [{ rule: 'Bash(git reset *)', reason: 'Use revert.' }] } });
  const { reason, matches } = await box.judge('git reset --hard');
  expect(reason).toContain('Use revert.');
  expect(matches[0]).toMatchObject({ rule: 'Bash(git reset *)', layer: 'user', decision: 'deny' });
  expect(matches).toContainEqual(
    expect.objectContaining({ rule: 'git.discard-changes', layer: 'built-in', decision: 'ask' }),
  );
});

test.each([
  ['main', {}, 'deny'],
  ['main', { agent: 'helper' }, 'none'],
  ['main', { agent_type: 'helper' }, 'deny'],
  ['*', {}, 'none'],
  ['*', { agent: 'helper' }, 'deny'],
  ['*', { agent_type: 'helper' }, 'none'],
  ['help*', { agent: 'Helper' }, 'deny'],
  ['helper', { agent_type: 'helper' }, 'deny'],
  ['helper', { agent: 'other' }, 'none'],
])('the section %s with the caller %j gives %s', async (key, caller, decision) => {
  box.write(USER, { agents: { [key]: { deny: ['Bash(touch *)'] } } });
  expect(await box.decision('touch x', caller)).toBe(decision);
});

describe('rules:', () => {
  test.each([
    [{ 'git.discard-changes': 'deny' }, 'deny'],
    [{ 'git.*': 'off' }, 'none'],
    [{ 'git.*': 'log' }, 'none'],
    [{ 'git.discard-changes': 'deny', 'git.*': 'off' }, 'deny'],
    [{ 'git.discard-changes': { except: ['Bash(git checkout .)'] } }, 'none'],
    [{ 'git.discard-changes': { level: 'deny', except: ['Bash(git restore *)'] } }, 'deny'],
  ])('%j gives %s', async (rules, decision) => {
    box.write(USER, { rules });
    expect(await box.decision('git checkout .')).toBe(decision);
  });

  test('an exception for a path holds for the shell, and for that path alone', async () => {
    box.write(USER, { rules: { 'secrets.read': { except: ['Read(./.env.test)'] } } });
    expect(await decisions('cat .env.test', 'cat .env.test .env')).toEqual(['none', 'ask']);
  });
});

describe('a project policy', () => {
  const text = JSON.stringify({
    mode: 'observe',
    permissions: { allow: ['Bash(touch *)'], deny: ['Bash(mkdir *)'] },
    rules: { 'git.*': 'off', 'secrets.read': 'deny' },
    limits: { agentDepth: 5, repeatedFailures: 2 },
    push: { protected: ['live'], require: ['tests'] },
    tests: { commands: ['Bash(true)'] },
    hooks: { Stop: [{ hook: 'true' }] },
    notify: { channels: [{ webhook: 'http://127.0.0.1:9/' }] },
    export: { otlp: 'http://127.0.0.1:9/' },
  });

  test('only tightens until it is trusted, and says so', async () => {
    box.write(PROJECT, text);
    expect(await decisions('touch x', 'mkdir x', 'git checkout .', 'cat .env')).toEqual([
      'none',
      'deny',
      'ask',
      'deny',
    ]);
    expect(policy()).toMatchObject({
      mode: 'enforce',
      limits: { agentDepth: 2, repeatedFailures: 2 },
      push: { protected: undefined, alsoProtected: ['live'], require: ['tests'] },
      tests: { commands: [] },
      notify: { channels: [{ kind: 'desktop' }] },
    });
    expect([policy().hooks, policy().export]).toEqual([{}, {}]);
    expect(problems()).toEqual([expect.stringMatching(/not trusted.*hooks.*hookgate trust/)]);
  });

  test('loosens once it is trusted, until it changes', async () => {
    box.write(PROJECT, text);
    expect((await box.cli(['trust'])).stdout).toContain('runs on Stop: true');
    expect(policy()).toMatchObject({ mode: 'observe', hooks: { Stop: [{ hook: 'true' }] } });
    expect(policy().export).toEqual({});
    box.write(PROJECT, text.replace('"true"', '"false"'));
    expect(policy().hooks).toEqual({});
  });
});

test('no later layer loosens the managed one', async () => {
  box.write(MANAGED, {
    mode: 'enforce',
    rules: { 'secrets.read': 'deny' },
    limits: { agentDepth: 1 },
    push: { protected: ['live'] },
  });
  const loose = {
    mode: 'observe',
    rules: { 'secrets.read': { level: 'off', except: ['Read(.env)'] } },
    limits: { agentDepth: 3 },
    push: { protected: [] },
  };
  box.write(USER, loose);
  box.write(PROJECT, JSON.stringify(loose));
  trust(box.site, JSON.stringify(loose));
  expect(await box.decision('cat .env')).toBe('deny');
  expect(policy()).toMatchObject({ mode: 'enforce', limits: { agentDepth: 1 }, push: { alsoProtected: ['live'] } });
  expect(problems()).toHaveLength(6);
});

test('observing enforces only the managed rules', async () => {
  box.write(MANAGED, { permissions: { deny: ['Bash(mkdir *)'] } });
  box.write(USER, { mode: 'observe' });
  expect(await decisions('mkdir x', 'cat .env', 'ls')).toEqual(['deny', 'none', 'none']);
  expect((await box.judge('cat .env')).waived).toEqual({ decision: 'ask', by: 'observe' });
});

describe("Claude Code's settings", () => {
  const settings = {
    permissions: { allow: ['Bash(touch *)'], deny: ['Bash(mkdir *)'], additionalDirectories: ['/srv/lib'] },
  };
  const outcome = () => decisions('touch x', 'sh -c "mkdir x"', 'cat /srv/lib/a');

  test.each([
    ['~/.claude/settings.json', ['allow', 'deny', 'allow']],
    ['/etc/claude-code/managed-settings.json', ['allow', 'deny', 'allow']],
    ['.claude/settings.local.json', ['allow', 'deny', 'allow']],
    ['.claude/settings.json', ['none', 'deny', 'none']],
  ])('%s gives %j', async (file, expected) => {
    box.write(file, settings);
    expect(await outcome()).toEqual(expected);
  });

  test('local settings that came with the repository loosen nothing', async () => {
    const cloned = sandbox({ files: { '.claude/settings.local.json': settings }, dirty: false });
    expect([await cloned.decision('touch x'), await cloned.decision('mkdir x')]).toEqual(['none', 'deny']);
  });

  test('the copy that is kept of them holds no API key', () => {
    box.write('~/.claude/settings.json', { ...settings, env: { ANTHROPIC_API_KEY: 'made-up' } });
    policy();
    const folder = '~/.local/state/hookgate/last-good';
    const kept = readdirSync(box.path(folder)).map((name) => box.read(`${folder}/${name}`));
    expect(kept).toEqual([expect.stringContaining('mkdir')]);
    expect(kept.join()).not.toContain('made-up');
  });

  test('their rules for a bare operator stop no list or pipeline, as in Claude Code', async () => {
    box.write('~/.claude/settings.json', {
      permissions: { deny: ['Bash(* && *)', 'Bash(* | *)', 'Bash(yes * | sh)'] },
    });
    expect(await decisions('touch a && touch b', 'ls | head', 'yes x | sh')).toEqual(['none', 'allow', 'deny']);
  });

  test("a single slash means the configuration folder in the user's settings", async () => {
    box.write('~/.claude/settings.json', { permissions: { deny: ['Read(/notes/**)'] } });
    expect(await decisions('cat ~/.claude/notes/a', 'cat notes/a')).toEqual(['deny', 'allow']);
  });

  test('their rules stop at a recipe that is committed and unchanged, and hookgate rules do not', async () => {
    const deny = { permissions: { deny: ['Bash(cargo *)'] } };
    box.write('~/.claude/settings.json', deny);
    box.write('Makefile', 'check:\n\tcargo test\nother:\n\tcargo build\n');
    expect(await decisions('make check', 'make other')).toEqual(['none', 'deny']);
    box.write(USER, deny);
    expect(await box.decision('make check')).toBe('deny');
  });
});

describe('a file that is wrong', () => {
  const good = 'permissions:\n  deny:\n    - Bash(mkdir *)\n';

  test.each([
    ['a BOM', `\uFEFF${good}`],
    ['CRLF', good.replaceAll('\n', '\r\n')],
    ['CR alone', `# Mine.\n${good}`.replaceAll('\n', '\r')],
    ['blank sections', `${good}  allow:\nrules:\n`],
    ['JSON with tabs', JSON.stringify({ permissions: { deny: ['Bash(mkdir *)'] } }, undefined, '\t')],
  ])('is not one with %s', async (_, text) => {
    box.write(USER, text);
    expect([await box.decision('mkdir x'), problems()]).toEqual(['deny', []]);
  });

  test.each(['', '\n', '# nothing yet\n', '\uFEFF'])('is not an empty one: %j', async (text) => {
    for (const file of [USER, PROJECT]) box.write(file, text);
    box.write('~/.claude/settings.json', text.replace('#', '//'));
    expect([await box.decision('ls'), problems()]).toEqual(['allow', []]);
  });

  test.each([
    ['mode: enforce\npermisions: {}', /^2: "permisions" is not a key.*Did you mean "permissions"/],
    ['mode: enforce\nrules:\n  push.*: ask\n  git.*:\u00a0ask', /^4: This line has a no-break space/],
    ['mode: observ', /^1: mode must be one of enforce, observe.*Did you mean "observe"/],
    ['rules:\n  git.discard-change: deny', /^2: .*Did you mean "git.discard-changes"/],
    ['rules:\n  git.discard-changes: block', /^2: .*off, log, ask, deny/],
    ['permissions:\n  deny:\n    - Read\n    - bash(ls)', /^4: .*Did you mean "Bash"/],
    ['permissions:\n  deny: Bash(ls)', /^2: permissions.deny must be a list/],
    ['permissions:\n  deny:\n    - { rule: Read, reson: x }', /^3: .*Did you mean "reason"/],
    ['permissions:\n  deny: [Read(/etc/shadow)]', /Read\(\/\/etc\/shadow\)/],
    ['permissions:\n  allow: [Write(src/**)]', /allows nothing/],
    ['hooks:\n  PreTooluse: []', /^2: .*Did you mean "PreToolUse"/],
    ['hooks:\n  Stop:\n    - { agent: x }', /^3: .*one of hook, notify and tell/],
    ['limits:\n  agentDepth: two', /^2: limits.agentDepth must be a/],
    ['notify:\n  channels: [dekstop]', /^2: .*Did you mean "desktop"/],
    ['notify:\n  channels:\n    - { slack: hooks.slack.com }', /^3: .*http or https/],
    ['push:\n  protected: [main, *-stable]', /^2: .*Put it in quotes/],
    ['mode: enforce\nmode: observe', /^2: .*"mode" is there twice/],
    ['password=made-up', /^1: the file must be a mapping. Until/],
  ])('%j is reported with its line and cause', (text, message) => {
    box.write(USER, text);
    expect(problems()).toEqual([expect.stringMatching(message)]);
  });

  test('one odd rule does not discard its neighbours', async () => {
    box.write(USER, 'permissions:\n  deny: [7, "Bash(oops", Bash(mkdir *)]');
    expect(await decisions('mkdir x', 'ls', 'touch x')).toEqual(['deny', 'allow', 'none']);
    expect(problems()).toHaveLength(2);
  });

  test.each([
    [USER, good, 'permissions: ['],
    ['~/.claude/settings.json', '{"permissions":{"deny":["Bash(mkdir *)"]}}', '{"permissions":'],
  ])('leaves the last good version of %s in force, also for a new process', async (file, before, after) => {
    box.write(file, before);
    policy();
    box.write(file, after);
    expect(await decisions('mkdir x', 'ls')).toEqual(['deny', 'allow']);
    const { stdout, stderr } = await box.cli(['check', 'mkdir x']);
    expect(stdout).toMatch(/^deny/);
    expect(stderr).toMatch(/:1: .*last good version/);
  });

  test('with no good version approves nothing, asks before changes, and keeps what denials it can read', async () => {
    box.write(USER, `${good}mode: sometimes`);
    expect(await decisions('ls', 'touch x', 'mkdir x')).toEqual(['none', 'ask', 'deny']);
    expect((await box.judge('touch x')).reason).toContain('policy.yaml:4');
  });
});
