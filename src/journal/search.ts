import { statSync } from 'node:fs';
import { chunksOf, linesOf } from '../core/lines.ts';
import { sessionFiles, sessionNames } from './files.ts';
import { takeInSpool } from './intake.ts';
import { type Step, settle, stepOf } from './ledger.ts';
import { inJson, meets, needleOf, type Query, wordOf } from './query.ts';
import { type JournalRecord, parseRecord } from './record.ts';

/** A record as people read it: a call comes with how it ended, in place of the records that tell so. */
export type Item = Step | Exclude<JournalRecord, { type: 'call' }>;

/** The bytes at the start of a line that hold its type and its call's id. */
const OPENING = 256;
const FOLDED = /"type":"(?:call-ended|task-ended|permission-request)"/;
const SETTLES = /"type":"(?:(?:call|task)-ended","callId":"([^"]*)|permission-request|stop|agent-stop|session-end)"/;

/** What meets a query in one journal, in the order of its records, as it stood when it had `size` bytes. */
export function itemsIn(journal: string, query: Query = {}, size = Infinity): Item[] {
  const items: Item[] = [];
  const needle = needleOf(query);
  const word = wordOf(query);
  for (const bytes of startOf(journal, size)) {
    for (const line of linesOf(bytes, needle)) {
      const text = line.toString();
      if (FOLDED.test(text) || (word && !text.toLowerCase().includes(word))) continue;
      const record = parseRecord(text);
      if (record && meets(record, query)) items.push(record.type === 'call' ? stepOf(record) : record);
    }
  }
  const pending = items.filter((item): item is Step => item.type === 'call' && item.outcome === 'pending');
  if (pending.length > 0) settleAll(pending, journal, size);
  return items;
}

function* startOf(journal: string, size: number): Generator<Buffer> {
  for (const { bytes, end } of chunksOf(journal)) {
    yield end > size ? bytes.subarray(0, size - end) : bytes;
    if (end >= size) return;
  }
}

function settleAll(steps: Step[], journal: string, size: number): void {
  const wanted = new Set(steps.map(({ callId = '' }) => inJson(callId)));
  const records: JournalRecord[] = [...steps];
  for (const bytes of startOf(journal, size)) {
    for (const line of linesOf(bytes)) {
      const found = SETTLES.exec(line.toString('utf8', 0, OPENING));
      const record = found && (!found[1] || wanted.has(found[1])) && parseRecord(line.toString());
      if (record) records.push(record);
    }
  }
  const open: Step[] = [];
  for (const record of records.sort((a, b) => a.seq - b.seq)) settle(open, record);
}

/** The journals that may hold what is looked for, each with the time of its last write, which no record is after. */
async function journalsFor(state: string, { session, since = 0 }: Query) {
  await takeInSpool(state);
  return (session ? [session] : sessionNames(state))
    .map((name) => sessionFiles(state, name).journal)
    .map((file) => ({ file, written: Math.ceil(statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? -1) }))
    .filter(({ written }) => written >= 0 && written + CLOCK_SLACK_MS >= since)
    .sort((a, b) => a.written - b.written);
}

/** File systems keep a coarser clock than records do. */
const CLOCK_SLACK_MS = 2000;
/** As many items as are put in order at once. */
const WINDOW = 50_000;

const byTime = (a: Item, b: Item) => a.time - b.time;

/** All that meets a query, oldest first. Past 50,000 items, sessions that ran side by side may follow one another. */
export async function* search(state: string, query: Query): AsyncGenerator<Item> {
  let items: Item[] = [];
  for (const { file } of await journalsFor(state, query)) {
    for (const item of itemsIn(file, query)) items.push(item);
    if (items.length < 2 * WINDOW) continue;
    yield* items.sort(byTime).slice(0, -WINDOW);
    items = items.slice(-WINDOW);
  }
  yield* items.sort(byTime);
}

/**
 * The latest items that meet a query, oldest first. Journals that are too old to hold any are not opened. With `sizes`,
 * only so many bytes of each journal count.
 */
export async function latest(
  state: string,
  query: Query,
  limit: number,
  sizes?: ReadonlyMap<string, number>,
): Promise<Item[]> {
  let items: Item[] = [];
  for (const { file, written } of (await journalsFor(state, query)).reverse()) {
    if (items.length === limit && written + CLOCK_SLACK_MS < (items[0]?.time ?? 0)) break;
    const found = itemsIn(file, query, sizes && (sizes.get(file) ?? 0));
    if (found.length > 0) items = found.concat(items).sort(byTime).slice(-limit);
  }
  return items;
}
