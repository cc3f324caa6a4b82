import { afterEach, expect, test, vi } from 'vitest';
import { watchForNotices } from '../../../src/daemon/listeners/notices.ts';
import { listening } from '../../support/listening.ts';
import { sandbox } from '../../support/sandbox.ts';

const box = sandbox({ dirty: false, policy: { permissions: { deny: ['Bash(deploy *)'], ask: ['Bash(migrate)'] } } });
afterEach(() => vi.useRealTimers());

const event = (name, fields = {}) => ({ hook_event_name: name, ...fields });
const prompt = event('UserPromptSubmit', { prompt: 'Go' });
const stop = event('Stop', { last_assistant_message: 'Fixed the cart.\nDetails follow.' });
const pending = { ...stop, background_tasks: [{ status: 'running' }] };
const taskEnded = event('UserPromptSubmit', {
  prompt: '<task-notification><tool-use-id>t</tool-use-id><status>completed</status>',
});
const request = (command, agent) => event('PermissionRequest', { command, agent });
const waiting = event('Notification', { notification_type: 'permission_prompt' });

/** A number among the steps lets that many seconds pass. */
test.each([
  ['a denial', ['deploy prod', 'migrate', 'ls'], ['denied: Denied by Bash(deploy *): deploy prod']],
  ['a prompt that is answered soon', [request('migrate')], []],
  ['a prompt that stands', [request('migrate', 'fixer'), waiting], ['waiting fixer: Waiting for permission: migrate']],
  [
    'two prompts',
    [request('one', 'fixer'), request('two'), waiting],
    ['waiting fixer: Waiting for permission (and 1 more): one'],
  ],
  [
    'a prompt after one that was approved and one that was refused',
    [
      request('one', 'a'),
      event('PostToolUse', { command: 'one', agent: 'a' }),
      request('two'),
      'ls',
      request('three'),
      waiting,
    ],
    ['waiting: Waiting for permission: three'],
  ],
  [
    'a prompt for a file',
    [event('PermissionRequest', { tool_name: 'Read', tool_input: { file_path: box.path('.env') } }), waiting],
    ['waiting: Waiting for permission: Read .env'],
  ],
  ['an idle client', [event('Notification', { notification_type: 'idle_prompt' })], []],
  ['a short turn', [prompt, 5, stop], []],
  ['a long turn', [prompt, 240, stop, stop], ['done: Done (4 min): Fixed the cart.']],
  ['a turn with work pending', [prompt, 40, pending, 20, taskEnded, 1, stop], ['done: Done (61 s): Fixed the cart.']],
  ['a subagent', [{ ...stop, hook_event_name: 'SubagentStop', agent: 'fixer' }], ['subagent: Done: Fixed the cart.']],
])('%s', async (_, steps, expected) => {
  vi.useFakeTimers({ toFake: ['Date'] });
  const { send, notices } = listening(box, watchForNotices());
  for (const step of steps) await (typeof step === 'number' ? vi.advanceTimersByTime(step * 1000) : send(step));
  expect(notices.map(({ event, agent, message }) => `${`${event} ${agent?.type ?? ''}`.trim()}: ${message}`)).toEqual(
    expected,
  );
});
