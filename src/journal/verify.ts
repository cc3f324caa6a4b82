import { existsSync } from 'node:fs';
import * as z from 'zod';
import { chunksOf, linesOf } from '../core/lines.ts';
import { parseStored, readStored } from '../core/stored.ts';
import { fileNameOf, sessionFiles } from './files.ts';
import { type Head, hashOf, headSchema, linkSchema } from './link.ts';

/** The first place where a journal differs from what was written. */
interface Fault {
  readonly kind: 'edited' | 'removed' | 'reordered' | 'inserted' | 'cut' | 'head-missing';
  /** The record's number in the chain. */
  readonly record: number;
  readonly line?: number;
  readonly message: string;
}

export interface Verification {
  readonly session: string;
  readonly file: string;
  readonly records: number;
  /** Lines that a crash or a full disk left unfinished. The chain goes round them, so they are no fault. */
  readonly torn: number[];
  readonly fault?: Fault;
}

interface Link {
  readonly line: number;
  readonly seq: number;
  readonly prev: string;
  readonly hash: string;
  /** The hash that the line would have if it named the line before, where it does not. */
  readonly mended?: string;
  readonly headLost: boolean;
  readonly foreign: boolean;
}

const lineSchema = linkSchema.extend({ type: z.string(), session: z.string() });
const DELETED: Fault = { kind: 'cut', record: 1, message: 'the journal was deleted, and only its head is left' };

/** Checks the chain of the session with this file name. */
export function verify(state: string, name: string): Verification {
  const { journal, head: headFile } = sessionFiles(state, name);
  // The head is read first: a daemon that appends meanwhile can then only make the journal longer than it says.
  const head = readStored(headFile, headSchema);
  const links: Link[] = [];
  const unreadable: number[] = [];
  let stray: Fault | undefined;
  for (const { bytes } of existsSync(journal) ? chunksOf(journal) : []) {
    for (const text of linesOf(bytes)) {
      const line = links.length + unreadable.length + 1;
      const record = parseStored(text.toString(), lineSchema);
      if (!record) {
        unreadable.push(line);
        if (!isTorn(text.toString(), links.length + 1)) stray ??= strayLine(line, links.length);
      } else {
        const { seq, prev, type, session } = record;
        const foreign = fileNameOf(session) !== name;
        const due = links.at(-1)?.hash ?? '';
        const mended =
          prev === due ? undefined : hashOf(text.toString().replace(/"prev":"[^"]*"}$/, `"prev":"${due}"}`));
        links.push({ line, seq, prev, mended, hash: hashOf(text), headLost: type === 'head-lost', foreign });
      }
    }
  }
  const broken = existsSync(journal) ? (faultInChain(links, head) ?? faultAtEnd(links, unreadable, head)) : DELETED;
  const fault = stray && (stray.line ?? 0) < (broken?.line ?? Infinity) ? stray : broken;
  const torn = unreadable.filter((line) => line !== fault?.line);
  return { session: name, file: journal, records: links.length, torn, fault };
}

/** A write that broke off leaves the start of the record that was due, and a power cut may leave zeros after it. */
function isTorn(line: string, due: number): boolean {
  const [written = ''] = line.split('\0', 1);
  const opening = `{"version":1,"seq":${due},`;
  return (
    line !== '' && (opening.startsWith(written) || (written.startsWith(opening) && !parseStored(line, z.object({}))))
  );
}

function strayLine(line: number, after: number): Fault {
  return { kind: 'inserted', record: after + 1, line, message: `a line was inserted before record ${after + 1}` };
}

function faultInChain(links: Link[], head: Head | undefined): Fault | undefined {
  for (const [at, link] of links.entries()) {
    const before = links[at - 1];
    const expected = at + 1;
    if (link.seq !== expected) return misplaced(links, at);
    if (link.prev !== (before?.hash ?? '')) {
      // Either the record before was changed, or this one's note of its hash was.
      return edited(before && link.mended !== (links[at + 1]?.prev ?? head?.hash) ? before : link);
    }
    if (link.foreign) return fault('edited', expected, link.line, 'belongs to another session');
    if (link.headLost)
      return fault('head-missing', expected, link.line, 'follows the loss of the head, which hides a cut');
  }
  return undefined;
}

function misplaced(links: Link[], at: number): Fault | undefined {
  const [before, link, after] = [links[at - 1], links[at], links[at + 1]];
  if (!link) return undefined;
  const expected = at + 1;
  const moved = links.find(({ seq }, index) => index > at && seq === expected);
  if (link.seq < expected && (!after || after.seq === expected)) {
    return fault('inserted', link.seq, link.line, 'stands here a second time');
  }
  if (moved) return fault('reordered', expected, link.line, `was moved to line ${moved.line}`);
  if (link.prev === (before?.hash ?? '')) return edited({ line: link.line, seq: expected });
  const gap = (before?.line ?? 0) + 1;
  if (gap < link.line) return edited({ line: gap, seq: expected });
  const others = link.seq - expected - 1;
  return fault('removed', expected, link.line, others > 0 ? `and ${others} after it were removed` : 'was removed');
}

function faultAtEnd(links: Link[], unreadable: number[], head: Head | undefined): Fault | undefined {
  const count = links.length;
  if (!head)
    return count > 0 ? fault('head-missing', count, undefined, 'may not be the last: the head is missing') : undefined;
  if (head.seq > count) {
    const last = links.at(-1)?.line ?? 0;
    const line = unreadable.find((number) => number > last);
    const others = head.seq - count - 1;
    if (others > 0) return fault('cut', count + 1, line, `and ${others} after it were cut from the end`);
    const torn = 'is torn although it was written whole: the power failed, or the tail was cut';
    return fault('cut', count + 1, line, line ? torn : 'was cut from the end');
  }
  const link = links[head.seq - 1];
  return link && link.hash !== head.hash ? edited(link) : undefined;
}

function edited({ seq, line }: Pick<Link, 'seq' | 'line'>): Fault {
  return fault('edited', seq, line, 'was edited');
}

function fault(kind: Fault['kind'], record: number, line: number | undefined, what: string): Fault {
  return { kind, record, line, message: `record ${record} ${what}` };
}
