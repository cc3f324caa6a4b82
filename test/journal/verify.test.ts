import { appendFileSync, copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { verify } from '../../src/journal/verify.ts';
import { call, recorded } from '../support/journal.ts';

const five = () => recorded().add(...['a', 'b', 'c', 'd', 'e'].map((id) => call(id, `echo ${id} 好`)));
const check = ({ state, name }) => verify(state, name);
const changed = (at, from, to) => (lines) => lines.with(at, lines[at].replace(from, to));

test.each([
  ['the first record edited', changed(0, 'echo', 'ls'), 'edited', 1],
  ['a record edited', changed(2, '"none"', '"deny"'), 'edited', 3],
  ['the last record edited', changed(4, 'echo', 'ls'), 'edited', 5],
  ['two records edited', (lines) => changed(1, 'echo', 'ls')(changed(2, 'echo', 'ls')(lines)), 'edited', 2],
  ['a link edited', changed(2, /"prev":"./, '"prev":"x'), 'edited', 3],
  ['a number edited', changed(2, '"seq":3', '"seq":9'), 'edited', 3],
  ['a record made unreadable', changed(2, /.{9}$/, ''), 'edited', 3],
  ['the first record removed', (lines) => lines.slice(1), 'removed', 1],
  ['two records removed', (lines) => lines.toSpliced(1, 2), 'removed', 2],
  ['two records swapped', ([a, b, c, ...rest]) => [a, c, b, ...rest], 'reordered', 2],
  ['a record repeated', (lines) => lines.toSpliced(2, 0, lines[1]), 'inserted', 2],
  ['a line of text put in', (lines) => lines.toSpliced(2, 0, 'hello'), 'inserted', 3],
  [
    'a record with no link put in',
    (lines) => lines.toSpliced(2, 0, '{"version":1,"seq":3,"type":"stop"}'),
    'inserted',
    3,
  ],
  ['the tail cut', (lines) => lines.slice(0, 3), 'cut', 4],
  ['the tail cut inside a line', changed(4, /.{9}$/, ''), 'cut', 5],
  ['everything cut', () => [], 'cut', 1],
])('%s is found, also after more records', (_, tamper, kind, record) => {
  const session = five();
  writeFileSync(
    session.files.journal,
    tamper(session.lines())
      .map((line) => `${line}\n`)
      .join(''),
  );
  expect(check(session).fault).toMatchObject({ kind, record });
  expect(check(session.add(call('f'))).fault).toMatchObject({ record });
});

test('a change to any one byte is found', () => {
  const session = five();
  const original = readFileSync(session.files.journal);
  const change = fc.property(fc.noBias(fc.nat(original.length - 1)), fc.integer({ min: 1, max: 255 }), (at, bits) => {
    writeFileSync(session.files.journal, original.with(at, original[at] ^ bits));
    expect(check(session).fault).toBeDefined();
  });
  fc.assert(change, { seed: 1, numRuns: 300 });
});

test('a torn line is no fault, and the chain goes on after it', () => {
  const session = five();
  appendFileSync(session.files.journal, '{"version":1,"seq":6,"ti');
  expect(check(session)).toMatchObject({ records: 5, torn: [6], fault: undefined });
  expect(check(session.add(call('f')))).toMatchObject({ records: 6, torn: [6], fault: undefined });
});

test('a crash between a record and its head is no fault', () => {
  const session = five();
  const head = readFileSync(session.files.head);
  session.add(call('f'));
  writeFileSync(session.files.head, head);
  expect(check(session).fault).toBeUndefined();
  expect(check(session.add(call('g')))).toMatchObject({ records: 7, fault: undefined });
});

test('a missing head stays a fault after more records', () => {
  const session = five();
  rmSync(session.files.head);
  expect(check(session).fault.kind).toBe('head-missing');
  expect(check(session.add(call('f'))).fault.kind).toBe('head-missing');
});

test("another session's files are no stand-in, and a deleted journal is missed", () => {
  const [session, other] = [five(), five()];
  for (const file of ['journal', 'head']) copyFileSync(other.files[file], session.files[file]);
  expect(check(session).fault.message).toBe('record 1 belongs to another session');
  rmSync(other.files.journal);
  expect(check(other).fault.kind).toBe('cut');
});
