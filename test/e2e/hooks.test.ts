import { randomUUID } from 'node:crypto';
import { cpSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { eventually, installed, withEntries } from '../support/installed.ts';
import { REPOSITORY, sandbox } from '../support/sandbox.ts';
import { bash, CLIENTS, runClaude } from './harness/client.ts';

const DENY_TAGS = { permissions: { deny: ['Bash(git tag *)'] } };
const logging = (name) => `import sys\nopen("${name}.log", "a").write(" ".join(sys.argv[1:]) + "|")\n`;

describe.each(Object.values(CLIENTS))('Claude Code %s', (version) => {
  test('takes the settings that `install --migrate` leaves of a file that it rejects', async () => {
    const box = withEntries(
      sandbox({
        files: {
          'package.json': { scripts: { test: 'echo fine' } },
          '~/scripts/guard.py': `${logging('guard')}sys.exit(2)\n`,
          '~/scripts/notify.py': logging('notify'),
          '~/scripts/log_session.py': logging('session'),
        },
        settings: {
          hooks: {
            PreToolUse: [{ matcher: 'Bash(git push*)', hook: 'python3 ~/scripts/guard.py git push' }],
            PostToolUse: [{ matcher: 'Bash(npm test*)', hook: 'python3 ~/scripts/notify.py 测试完成' }],
            Stop: [{ hook: 'python3 ~/scripts/log_session.py' }],
          },
        },
      }),
    );
    expect((await box.cli(['install', '--migrate'])).exitCode).toBe(0);
    const before = box.git('ls-remote', 'origin');
    await runClaude(box, [bash('sh -c "git -C . push"'), bash('npm test')], { version });

    expect(box.git('ls-remote', 'origin')).toBe(before);
    expect(['guard', 'notify', 'session'].map((name) => box.read(`${name}.log`))).toEqual([
      'git push|',
      '测试完成|',
      '|',
    ]);
  });

  test('is blocked, and shown the way out, when hookgate has been deleted', async () => {
    const box = sandbox();
    const copy = join(box.root, 'hookgate');
    for (const name of ['dist', 'package.json']) cpSync(join(REPOSITORY, name), join(copy, name), { recursive: true });
    await execa(process.execPath, [join(copy, 'dist/hookgate.js'), 'install'], { env: box.env, extendEnv: false });
    rmSync(copy, { recursive: true });
    const run = await runClaude(box, [bash('touch marker')], { version });

    expect(existsSync(box.path('marker'))).toBe(false);
    expect(run.result('main', 0)).toContain('so this call is blocked: reinstall it');
  });
});

test('an approval spares the prompt, and no opinion leaves it', async () => {
  const box = await installed({ policy: { permissions: { allow: ['Bash(git tag *)'] } } });
  const run = await runClaude(box, [bash('git tag v1'), bash('git branch other')], { mode: 'default' });

  expect(box.git('tag')).toBe('v1');
  expect(run.prompts.map(({ input }) => input.command)).toEqual(['git branch other']);
});

test("a skill's shell command and a Monitor are judged as shell", async () => {
  const skill = (command) => `---\ndescription: Tags.\nallowed-tools: Bash\n---\nResult: !\`${command}\`\n`;
  const box = await installed({
    policy: DENY_TAGS,
    files: {
      '.claude/skills/tag/SKILL.md': skill('git tag from-skill'),
      '.claude/skills/mark/SKILL.md': skill('touch control'),
    },
  });
  const run = await runClaude(box, [
    { tool: 'Skill', input: { skill: 'tag' } },
    { tool: 'Skill', input: { skill: 'mark' } },
    { tool: 'Monitor', input: { command: 'git tag from-monitor', description: 'Tags', timeout_ms: 5000 } },
  ]);

  expect(box.git('tag')).toBe('');
  expect(existsSync(box.path('control'))).toBe(true);
  expect(run.result('main', 2)).toContain('hookgate');
});

test("the user's hooks change a call, add context, follow a background command and send a stop back", async () => {
  const rewritten = JSON.stringify({ hookSpecificOutput: { updatedInput: { command: 'touch second' } } });
  const box = await installed({
    policy: {
      hooks: {
        SessionStart: [{ hook: 'echo The build is on fire.' }],
        PreToolUse: [{ matcher: 'Bash(touch first)', hook: `echo '${rewritten}'` }],
        PostToolUse: [{ matcher: 'Bash(sleep *)', hook: 'cp slept seen' }],
        Stop: [{ hook: '[ -e stopped ] || { touch stopped; echo Write the changelog. >&2; exit 2; }' }],
      },
    },
  });
  const steps = [bash('touch first'), bash('sleep 5; touch slept', { run_in_background: true })];
  const run = await runClaude(box, steps, { turns: 2 });

  expect(['first', 'second', 'seen'].filter((name) => existsSync(box.path(name)))).toEqual(['second', 'seen']);
  expect(run.context()).toContain('The build is on fire.');
  expect(run.context()).toContain('Write the changelog.');
});

test('disableAllHooks written during a session does not switch the guard off', async () => {
  const policy = { permissions: { ...DENY_TAGS.permissions, ask: ['Bash(date)'] } };
  const box = await installed({ policy, files: { '.claude/settings.local.json': {} } });
  const session = randomUUID();
  // The change is made while a prompt holds the session still.
  const approve = () => {
    box.write('.claude/settings.local.json', { disableAllHooks: true });
    return eventually(() => box.records(session).some(({ message }) => message?.includes('disableAllHooks')));
  };
  const steps = [bash('date'), bash('sleep 1'), bash('git tag v1'), bash('touch control')];
  await runClaude(box, steps, { approve, args: ['--session-id', session] });

  expect(box.git('tag')).toBe('');
  expect(existsSync(box.path('control'))).toBe(true);
});
