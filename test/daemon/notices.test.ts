import { expect, test } from 'vitest';
import { installed } from '../support/installed.ts';

test('an agent that a hook sends back is not announced as done', async () => {
  const hooks = { SubagentStop: [{ agent: 'fixer', hook: 'echo Not yet. >&2; exit 2' }] };
  const box = await installed({ policy: { hooks, notify: { events: ['subagent'], channels: ['terminal'] } } });
  const stop = async (agent) => (await box.send({ hook_event_name: 'SubagentStop', agent })).reply;
  expect(await stop('fixer')).toEqual({ decision: 'block', reason: expect.stringContaining('Not yet.') });
  expect(await stop('reader')).toEqual({ terminalSequence: expect.stringContaining('reader: Done') });
});
