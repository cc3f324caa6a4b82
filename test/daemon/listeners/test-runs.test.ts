import { readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { watchTestRuns } from '../../../src/daemon/listeners/test-runs.ts';
import { listening } from '../../support/listening.ts';
import { FAILING, PASSING, withTestRuns } from '../../support/test-runs.ts';

const ONE = 'npm test -- cart';
const SECRET = `ghp_${'q7Zk2LmV9xTb'.repeat(3)}`;
const filesIn = (folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name));

test('a run is announced with its agent, counts, duration and first failures, and recorded', async () => {
  const { run, notices } = withTestRuns();
  const output = ` FAIL  cart.test.ts > cart > totals\n${FAILING}`;
  const record = await run('npm test 2>&1 | tail', { output, agent: 'test-runner' });
  const tests = { status: 'failed', passed: 41, failed: 2 };
  const message = '2 failed, 41 passed (12 s) — cart > totals';
  expect(notices).toMatchObject([{ event: 'tests', agent: { type: 'test-runner' }, message, tests }]);
  expect(record).toMatchObject({ type: 'tests', ...tests, failing: ['cart > totals'], full: true, receipt: false });
});

test('by default only full runs, long runs and changes of result are announced', async () => {
  const { run, notices, records } = withTestRuns();
  const steps = [
    [ONE, {}, 0],
    [ONE, { output: FAILING }, 1],
    [ONE, { output: FAILING }, 0],
    [`${ONE} | tail`, { output: '' }, 0],
    [ONE, {}, 1],
    [ONE, { output: FAILING }, 1],
    ['npm test -- tax', {}, 1],
    ['npm test -- tax', {}, 0],
    [ONE, {}, 1],
    [ONE, { duration_ms: 31_000 }, 1],
    ['npm test', {}, 1],
    ['npm test && pytest', {}, 1],
  ];
  for (const [command, how, announced] of steps) {
    await run(command, how);
    expect([command, how, notices.splice(0).length]).toEqual([command, how, announced]);
  }
  expect(records).toHaveLength(steps.length);
});

test('`announce: all` announces every run, and an end that is reported twice once', async () => {
  const { run, send, notices } = withTestRuns({ policy: { tests: { announce: 'all' } } });
  await run(ONE, { tool_use_id: 'same' });
  await send(ONE, { hook_event_name: 'PostToolUse', tool_use_id: 'same', tool_response: { stdout: PASSING } });
  expect(notices).toHaveLength(1);
});

test.each([
  ['completed', 0, PASSING, { status: 'passed', passed: 43, receipt: true }],
  ['failed', 1, `${'noise\n'.repeat(300_000)}${FAILING}`, { status: 'failed', failed: 2, receipt: false }],
  ['killed', 143, '', { status: 'unknown', receipt: false }],
])(
  'a background run that ends as %s is announced then, once, by another process',
  async (status, code, output, expected) => {
    const box = withTestRuns();
    const call = { command: 'npm test', tool_use_id: 'bg', agent: 'test-runner' };
    await box.send(call);
    await box.send(call, { hook_event_name: 'PostToolUse', tool_response: { stdout: '', backgroundTaskId: 'b1' } });
    expect([box.notices, box.records]).toEqual([[], []]);

    box.write('~/b1.output', output);
    const prompt = `<task-notification><tool-use-id>bg</tool-use-id><output-file>${box.path('~/b1.output')}</output-file>
    <status>${status}</status><summary>Background command "npm test" ended with exit code ${code}</summary>`;
    const restarted = listening(box, watchTestRuns());
    for (const _ of [1, 2]) await restarted.send({ hook_event_name: 'UserPromptSubmit', prompt });
    expect(restarted.records).toMatchObject([expected]);
    expect(restarted.notices).toMatchObject([{ agent: { type: 'test-runner' } }]);
  },
);

test('a run whose start was not seen is announced, and leaves no receipt', async () => {
  const { send, records, notices } = withTestRuns();
  await send('npm test', { hook_event_name: 'PostToolUse', tool_response: { stdout: PASSING } });
  expect([records, notices.length]).toMatchObject([[{ status: 'passed', receipt: false }], 1]);
});

test('a failure that is on record without its tests stands until any run passes', async () => {
  const { run, site, decision } = withTestRuns();
  await run('npm test', { output: FAILING });
  const file = filesIn(site.locations.state).find((name) => name.endsWith('runs.json'));
  const { version, runs } = JSON.parse(readFileSync(file, 'utf8'));
  writeFileSync(file, JSON.stringify({ version, runs: runs.map(({ failures: _, ...rest }) => rest) }));
  expect(await decision('git push')).toBe('ask');
  await run(ONE);
  expect(await decision('git push')).toBe('none');
});

test('a secret in the name of a failing test is not kept', async () => {
  const { run, site } = withTestRuns();
  await run(`npm test -- -t ${SECRET}`, { output: ` FAIL  a.test.ts > takes ${SECRET}\n${FAILING}`, fails: true });
  const file = filesIn(site.locations.state).find((name) => name.endsWith('runs.json'));
  expect(readFileSync(file, 'utf8')).not.toContain(SECRET);
});

test('a receipt is private, and taking it writes nothing in the repository', async () => {
  const { run, app, site } = withTestRuns();
  const state = () => filesIn(app).map((file) => [file, statSync(file).mtimeMs]);
  const before = state();
  const stored = () => filesIn(site.locations.state).filter((file) => statSync(file).isFile());
  const during = () => expect(stored().map((file) => readFileSync(file, 'utf8').includes(SECRET))).toEqual([false]);
  expect(await run(`TOKEN=${SECRET} npm test`, { during })).toMatchObject({ receipt: true });
  expect(state()).toEqual(before);
  expect(filesIn(site.locations.state).filter((file) => statSync(file).mode & 0o077)).toEqual([]);
});

test('a run that never ended is forgotten at the start of a session a day later', async () => {
  const { send, site } = withTestRuns();
  const waiting = () => filesIn(join(site.locations.state, 'tests/running'));
  await send({ command: ONE, tool_use_id: 'refused' });
  const [old] = waiting();
  utimesSync(old, 1, 1);
  await send({ command: ONE, tool_use_id: 'running' });
  await send({ hook_event_name: 'SessionStart' });
  expect(waiting()).toHaveLength(1);
  expect(waiting()).not.toContain(old);
});
