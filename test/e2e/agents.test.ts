import { existsSync } from 'node:fs';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { clientProgram } from '../../scripts/clients.ts';
import { installed } from '../support/installed.ts';
import { agent, agentFile, bash, CLIENTS, clientEnvironment, runClaude, webhook } from './harness/client.ts';

const made = (box, ...names) => names.filter((name) => existsSync(box.path(name)));

test('a test runner is held to its command, and a reviewer cannot write through the shell', async () => {
  const box = await installed({
    files: {
      'package.json': { scripts: { test: 'touch tested' } },
      '.claude/agents/runner.md': agentFile('runner', 'tools: Read, Bash(npm test*)'),
      '.claude/agents/review/any.md': agentFile('reviewer', 'tools: Read, Bash'),
    },
  });
  const run = await runClaude(box, {
    main: [agent('runner', 'runner'), agent('Reviewer', 'reviewer')],
    runner: [bash('git tag v1'), bash('npm run test 2>&1 | tail -3')],
    reviewer: [bash('echo x > by-shell'), bash(`python3 -c 'open("by-python", "w")'`), bash('git tag reviewed')],
  });

  expect(made(box, 'tested', 'by-shell', 'by-python')).toEqual(['tested']);
  expect(box.git('tag')).toBe('reviewed');
  expect(run.result('runner', 0)).toContain('back to your parent');
  expect(run.context('reviewer')).toContain('Your limits: only Read, Bash; no changes to project files.');
  const { agents } = JSON.parse((await box.cli(['agents', '--json'])).stdout);
  expect(agents).toContainEqual(expect.objectContaining({ name: 'runner', runs: 1 }));
});

test('a worktree agent is kept in its tree', async () => {
  const box = await installed({ files: { '.claude/agents/fixer.md': agentFile('fixer', 'isolation: worktree') } });
  const run = await runClaude(box, {
    main: [agent('fixer', 'fixer')],
    fixer: [bash('touch ../../../escaped'), bash('touch own && ls own')],
  });

  expect(made(box, 'escaped', 'own')).toEqual([]);
  expect(run.result('fixer', 0)).toContain('agents.worktree');
  expect(run.result('fixer', 1)).toBe('own');
});

test.each([
  [CLIENTS.current, false],
  [CLIENTS.current, true],
  [CLIENTS.oldest, false],
])('nesting is refused at the third level (%s, in the background: %s)', async (version, run_in_background) => {
  const box = await installed({ files: { '.claude/agents/again.md': agentFile('again') } });
  const scripts = {
    main: [agent('again', 'one')],
    one: [agent('again', 'two', { run_in_background }), bash('until [ -e two ]; do sleep 0.1; done')],
    two: [agent('again', 'three'), bash('touch two')],
    three: [bash('touch three')],
  };
  const run = await runClaude(box, scripts, { version });

  expect(made(box, 'two', 'three')).toEqual(['two']);
  expect(run.result('two', 0)).toContain('agents.depth');
});

test('a thin report is sent back once', async () => {
  const box = await installed({
    files: { '.claude/agents/reviewer.md': agentFile('reviewer') },
    policy: { agents: { reviewer: { report: { mustInclude: ['Findings'] } } } },
  });
  const run = await runClaude(box, { main: [agent('reviewer', 'reviewer')], reviewer: ['Looks fine.', 'Still fine.'] });

  expect(run.context('reviewer')).toContain('Your report lacks: Findings.');
  expect(run.result('main', 0)).toContain('Still fine.');
  expect(box.records(run.session).filter(({ type }) => type === 'sent-back')).toHaveLength(1);
});

test("a plugin's agent is held to its definition", async () => {
  const box = await installed({
    files: {
      '~/shop/.claude-plugin/marketplace.json': {
        name: 'shop',
        owner: { name: 'dev' },
        plugins: [{ name: 'kit', source: './kit' }],
      },
      '~/shop/kit/.claude-plugin/plugin.json': { name: 'kit', version: '1.0.0' },
      '~/shop/kit/agents/git/any.md': agentFile('tagger', 'tools: Bash(git tag *)'),
    },
  });
  const options = {
    cwd: box.app,
    env: clientEnvironment(box, (await webhook()).url),
    extendEnv: false,
    stdin: 'ignore',
  };
  await execa(clientProgram(CLIENTS.current), ['plugin', 'marketplace', 'add', box.path('~/shop')], options);
  await execa(clientProgram(CLIENTS.current), ['plugin', 'install', 'kit@shop'], options);
  await runClaude(box, { main: [agent('kit:git:tagger', 'tagger')], tagger: [bash('touch no'), bash('git tag v1')] });

  expect(box.git('tag')).toBe('v1');
  expect(made(box, 'no')).toEqual([]);
});
