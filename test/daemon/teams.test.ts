import { expect, test } from 'vitest';
import { missingSections } from '../../src/agents/report.ts';
import { parseEvent } from '../../src/claude/payload.ts';
import { watchTeams } from '../../src/daemon/listeners/teams.ts';
import { loadPolicy } from '../../src/policy/load.ts';
import { projectAgents } from '../agents/definition.ts';
import { sandbox } from '../support/sandbox.ts';
import { FAILING, PASSING } from '../support/test-runs.ts';

const box = sandbox({
  dirty: false,
  files: projectAgents({ runner: 'tools: Bash(npm test*)' }),
  policy: {
    agents: { reviewer: { report: { mustInclude: ['Findings', 'Verdict'] } } },
    limits: { repeatedFailures: 3 },
  },
});

/** A fresh listener, as a function from a payload to all that it does. */
function listen() {
  const listener = watchTeams();
  return async (hook_event_name, fields) => {
    const done = [];
    const keep = (part) => done.push(part);
    const event = parseEvent(box.payload(fields, { hook_event_name }));
    const verdict = event.call && (await box.judge(fields));
    await listener({
      event,
      site: box.site,
      policy: loadPolicy(box.site),
      verdict,
      reply: keep,
      record: keep,
      notify: keep,
    });
    return done;
  };
}

const edit = (agent, name = 'src/app.ts') => ({
  agent,
  tool_name: 'Write',
  tool_input: { file_path: box.path(name), content: '' },
});

test('an agent is told its limits as it starts, if it has any', async () => {
  const send = listen();
  expect(await send('SubagentStart', { agent: 'runner' })).toEqual([
    { toAgent: expect.stringContaining('only Bash(npm test*)') },
  ]);
  expect(await send('SubagentStart', { agent: 'free' })).toEqual([]);
});

test('the second agent to edit a file is told of the first, once', async () => {
  const send = listen();
  await send('PreToolUse', edit('one'));
  expect(await send('PreToolUse', edit('two', 'README.md'))).toEqual([]);
  expect(await send('PreToolUse', { agent: 'two', command: 'sed -i s/a/b/ src/app.ts' })).toEqual([
    { type: 'overlap', path: box.path('src/app.ts'), others: ['one'] },
    { toAgent: expect.stringContaining('one is also changing src/app.ts') },
  ]);
  expect(await send('PreToolUse', edit('two'))).toEqual([]);
});

test.each([
  ['SubagentStop', { agent: 'one' }],
  ['PostToolUse', { tool_name: 'Agent', tool_input: {}, tool_response: { status: 'completed', agentId: 'id-one' } }],
  [
    'UserPromptSubmit',
    { prompt: '<task-notification><tool-use-id>t1</tool-use-id><status>killed</status></task-notification>' },
  ],
  ['UserPromptSubmit', { prompt: 'Go on.' }, 'foreground'],
  ['PostToolUseFailure', { tool_name: 'Agent', tool_input: {}, tool_use_id: 't1', is_interrupt: true }, 'foreground'],
  ['Stop', { background_tasks: [] }],
])('an agent that has ended by %s overlaps with nobody', async (name, fields, inForeground) => {
  const send = listen();
  const tool_response = { status: 'async_launched', agentId: 'id-one' };
  const launch = { tool_name: 'Agent', tool_input: { subagent_type: 'one' }, tool_use_id: 't1' };
  await send('PreToolUse', launch);
  await send('SubagentStart', { agent: 'one' });
  if (!inForeground) await send('PostToolUse', { ...launch, tool_response });
  await send('PreToolUse', edit('one'));
  await send(name, fields);
  expect(await send('PreToolUse', edit('two'))).toEqual([]);
});

test('a command that keeps failing with no edit in between is called out', async () => {
  const send = listen();
  const fail = (agent = 'one') => send('PostToolUseFailure', { agent, command: 'npm test', error: 'Exit code 1' });
  await fail();
  await fail();
  await send('PostToolUse', { ...edit('one'), tool_response: {} });
  expect([await fail(), await fail('two'), await fail()].flat()).toEqual([]);
  expect(await fail()).toEqual([
    { type: 'repeated-failure', command: 'npm test', times: 3 },
    { toAgent: expect.stringContaining('change course') },
    { event: 'stuck', message: 'Failed 3 times in a row: npm test' },
  ]);
});

test.each([
  ['npm test > out.log', 'PostToolUse', { command: 'ls' }, true],
  ['python3 /tmp/try.py', 'PostToolUse', edit('one', '/tmp/try.py'), false],
  ['npm test', 'PostToolUseFailure', { command: 'sed -i s/1/2/ src/app.ts && npm test' }, false],
  ['npm test', 'PostToolUseFailure', edit('one'), true],
])('%s fails around %s of %j, and is called out: %s', async (command, name, between, expected) => {
  const send = listen();
  const fail = () => send('PostToolUseFailure', { command, error: 'Exit code 1' });
  await fail();
  await fail();
  await send(name, between);
  expect((await fail()).length > 0).toBe(expected);
});

test.each([
  [FAILING, true],
  [PASSING, false],
])('tests that print %j behind a pipe are called out: %s', async (stdout, expected) => {
  const send = listen();
  const run = () => send('PostToolUse', { command: 'npm test 2>&1 | tail', tool_response: { stdout } });
  expect([await run(), await run()].flat()).toEqual([]);
  expect((await run()).some(({ event }) => event === 'stuck')).toBe(expected);
});

test('a thin report goes back once', async () => {
  const send = listen();
  const thin = { agent: 'reviewer', last_assistant_message: '## Findings\nNone.' };
  expect(await send('SubagentStop', thin)).toContainEqual({ block: expect.stringContaining('lacks: Verdict.') });
  expect(await send('SubagentStop', { ...thin, stop_hook_active: true })).toEqual([]);
});

test.each([
  ['## Findings', true],
  ['1. **findings**\n- a', true],
  ['### 🔍 Key findings', true],
  ['Done. Findings: none.', true],
  ['I have no findings to speak of.', false],
  ['', false],
])('%j has the section: %s', (report, has) => {
  expect(missingSections(report, ['Findings'])).toEqual(has ? [] : ['Findings']);
});
