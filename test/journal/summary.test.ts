import { appendFileSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { itemsIn } from '../../src/journal/search.ts';
import { agentUse } from '../../src/journal/sessions.ts';
import { summarise } from '../../src/journal/summary.ts';
import { call, ended, recorded, scratchFolder, stoppedBy } from '../support/journal.ts';

const summaryOf = ({ state, name }) => summarise(state, name);
const asks = stoppedBy('push.protected', 'ask');
const prompt = { type: 'permission-request', tool: 'Bash', subject: 'ls' };
const stop = { type: 'stop' };
const [fixer, runner] = [
  { id: 'a1', type: 'fixer' },
  { id: 'a2', type: 'runner', parent: 'a1' },
];

test.each([
  ['ran', false, [call('a'), ended('a')]],
  ['failed', false, [call('a'), ended('a', 'failed')]],
  ['refused', false, [call('a', 'ls', stoppedBy('x.y', 'deny'))]],
  ['ran', true, [call('a', 'ls', asks), ended('a')]],
  ['ran', true, [call('a'), prompt, ended('a')]],
  ['ran', false, [call('a'), { ...prompt, agent: fixer }, ended('a')]],
  ['refused', false, [call('a', 'ls', asks), stop]],
  ['refused', false, [call('a'), prompt, { type: 'session-end' }]],
  ['pending', false, [{ ...call('a', 'ls', asks), agent: fixer }, stop]],
  ['unknown', false, [call('a'), stop]],
  ['background', false, [call('a'), ended('a', 'background'), stop]],
  ['failed', false, [call('a'), ended('a', 'background'), stop, { type: 'task-ended', callId: 'a', status: 'failed' }]],
])('a call ends as %s, approved %s (%#)', (outcome, approved, entries) => {
  const { files } = recorded().add(...entries);
  expect(itemsIn(files.journal, { type: 'call' })).toMatchObject([{ outcome, approved }]);
});

const STORY = [
  { type: 'session-start' },
  call('1', 'git push', { ...asks, pushes: ['2 commits → origin/main'] }),
  { type: 'agent-start', agent: fixer },
  { ...call('2', '/app/a.ts', { tool: 'Edit', changes: ['/app/a.ts'] }), agent: fixer },
  { ...ended('2'), agent: fixer },
  ended('1', 'succeeded', { ms: 900 }),
  ...['3', '4']
    .flatMap((id) => [call(id, 'npm test'), ended(id, 'failed', { ms: 50 })])
    .map((entry) => ({ ...entry, agent: runner })),
  { type: 'tests', command: 'npm test', status: 'failed', failed: 1, full: true, receipt: false, agent: runner },
  call('5', 'rm -rf ~', { ...stoppedBy('files.wipe', 'deny'), changes: ['/home/dev'] }),
  { type: 'hook', event: 'Stop', command: 'log.py', exitCode: 1, ms: 3 },
  call('6', 'sleep 9'),
];

test('a session that never stopped is summarised', async () => {
  const session = recorded().add(...STORY);
  expect(await summaryOf(session)).toMatchObject({
    ...{ toolCalls: 6, asked: 1, denied: 1, approved: 1, failed: 2, tests: { passed: 0, failed: 1 } },
    main: { toolCalls: 3 },
    agents: [
      { ...fixer, toolCalls: 1 },
      { ...runner, toolCalls: 2, toolMs: 100 },
    ],
    filesChanged: ['/app/a.ts'],
    pushes: [{ detail: '2 commits → origin/main', approved: true }],
    stops: [{ rules: ['push.protected'] }, { rules: ['files.wipe'], outcome: 'refused' }],
    slowest: [{ subject: 'git push' }, { ms: 50 }, { ms: 50 }, { ms: 10 }],
    repeatedFailures: [{ subject: 'npm test', times: 2 }],
    problems: [{ message: 'hook log.py: exit code 1' }],
  });
  expect((await agentUse(session.state)).get('runner')).toMatchObject({ runs: 1 });
});

test('a summary kept up record by record equals one derived at once', async () => {
  const session = recorded();
  for (const entry of STORY) await summaryOf(session.add(entry));
  const kept = readFileSync(session.files.summary, 'utf8');
  writeFileSync(session.files.tally, 'damaged');
  rmSync(session.files.summary);
  expect(await summaryOf(session)).toEqual(JSON.parse(kept));
});

test('what is stored does not grow with the session', async () => {
  const session = recorded();
  const sizeAfter = async (from) => {
    const ids = Array.from({ length: 1000 }, (_, at) => String(from + at));
    session.add(...ids.flatMap((id) => [call(id, `run ${id}`, asks), ended(id, 'failed'), call(`open${id}`)]));
    await summaryOf(session);
    return statSync(session.files.tally).size;
  };
  const first = await sizeAfter(1000);
  expect(await sizeAfter(2000)).toBeLessThan(first * 1.05);
});

test("tokens by agent add up to Claude Code's own count", async () => {
  const transcript = join(import.meta.dirname, '../fixtures/transcript/32e28739-1ead-48f6-8d10-f746c347af80.jsonl');
  const summary = await summaryOf(recorded({ transcript }).add(stop));
  expect(summary.tokens).toEqual([
    { model: 'claude-opus-5-6', input: 800, output: 400, cacheRead: 2400, cacheWrite: 160 },
  ]);
  expect(summary.agents).toMatchObject([{ type: 'reviewer', tokens: [{ input: 200 }] }]);
  expect(summary.costUsd).toBeCloseTo(0.01248);
});

test('a message counts once, at its last figure, and a transcript is read only once', async () => {
  const transcript = join(scratchFolder(), 's.jsonl');
  const line = (id, output_tokens) =>
    `${JSON.stringify({ type: 'assistant', message: { id, model: 'm', usage: { output_tokens } } })}\n`;
  const session = recorded({ transcript }).add(stop);
  const output = async () => (await summaryOf(session)).tokens[0].output;
  writeFileSync(transcript, line('a', 1) + line('b', 10) + line('a', 5).slice(0, 20));
  expect(await output()).toBe(11);
  appendFileSync(transcript, line('a', 5).slice(20) + line('b', 10));
  expect(await output()).toBe(15);
  writeFileSync(transcript, readFileSync(transcript, 'utf8').replaceAll(':10}', ':99}'));
  expect(await output()).toBe(15);
  rmSync(transcript);
  expect(await output()).toBe(15);
});

test('a summary that cannot be stored is still read, and is an error where a hook waits for the file', async () => {
  const { state, name } = recorded().add(call('a'));
  writeFileSync(join(state, 'summaries'), '');
  expect(await summarise(state, name)).toMatchObject({ toolCalls: 1 });
  await expect(summarise(state, name, { mustStore: true })).rejects.toThrow('summaries');
});
