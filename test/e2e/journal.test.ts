import { expect, test } from 'vitest';
import { installed } from '../support/installed.ts';
import { agent, agentFile, bash, runClaude } from './harness/client.ts';

test('the summary has the tree of agents, what the user approved, and the tokens that the client counted', async () => {
  const box = await installed({
    files: { '.claude/agents/outer.md': agentFile('outer'), '.claude/agents/inner.md': agentFile('inner') },
    policy: {
      permissions: { ask: ['Bash(touch asked*)'], deny: ['Bash(touch denied)'] },
      hooks: { Stop: [{ hook: 'cp "$HOOKGATE_SUMMARY" at-stop.json' }] },
    },
  });
  const write = { tool: 'Write', input: { file_path: box.path('new.txt'), content: 'private words' } };
  const run = await runClaude(
    box,
    {
      main: [
        bash('touch asked-yes'),
        bash('touch asked-no'),
        write,
        bash('cat new.txt; false'),
        agent('outer', 'outer'),
      ],
      outer: [agent('inner', 'inner')],
      inner: [bash('touch denied'), bash('ls')],
    },
    { approve: ({ input }) => input.command === 'touch asked-yes' },
  );
  const json = async (...args) => JSON.parse((await box.cli([...args, '--json'])).stdout);

  const counts = { toolCalls: 8, asked: 2, denied: 1, approved: 1, failed: 1 };
  expect(JSON.parse(box.read('at-stop.json'))).toMatchObject(counts);
  const summary = await json('show', 'last');
  const [outer] = summary.agents;
  expect(summary).toMatchObject({
    ...counts,
    agents: [
      { type: 'outer', toolCalls: 1 },
      { type: 'inner', toolCalls: 2, parent: outer.id },
    ],
    stops: [{ outcome: 'ran', approved: true }, { outcome: 'refused', approved: false }, { agent: 'inner' }],
    filesChanged: [box.path('asked-yes'), box.path('new.txt')],
  });

  const { modelUsage, total_cost_usd } = run.messages.findLast(({ type }) => type === 'result');
  const counted = Object.entries(modelUsage).map(([model, use]) => ({
    model,
    input: use.inputTokens,
    output: use.outputTokens,
  }));
  expect(counted[0].output).toBeGreaterThan(0);
  expect(summary.tokens).toMatchObject(counted);
  expect(summary.agents.map(({ tokens }) => tokens.length)).toEqual([1, 1]);
  expect(summary.costUsd).toBeCloseTo(total_cost_usd, 8);

  expect(JSON.stringify(box.records(run.session))).not.toContain('private words');
  expect(await json('verify')).toMatchObject({ ok: true });
  expect(await json('audit')).toMatchObject({ sessions: 1, toolCalls: 8, asked: 2, denied: 1, brokenLines: 0 });
});

test('tokens are counted once when the transcript moves with the session into a worktree', async () => {
  const box = await installed();
  const run = await runClaude(box, [bash('ls'), { tool: 'EnterWorktree', input: { name: 'side' } }, bash('ls')]);
  const { modelUsage } = run.messages.findLast(({ type }) => type === 'result');
  const { tokens } = JSON.parse((await box.cli(['show', run.session, '--json'])).stdout);
  expect(new Set(box.records(run.session).flatMap(({ transcript }) => transcript ?? [])).size).toBe(2);
  expect(tokens).toMatchObject(Object.values(modelUsage).map(({ outputTokens }) => ({ output: outputTokens })));
});
