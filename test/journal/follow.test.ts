import { appendFileSync, rmSync, statSync, truncateSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { follow } from '../../src/journal/follow.ts';
import { call, ended, recorded } from '../support/journal.ts';

/** Follows a session's state folder. The function that comes back gives what is shown up to a call with this id. */
function following({ state }) {
  const items = follow(state, {}, 100);
  onTestFinished(() => items.return());
  return async (last) => {
    const shown = [];
    while (shown.at(-1) !== `call ${last}`) {
      const { type, callId } = (await items.next()).value;
      shown.push(`${type} ${callId}`);
    }
    return shown;
  };
}

test('a record is shown once, at whichever step of starting up it is written', async () => {
  const session = recorded().add(call('old'));
  const shown = following(session)('last');
  const ids = Array.from({ length: 30 }, (_, step) => `step${step}`);
  for (const id of ids) await session.add(call(id));
  session.add(call('last'));
  expect(await shown).toEqual(['old', ...ids, 'last'].map((id) => `call ${id}`));
});

test('what is written while the past is printed follows it, with the end of a call from the past', async () => {
  const session = recorded().add(call('a'), call('b'));
  const upTo = following(session);
  await upTo('a');
  session.add(ended('a', 'failed'), ended('b'));
  recorded({ state: session.state }).add(call('c'));
  expect(await upTo('c')).toEqual(['call b', 'call-ended a', 'call c']);
});

test.each([1, 20])(
  'a line that lacks its last %i bytes at the start is shown once, when it is whole',
  async (lacks) => {
    const session = recorded().add(call('a'), call('b'));
    const { journal } = session.files;
    const rest = `${session.lines()[1]}\n`.slice(-lacks);
    truncateSync(journal, statSync(journal).size - lacks);
    const upTo = following(session);
    await upTo('a');
    appendFileSync(journal, rest);
    session.add(call('c'));
    expect(await upTo('c')).toEqual(['call b', 'call c']);
  },
);

test('a journal that is begun anew is read from its start', async () => {
  const session = recorded().add(call('a'), call('b'));
  const upTo = following(session);
  await upTo('b');
  for (const file of [session.files.journal, session.files.head]) rmSync(file);
  session.add(call('c'));
  expect(await upTo('c')).toEqual(['call c']);
});
