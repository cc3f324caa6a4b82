import { statSync, watch } from 'node:fs';
import { join } from 'node:path';
import { LRUCache } from 'lru-cache';
import { chunksOf, linesOf } from '../core/lines.ts';
import { makeFolder, sessionFiles, sessionNames } from './files.ts';
import { takeInSpool } from './intake.ts';
import { stepOf } from './ledger.ts';
import { meets, type Query } from './query.ts';
import { type JournalRecord, parseRecord } from './record.ts';
import type { Item } from './search.ts';

const SPOOL_POLL_MS = 500;

/**
 * Shows each record that meets a query from now on, and settles only when that fails. A call is shown at once, and its
 * end too where that is news: it failed, it was asked about, or it ran in the background.
 */
export function follow(state: string, query: Query, show: (item: Item) => void): Promise<never> {
  const sizeOf = (name: string) => statSync(sessionFiles(state, name).journal, { throwIfNoEntry: false })?.size ?? 0;
  const offsets = new Map(sessionNames(state).map((name) => [name, sizeOf(name)]));
  const shownCalls = new LRUCache<string, { asked: boolean }>({ max: 1000 });

  const consider = (record: JournalRecord) => {
    if (record.type === 'call-ended' || record.type === 'task-ended') {
      const call = shownCalls.get(record.session + record.callId);
      if (call && (call.asked || record.status !== 'succeeded' || record.type === 'task-ended')) show(record);
    } else if (record.type !== 'permission-request' && meets(record, query)) {
      if (record.type === 'call') shownCalls.set(record.session + record.callId, { asked: record.decision === 'ask' });
      show(record.type === 'call' ? stepOf(record) : record);
    }
  };

  const readOn = (name: string) => {
    const size = sizeOf(name);
    const offset = offsets.get(name) ?? 0;
    if (size < offset) offsets.delete(name);
    if (size <= offset) return;
    for (const { bytes, end, unfinished } of chunksOf(sessionFiles(state, name).journal, offset)) {
      if (unfinished) return;
      offsets.set(name, end);
      for (const line of linesOf(bytes)) {
        const record = parseRecord(line.toString());
        if (record) consider(record);
      }
    }
  };

  return new Promise((_, reject) => {
    makeFolder(join(state, 'journal'));
    const watcher = watch(join(state, 'journal'), (_change, file) => {
      const name = file?.match(/^(.*)\.jsonl$/)?.[1];
      if (name && name === (query.session ?? name)) readOn(name);
    });
    const poll = setInterval(() => takeInSpool(state).catch(fail), SPOOL_POLL_MS);
    watcher.on('error', fail);
    function fail(error: unknown) {
      watcher.close();
      clearInterval(poll);
      reject(error);
    }
  });
}
