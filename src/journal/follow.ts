import { on } from 'node:events';
import { watch } from 'node:fs';
import { join } from 'node:path';
import { LRUCache } from 'lru-cache';
import { chunksOf, linesOf } from '../core/lines.ts';
import { makeFolder, sessionFiles, sessionNames, sizeOf } from './files.ts';
import { takeInSpool } from './intake.ts';
import { stepOf } from './ledger.ts';
import { meets, type Query } from './query.ts';
import { type JournalRecord, parseRecord } from './record.ts';
import { type Item, latest } from './search.ts';

const SPOOL_POLL_MS = 500;

/**
 * The latest `past` items that meet a query, and then each new one, without end. A call is given at once, and its end
 * too where that is news: it failed, it was asked about, or it ran in the background.
 */
export async function* follow(state: string, query: Query, past: number): AsyncGenerator<Item> {
  await takeInSpool(state);
  const folder = join(state, 'journal');
  makeFolder(folder);
  const watcher = watch(folder);
  const changes = on(watcher, 'change');
  const poll = setInterval(() => takeInSpool(state).catch((error) => watcher.emit('error', error)), SPOOL_POLL_MS);
  try {
    // The past is read up to these offsets and the news from them, so each record is on one side only.
    const journals = sessionNames(state).map((name) => sessionFiles(state, name).journal);
    const offsets = new Map(journals.map((journal) => [journal, endOfWholeLines(journal)]));
    const asked = new LRUCache<string, boolean>({ max: 1000 });
    const noted = (item: Item) => {
      if (item.type === 'call') asked.set(item.session + item.callId, item.decision === 'ask');
      return item;
    };
    for (const item of await latest(state, query, past, offsets)) yield noted(item);
    for await (const [, file] of changes) {
      const name = /^(.*)\.jsonl$/.exec(file)?.[1];
      if (!name || name !== (query.session ?? name)) continue;
      for (const record of readOn(sessionFiles(state, name).journal, offsets)) {
        if (isNews(record, query, asked)) yield noted(record.type === 'call' ? stepOf(record) : record);
      }
    }
  } finally {
    watcher.close();
    clearInterval(poll);
  }
}

/** `asked` has each call that was shown, and tells whether it was asked about. */
function isNews(record: JournalRecord, query: Query, asked: LRUCache<string, boolean>): boolean {
  if (record.type !== 'call-ended' && record.type !== 'task-ended')
    return record.type !== 'permission-request' && meets(record, query);
  const wasAsked = asked.get(record.session + record.callId);
  return wasAsked !== undefined && (wasAsked || record.status !== 'succeeded' || record.type === 'task-ended');
}

function* readOn(journal: string, offsets: Map<string, number>): Generator<JournalRecord> {
  const size = sizeOf(journal);
  // A journal that has shrunk was pruned and begun anew.
  if (size < (offsets.get(journal) ?? 0)) offsets.delete(journal);
  const offset = offsets.get(journal) ?? 0;
  if (size === offset) return;
  for (const { bytes, end, unfinished } of chunksOf(journal, offset)) {
    if (unfinished) return;
    offsets.set(journal, end);
    for (const line of linesOf(bytes)) {
      const record = parseRecord(line.toString());
      if (record) yield record;
    }
  }
}

/** The last byte tells, unless a line is still being written. */
function endOfWholeLines(journal: string): number {
  const size = sizeOf(journal);
  for (const from of size > 0 ? [size - 1, 0] : []) {
    const last = [...chunksOf(journal, from)].findLast(({ unfinished }) => !unfinished);
    if (last) return last.end;
  }
  return 0;
}
