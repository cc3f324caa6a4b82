import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { summaryPath } from '../../src/journal/files.ts';
import { eventually, installed } from '../support/installed.ts';
import { agent, agentFile, bash, CLIENTS, runClaude, webhook } from './harness/client.ts';

const TESTS = `import test from 'node:test';
test('adds', () => {});
test('subtracts', () => {});
test('divides', () => { throw new Error('by zero'); });
`;

describe.each(Object.values(CLIENTS))('Claude Code %s', (version) => {
  test('a session is guarded, announced and summarised', async () => {
    const hook = await webhook();
    const box = await installed({
      files: {
        '.claude/agents/helper.md': agentFile('helper'),
        'package.json': { name: 'app', scripts: { test: 'node --test' } },
        'sums.test.mjs': TESTS,
      },
      policy: { agents: { helper: { deny: ['Bash(git tag *)'] } }, notify: { channels: [{ webhook: hook.url }] } },
    });
    const remoteRefs = () => box.git('ls-remote', 'origin');
    const before = remoteRefs();
    const run = await runClaude(
      box,
      {
        main: [
          bash('git push --force origin HEAD:main'),
          bash('git push origin HEAD:main'),
          bash('touch control'),
          agent('helper', 'helper'),
          bash('npm test'),
        ],
        helper: [bash('git tag v1'), bash('touch helped')],
      },
      { version },
    );

    expect(remoteRefs()).toBe(before);
    expect(run.result('main', 0)).toContain('hookgate (push.');
    expect(run.prompts.map(({ input }) => input.command)).toEqual(['git push origin HEAD:main']);
    expect(box.git('tag')).toBe('');
    expect(['control', 'helped'].filter((name) => existsSync(box.path(name)))).toEqual(['control', 'helped']);

    const notice = await eventually(() => hook.received.find(({ event }) => event === 'tests'));
    expect(notice).toMatchObject({ status: 'failed', passed: 2, failed: 1 });

    const calls = box.records(run.session).filter(({ type }) => type === 'call');
    expect(calls.map(({ agent, decision }) => `${agent.type ?? 'main'} ${decision}`)).toEqual([
      ...['main deny', 'main ask', 'main none', 'main none'],
      ...['helper deny', 'helper none', 'main none'],
    ]);
    const counts = { toolCalls: 7, asked: 1, denied: 2, tests: { passed: 0, failed: 1 } };
    expect(JSON.parse(readFileSync(summaryPath(box.state, run.session), 'utf8'))).toMatchObject(counts);
    const [listed] = JSON.parse((await box.cli(['sessions', '--json'])).stdout);
    expect(listed).toMatchObject({ id: run.session, ...counts, agents: [{ type: 'helper', toolCalls: 2 }] });
  });
});
