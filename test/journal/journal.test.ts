import {
  appendFileSync,
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sessionNames } from '../../src/journal/files.ts';
import { takeInSpool } from '../../src/journal/intake.ts';
import { openJournal } from '../../src/journal/journal.ts';
import { openSpool, spooled } from '../../src/journal/spool.ts';
import { verify } from '../../src/journal/verify.ts';
import { call, ended, recorded, scratchFolder } from '../support/journal.ts';

const marks = (session) => session.records().map(({ type, callId }) => `${type} ${callId ?? ''}`.trim());

test('secrets reach neither the journal nor the spool, and only the user can read either', () => {
  const session = recorded().add(call('a', 'deploy --token hunter2', { reason: 'deploy --token hunter2' }));
  const hook = { type: 'hook', event: 'Stop', command: 'x', stderr: 'PASSWORD=hunter2', ms: 1 };
  openSpool(session.state).append(session.origin, hook);
  const paths = ['', ...readdirSync(session.state, { recursive: true })].map((name) => join(session.state, name));
  expect(paths).toHaveLength(6);
  for (const path of paths) {
    const stats = statSync(path);
    expect(stats.mode & 0o777).toBe(stats.isFile() ? 0o600 : 0o700);
    if (stats.isFile()) expect(readFileSync(path, 'utf8')).not.toContain('hunter2');
  }
});

test('any session id gets a file of its own inside the journal', () => {
  const state = scratchFolder();
  const ids = ['../../escape', '..', 'a/b', 'a_b', '会话', 'x'.repeat(5000), 'nul\0', '-rf'];
  for (const session of ids) recorded({ state, session }).add(call('a'));
  expect(readdirSync(state)).toEqual(['journal']);
  expect(sessionNames(state).map((name) => verify(state, name).fault)).toEqual(ids.map(() => undefined));
});

test('chains stay whole when there are more sessions than open files', () => {
  const state = scratchFolder();
  const journal = openJournal(state);
  for (let at = 0; at < 150; at++) journal.append({ session: `s${at % 50}`, project: '/', agent: {} }, call(`c${at}`));
  journal.close();
  const results = sessionNames(state).map((name) => verify(state, name));
  expect(results.filter(({ records, fault }) => records === 3 && !fault)).toHaveLength(50);
});

test('the spool is taken in once, whether or not the daemon had recorded the call', async () => {
  const session = recorded().add(call('both'));
  const spool = openSpool(session.state);
  for (const entry of [call('both'), ended('both'), call('twice'), call('twice'), { type: 'stop' }]) {
    spool.append(session.origin, entry);
  }
  cpSync(join(session.state, 'spool'), join(session.state, 'copy'), { recursive: true });
  await takeInSpool(session.state);
  // As after a crash between appending and deleting.
  cpSync(join(session.state, 'copy'), join(session.state, 'spool'), { recursive: true });
  await takeInSpool(session.state);

  expect(marks(session)).toEqual(['call both', 'call-ended both', 'call twice', 'stop']);
  expect(spooled(session.state)).toEqual([]);
  expect(verify(session.state, session.name).fault).toBeUndefined();
});

test('a slow daemon does not record a call again that the fallback answered', () => {
  const session = recorded();
  openSpool(session.state).append(session.origin, call('a'));
  expect(marks(session.add(call('a'), ended('a')))).toEqual(['call a', 'call-ended a']);
});

test('a call whose record was torn is taken in from the spool', async () => {
  const session = recorded().add(call('a'));
  appendFileSync(session.files.journal, '{"version":1,"seq":2,"time":1,"type":"call","callId":"b","to');
  openSpool(session.state).append(session.origin, call('b'));
  await takeInSpool(session.state);
  expect(verify(session.state, session.name)).toMatchObject({ records: 2, torn: [2], fault: undefined });
});

test('a spooled record that cannot be taken in is kept, and holds up no other session', () => {
  const stuck = recorded();
  mkdirSync(stuck.files.journal, { recursive: true });
  openSpool(stuck.state).append(stuck.origin, call('a'));
  expect(marks(recorded({ state: stuck.state }).add(call('b')))).toEqual(['call b']);
  expect(spooled(stuck.state)).toHaveLength(1);
});

test('two writers never append at once, and each finds the end that the other left', async () => {
  const session = recorded();
  const [first, second] = [openJournal(session.state), openJournal(session.state)];
  first.append(session.origin, call('a'));
  second.append(session.origin, call('b'));
  expect(marks(session)).toEqual(['call a']);
  await takeInSpool(session.state);
  first.append(session.origin, call('c'));
  first.close();
  expect(marks(session)).toEqual(['call a', 'call b', 'call c']);
  expect(verify(session.state, session.name).fault).toBeUndefined();
});

test('the lock of a process that died is taken over', () => {
  const session = recorded().add(call('a'));
  writeFileSync(join(session.state, 'journal.lock'), '');
  utimesSync(join(session.state, 'journal.lock'), 1, 1);
  expect(marks(session.add(call('b')))).toEqual(['call a', 'call b']);
});

test.each([openJournal, openSpool])('%o tells why it cannot write, and recovers', (open) => {
  const blocker = join(scratchFolder(), 'blocker');
  const { state, origin } = recorded({ state: join(blocker, 'state') });
  writeFileSync(blocker, '');
  const journal = open(state);
  journal.append(origin, call('a'));
  expect(journal.failure).toContain('ENOTDIR');
  rmSync(blocker);
  mkdirSync(blocker);
  journal.append(origin, call('b'));
  expect(journal.failure).toBeUndefined();
  journal.close();
});

test('a journal that is deleted under the daemon starts anew', () => {
  const session = recorded();
  const journal = openJournal(session.state);
  journal.append(session.origin, call('a'));
  rmSync(join(session.state, 'journal'), { recursive: true });
  journal.append(session.origin, call('b'));
  journal.close();
  expect(session.records()).toMatchObject([{ seq: 1, callId: 'b' }]);
});
