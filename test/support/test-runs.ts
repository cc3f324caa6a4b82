import { randomUUID } from 'node:crypto';
import { watchTestRuns } from '../../src/daemon/listeners/test-runs.ts';
import { listening } from './listening.ts';
import { sandbox } from './sandbox.ts';

export const PASSING = ' Test Files  3 passed (3)\n      Tests  43 passed (43)\n   Duration  12.1s';
export const FAILING = ' Test Files  1 failed (3)\n      Tests  2 failed | 41 passed (43)\n   Duration  12.1s';

/** A sandbox in which `run` plays the events of one test run. `during` happens between its start and its end. */
export function withTestRuns(options = {}) {
  const box = sandbox(options);
  const heard = listening(box, watchTestRuns());
  const run = async (
    command = 'npm test',
    { output = PASSING, during = () => {}, fails = output === FAILING && !command.includes('|'), ...fields } = {},
  ) => {
    const call = { command, tool_use_id: randomUUID(), ...fields };
    await heard.send(call);
    await during();
    const end = fails
      ? { hook_event_name: 'PostToolUseFailure', error: `Exit code 1\n${output}` }
      : { hook_event_name: 'PostToolUse', tool_response: { stdout: output } };
    await heard.send({ duration_ms: 100, ...call }, end);
    return heard.records.at(-1);
  };
  return { ...box, ...heard, run };
}
