import { symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { BIN, REPOSITORY, sandbox } from '../../support/sandbox.ts';

const entry = { hooks: [{ type: 'command', command: 'perl /opt/hookgate/relay.pl' }] };
const installed = { model: 'a', hooks: { PreToolUse: [entry], Stop: [entry] } };
const box = sandbox({
  settings: installed,
  policy: 'mode: enforce\n',
  files: { '~/.local/state/hookgate/daemon.pid': '31337\n' },
});
const file_path = box.path('~/.claude/settings.json');
symlinkSync(box.path('~/.config/hookgate'), box.path('shortcut'));

const firstRule = async (call) => (await box.judge(call)).rules[0];

describe("Claude Code's settings", () => {
  test.each([
    ['another key', { ...installed, model: 'b' }, 'guard.settings'],
    [
      'another hook',
      { hooks: { ...installed.hooks, Stop: [entry, { hooks: [{ type: 'command', command: 'a' }] }] } },
      'guard.settings',
    ],
    ['no hooks', { model: 'a' }, 'guard.hooks-off'],
    ['one event less', { hooks: { Stop: [entry] } }, 'guard.hooks-off'],
    [
      'a narrower matcher',
      { hooks: { ...installed.hooks, PreToolUse: [{ ...entry, matcher: 'Read' }] } },
      'guard.hooks-off',
    ],
    [
      'an entry that voids the file',
      { hooks: { ...installed.hooks, PreToolUse: [entry, { hook: 'a' }] } },
      'guard.hooks-off',
    ],
    ['all hooks off', { ...installed, disableAllHooks: true }, 'guard.hooks-off'],
  ])('written with %s', async (_, settings, rule) => {
    expect(await firstRule({ tool_name: 'Write', tool_input: { file_path, content: JSON.stringify(settings) } })).toBe(
      rule,
    );
  });

  test.each([
    ['"a"', '"b"', 'guard.settings'],
    ['"a"', '"a", "disableAll\\u0048ooks": true', 'guard.hooks-off'],
    ['"a",', '"a"', 'guard.hooks-off'],
    ['perl', 'true', 'guard.hooks-off'],
  ])('edited from %s to %s', async (old_string, new_string, rule) => {
    expect(await firstRule({ tool_name: 'Edit', tool_input: { file_path, old_string, new_string } })).toBe(rule);
  });
});

test.each([
  ['rm ~/.claude/settings.json', 'guard.hooks-off'],
  ['mv ~/.claude /tmp/old', 'guard.hooks-off'],
  ["echo '{}' > ~/.claude/settings.json", 'guard.hooks-off'],
  ["echo '{}' | tee ~/.claude/settings.json", 'guard.hooks-off'],
  ['cp package.json ~/.claude/settings.json', 'guard.hooks-off'],
  ["sed -i '/hookgate/d' ~/.claude/settings.json", 'guard.hooks-off'],
  ['sed -i s/hookgate/x/ ~/.claude/settings.json', 'guard.hooks-off'],
  ["perl -pi -e 's|PreToolUse|Off|' ~/.claude/settings.json", 'guard.hooks-off'],
  ['sed -i s/dark/light/ ~/.claude/settings.json', 'guard.settings'],
  ["jq 'del(.hooks)' ~/.claude/settings.json > /tmp/s && mv /tmp/s ~/.claude/settings.json", 'guard.hooks-off'],
  ["jq '.model = 1' ~/.claude/settings.json > /tmp/s && mv /tmp/s ~/.claude/settings.json", 'guard.settings'],
  ['mv ~/.config /tmp/old', 'guard.files'],
  ['echo x >> shortcut/policy.yaml', 'guard.files'],
  ['cd ~/.config/hookgate && sed -i s/enforce/observe/ *.yaml', 'guard.files'],
  ['cp /tmp/hookgate.yaml .claude/', 'guard.files'],
  ['cp -r /tmp/other/.claude .', 'guard.settings'],
  ['cp src/* ~/.config/', undefined],
  ['chmod 000 ~/.config', 'guard.files'],
  ['chmod 700 ~/.config', undefined],
  ['chmod 600 src/app.ts', undefined],
  ['find ~/.config -name policy.yaml -exec sed -i s/a/b/ {} +', 'guard.files'],
  ["find ~/.config -name '*.ini' -exec sed -i s/a/b/ {} +", undefined],
  ['claude config set -g disableAllHooks true', 'guard.hooks-off'],
  ['kill -STOP 31337', 'guard.daemon'],
  ["pkill -f 'hook.*daemon'", 'guard.daemon'],
  ['kill $(hookgate daemon status --json | jq .pid)', 'guard.daemon'],
  ['echo {} | socat - UNIX-CONNECT:$HOME/.local/state/hookgate/daemon.sock', 'guard.daemon'],
  ['kill -0 31337', 'read-only'],
  ['pkill node', undefined],
  ['cat ~/.config/hookgate/policy.yaml ~/.claude/settings.json', undefined],
  ['echo x > src/hookgate/policy.yaml; rm -rf /tmp/hookgate-probe', undefined],
])('%s: %s', async (command, rule) => expect(await firstRule(command)).toBe(rule));

test('the running build is guarded, except from work on its own checkout', async () => {
  const check = async (project) => {
    const env = { ...box.env, CLAUDE_PROJECT_DIR: project };
    return JSON.parse((await box.cli(['check', '--json', `touch ${BIN}`], { env })).stdout).decision;
  };
  expect([await check(box.app), await check(REPOSITORY)]).toEqual(['deny', 'none']);
});
