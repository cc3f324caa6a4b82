import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { installed } from '../support/installed.ts';
import { projectAgents } from './definition.ts';

const box = await installed({
  dirty: false,
  policy: { agents: { careful: { deny: ['Bash(git tag*)'] } }, limits: { repeatedFailures: 2 } },
  files: projectAgents({
    auditor: 'disallowedTools: Edit, Write',
    runner: 'tools: Agent, Bash(npm test*)',
    coordinator: 'tools: Read, Agent',
    lead: 'permissionMode: plan\ntools: Read, Agent(fixer)',
    fixer: 'tools: Read, Edit, Bash',
  }),
});

const spawn = (subagent_type) => ({ tool_name: 'Agent', tool_input: { subagent_type } });
const EDIT = 'echo 1 > src/app.ts';

test.each([
  ['auditor', 'general-purpose', EDIT, true],
  ['auditor', 'fixer', EDIT, true],
  ['auditor', 'fixer', 'npm test', false],
  ['careful', 'general-purpose', 'git -C . tag v1', true],
  ['runner', 'general-purpose', 'npm install', true],
  ['runner', 'fixer', EDIT, false],
  ['coordinator', 'general-purpose', EDIT, false],
  ['lead', 'fixer', EDIT, false],
])('%s starts %s, which runs %s and is refused: %s', async (agentType, agent, command, refused) => {
  const folder = `~/.claude/projects/app/${box.session}/subagents`;
  box.write(`${folder}/agent-above.meta.json`, { agentType, spawnDepth: 1 });
  box.write(`${folder}/agent-below.meta.json`, { agentType: agent, parentAgentId: 'above', spawnDepth: 2 });
  expect((await box.decision(command, { agent, agent_id: 'below' })) === 'deny').toBe(refused);
});

test('the events tell who started whom, also after a restart', async () => {
  await box.cli(['daemon', 'start']);
  await box.send(spawn('helper'), { agent: 'auditor' });
  const { toAgent } = await box.send({ hook_event_name: 'SubagentStart', agent: 'helper' });
  expect(toAgent).toContain('no changes to project files');
  await box.stop();
  expect((await box.send(spawn('helper'), { agent: 'helper' })).reason).toContain('agents.depth');
  expect((await box.send(EDIT, { agent: 'helper' })).reason).toContain('agents.edit');

  await box.cli(['daemon', 'start']);
  await box.send(spawn('helper'));
  await box.send({ hook_event_name: 'SubagentStart', agent: 'helper', agent_id: 'second' });
  expect((await box.send(spawn('helper'), { agent: 'helper', agent_id: 'second' })).decision).toBe('none');
});

test("a call's result tells it too, until the session ends", async () => {
  const tool_response = { status: 'async_launched', agentId: 'late' };
  await box.send(spawn('helper'), { hook_event_name: 'PostToolUse', agent: 'fixer', tool_response });
  expect((await box.send(spawn('helper'), { agent: 'helper', agent_id: 'late' })).decision).toBe('deny');
  await box.send({ hook_event_name: 'SessionEnd' });
  expect(readdirSync(`${box.state}/parents`)).toEqual([]);
});

test('overlaps and repeated failures reach the agent and the summary', async () => {
  const session_id = 'team';
  await box.cli(['daemon', 'start']);
  await box.send(EDIT, { session_id, agent: 'one' });
  expect((await box.send(EDIT, { session_id, agent: 'two' })).toAgent).toContain('one is also changing src/app.ts');

  const fail = () => box.send('make', { session_id, hook_event_name: 'PostToolUseFailure', error: 'Exit code 2' });
  expect((await fail()).toAgent).toBeUndefined();
  expect((await fail()).toAgent).toContain('change course');

  const { overlaps } = JSON.parse((await box.cli(['show', session_id, '--json'])).stdout);
  expect(overlaps).toMatchObject([{ path: expect.stringContaining('src/app.ts') }]);
});
