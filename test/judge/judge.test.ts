import { expect, test } from 'vitest';
import { shellCall } from '../../src/claude/tools.ts';
import { diskWorld } from '../../src/judge/disk.ts';
import { judge } from '../../src/judge/judge.ts';
import { fingerprintOf, grantPass } from '../../src/judge/overrides.ts';
import { loadPolicy } from '../../src/policy/load.ts';
import { sandbox } from '../support/sandbox.ts';

const box = sandbox({ dirty: false });
const call = shellCall('cat README.md', box.app);
const fail = () => {
  throw new Error('the disk is on fire');
};
const options = {
  site: box.site,
  policy: loadPolicy(box.site),
  session: box.session,
  moment: { disk: { ...diskWorld(), kind: fail, realPath: fail }, facts: new Map() },
};

test('an exception while judging asks with its cause, or denies where no prompt would show', async () => {
  expect(await judge(call, options)).toMatchObject({ decision: 'ask', reason: expect.stringContaining('on fire') });
  expect((await judge({ ...call, mode: 'dont-ask' }, options)).decision).toBe('deny');
});

test('a call that cannot be judged can be let through by the user', async () => {
  grantPass(box.site.locations, fingerprintOf(call, (await judge(call, options)).matches));
  expect((await judge(call, options)).decision).toBe('allow');
});
