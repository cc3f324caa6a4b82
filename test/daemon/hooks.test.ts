import { existsSync, rmSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { signal } from '../../src/daemon/claim.ts';
import { eventually, installed } from '../support/installed.ts';

let box: Awaited<ReturnType<typeof installed>>;
beforeAll(async () => {
  box = await installed();
  // Until it is up, calls are decided in processes of their own, which keep no state and spool their records.
  await box.cli(['daemon', 'start']);
});

const setHooks = (hooks, more = {}) =>
  box.write('~/.config/hookgate/policy.yaml', {
    permissions: { deny: ['Bash(git tag *)'], ask: ['Bash(git branch *)'] },
    notify: { channels: [] },
    hooks,
    ...more,
  });
const prints = (value) => `echo '${JSON.stringify(value)}'`;
const answers = (fields) => prints({ hookSpecificOutput: { hookEventName: 'PreToolUse', ...fields } });
const ended = (command, more = {}) => ({ hook_event_name: 'PostToolUse', command, tool_response: {}, ...more });
const containing = (text) => expect.stringContaining(text);

describe('a PreToolUse hook', () => {
  test.each([
    ['true', 'touch x', { stdout: '' }],
    ['echo chatter', 'touch x', { stdout: '' }],
    ['echo Not today. >&2; exit 2', 'touch x', { decision: 'deny', reason: containing('Not today.') }],
    [answers({ permissionDecision: 'ask', permissionDecisionReason: 'Sure?' }), 'ls', { decision: 'ask' }],
    [prints({ decision: 'block', reason: 'Old style.' }), 'ls', { decision: 'deny', reason: containing('Old style.') }],
    [answers({ permissionDecision: 'allow' }), 'touch x', { decision: 'allow' }],
    [answers({ permissionDecision: 'allow' }), 'git tag v1', { decision: 'deny' }],
    [answers({ permissionDecision: 'allow' }), 'git branch b', { decision: 'ask' }],
    [answers({ additionalContext: 'Mind the gap.' }), 'touch x', { decision: 'none', toAgent: 'Mind the gap.' }],
    [answers({ updatedInput: { command: 'git tag v1' } }), 'ls', { decision: 'deny' }],
    [answers({ updatedInput: { command: 'touch y' } }), 'ls', { decision: 'none', stdout: containing('touch y') }],
    [answers({ updatedInput: { comand: 'ls' } }), 'ls', { decision: 'ask', reason: containing('changed the call') }],
    [prints({ continue: false, stopReason: 'Enough.' }), 'ls', { reply: { continue: false, stopReason: 'Enough.' } }],
    [`${answers({ permissionDecision: 'deny' })}; exit 1`, 'ls', { decision: 'deny' }],
  ])('%s on %s', async (hook, command, expected) => {
    setHooks({ PreToolUse: [{ hook }] });
    expect(await box.send(command)).toMatchObject(expected);
  });

  test.each([
    ['echo It broke. >&2; exit 1', 'exited with 1: It broke.', { exitCode: 1, stderr: 'It broke.' }],
    ['no-such-program', 'exited with 127', { exitCode: 127 }],
    ['python3 ~/missing.py', 'missing.py', { exitCode: 2 }],
    ['perl missing.pl', 'missing.pl', { exitCode: 2 }],
    ['sh missing.sh', 'missing.sh', {}],
    ['kill -9 $$', 'was ended by SIGKILL', {}],
    ['echo {\\"cut', 'cannot be read', { exitCode: 0 }],
    [answers({ permissionDecision: 'never' }), 'cannot be read', { exitCode: 0 }],
    [prints({ permissionDecision: 'deny' }), 'inside hookSpecificOutput', { exitCode: 0 }],
    [`echo Banner; ${answers({ permissionDecision: 'deny' })}`, 'other text before', { exitCode: 0 }],
  ])('that fails (%s) asks, tells and is recorded', async (hook, cause, record) => {
    setHooks({ PreToolUse: [{ hook }] });
    expect(await box.send('ls')).toMatchObject({
      decision: 'ask',
      reason: containing(cause),
      toUser: containing(cause),
    });
    expect(box.records().findLast(({ type }) => type === 'hook')).toMatchObject({ event: 'PreToolUse', ...record });
  });

  test("holds under the user's `mode: observe` only if it is managed", async () => {
    const hooks = { PreToolUse: [{ hook: 'exit 2' }] };
    setHooks(hooks, { mode: 'observe' });
    expect(await box.send('ls')).toMatchObject({ decision: 'none' });
    box.write('/etc/hookgate/policy.yaml', { hooks });
    const answer = await box.send('ls');
    rmSync(box.path('/etc/hookgate'), { recursive: true });
    expect(answer).toMatchObject({ decision: 'deny' });
  });

  test('is not waited for once it has exited, whatever it leaves running', async () => {
    box.write('hold', '');
    setHooks({ PreToolUse: [{ hook: '(while [ -e hold ]; do sleep 0.1; done; touch released) & echo started' }] });
    expect(await box.send('touch x')).toMatchObject({ stdout: '' });
    rmSync(box.path('hold'));
    await eventually(() => existsSync(box.path('released')));
  });

  test('that times out is killed with its children', async () => {
    setHooks({ PreToolUse: [{ hook: 'sleep 100 & echo $! > pid; mv pid child; wait', timeout: 1 }] });
    // On a busy machine the time may be up before the hook has started its child.
    do expect(await box.send('ls')).toMatchObject({ decision: 'ask', toUser: containing('took longer than 1 s') });
    while (!existsSync(box.path('child')));
    await eventually(() => !signal(Number(box.read('child')), 0));
  });

  test('that is slow holds up no other call or hook, and is not taken for a hang', async () => {
    const waitsFor = (file) => `until [ -e ${file} ]; do sleep 0.1; done`;
    const matcher = 'Bash(make *)';
    setHooks({
      PreToolUse: [
        { matcher, hook: `echo ran >> started; ${waitsFor('other-hook')}; ${waitsFor('other-call')}; sleep 2.5` },
        { matcher, hook: `${waitsFor('started')}; touch other-hook` },
      ],
    });
    const slow = box.send('make all');
    await eventually(() => existsSync(box.path('started')));
    expect(await box.send('git tag v1')).toMatchObject({ decision: 'deny' });
    box.write('other-call', '');
    expect(await slow).toMatchObject({ stdout: '' });
    expect(box.read('started')).toBe('ran\n');
  });

  test.each([
    [{ matcher: 'Bash(git push*)' }, 'cd src && sh -c "git -C .. push"', true],
    [{ matcher: 'Bash(git push*)' }, 'echo git push', false],
    [{ matcher: 'Bash(git push*)' }, { hook_event_name: 'PreSkillShellCommand', command: 'git push' }, true],
    [{ agent: 'review*' }, { command: 'ls', agent: 'reviewer' }, true],
    [{ agent: 'review*' }, 'ls', false],
  ])('with %j on %j fires: %s', async (entry, call, fires) => {
    setHooks({ PreToolUse: [{ ...entry, hook: 'exit 2' }] });
    expect((await box.send(call)).decision === 'deny').toBe(fires);
  });

  test("gets the payload and the client's environment, in the project root", async () => {
    setHooks({ PreToolUse: [{ hook: 'cat > payload; echo "$PWD $GREETING" > seen' }] });
    const payload = JSON.stringify(box.payload('echo 你好', { cwd: box.path('src') }));
    await box.sendRaw(payload, { cwd: box.path('src'), env: { GREETING: '早 a=b' } });
    expect([box.read('payload'), box.read('seen')]).toEqual([payload, `${box.app} 早 a=b\n`]);
  });
});

describe('on other events', () => {
  const refuses = 'echo No. >&2; exit 2';
  const blocked = { reply: { decision: 'block', reason: 'No.' } };
  const failed = { hook_event_name: 'PostToolUseFailure', command: 'make', error: 'Exit code 1' };
  const permits = prints({ hookSpecificOutput: { decision: { behavior: 'allow' } } });
  test.each([
    ['SessionStart', { hook: 'echo Hello.' }, {}, { toAgent: 'Hello.' }],
    ['SessionStart', { matcher: 'resume', tell: 'Again.' }, { source: 'resume' }, { toAgent: 'Again.' }],
    ['SessionStart', { matcher: 'resume', tell: 'Again.' }, { source: 'startup' }, { stdout: '' }],
    ['SessionStart', { hook: refuses }, {}, { stdout: '{"systemMessage":"No."}\n' }],
    ['UserPromptSubmit', { hook: refuses }, { prompt: 'Go.' }, blocked],
    ['PostToolUse', { matcher: 'Bash(make*)', tell: 'Built.' }, ended('make'), { toAgent: 'Built.' }],
    ['PostToolUse', { matcher: 'Bash(make*)', hook: refuses }, ended('make'), blocked],
    ['PostToolUse', { matcher: 'Bash(make*)', hook: refuses }, failed, { toAgent: 'No.' }],
    ['PermissionRequest', { hook: permits }, { command: 'touch x' }, { stdout: containing('"behavior":"allow"') }],
    ['PermissionRequest', { hook: permits }, { command: 'git branch b' }, { stdout: '' }],
    ['PermissionRequest', { hook: refuses }, { command: 'touch x' }, { stdout: containing('"behavior":"deny"') }],
    ['SubagentStop', { agent: 'fixer', hook: refuses }, { agent: 'fixer' }, blocked],
    ['SubagentStop', { matcher: 'fixer', hook: refuses }, { agent: 'reader' }, { stdout: '' }],
    ['Stop', { hook: refuses }, {}, blocked],
    ['Stop', { hook: 'echo chatter' }, {}, { stdout: '' }],
    ['Stop', { hook: 'grep -q toolCalls "$HOOKGATE_SUMMARY"' }, {}, { stdout: '' }],
    ['Stop', { hook: 'python3 ~/missing.py' }, {}, { reply: { systemMessage: containing('missing.py') } }],
  ])('%s %j with %j', async (event, entry, fields, expected) => {
    setHooks({ [event]: [entry] });
    expect(await box.send({ hook_event_name: event, ...fields })).toMatchObject(expected);
  });

  test('a PostToolUse hook waits for the end of a background command, and cannot block that prompt', async () => {
    setHooks({ PostToolUse: [{ matcher: 'Bash(make*)', hook: `cat > ending; ${refuses}` }] });
    const launch = ended('make', { tool_use_id: 'toolu_bg', tool_response: { backgroundTaskId: 'b1' } });
    expect(await box.send(launch)).toMatchObject({ stdout: '' });
    const prompt = `<task-notification><tool-use-id>toolu_bg</tool-use-id><status>failed</status>
      <summary>Background command failed with exit code 3</summary></task-notification>`;
    const { reply } = await box.send({ hook_event_name: 'UserPromptSubmit', prompt });
    expect(reply).toEqual({ hookSpecificOutput: { hookEventName: 'UserPromptSubmit', additionalContext: 'No.' } });
    expect(JSON.parse(box.read('ending'))).toMatchObject({
      tool_input: { command: 'make' },
      tool_response: { status: 'failed', exitCode: 3 },
    });
  });

  test('`notify` reaches the terminal', async () => {
    setHooks(
      { PostToolUse: [{ matcher: 'Edit(docs/**)', notify: '文档 changed' }] },
      { notify: { channels: ['terminal'] } },
    );
    const edit = { tool_name: 'Write', tool_input: { file_path: box.path('docs/a.md'), content: '' } };
    const { reply } = await box.send({ hook_event_name: 'PostToolUse', ...edit });
    expect(reply.terminalSequence).toContain('文档 changed');
  });
});
