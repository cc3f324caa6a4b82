import { closeSync, openSync, readSync } from 'node:fs';

const CHUNK_BYTES = 1 << 20;
const NEWLINE = 10;
/** Lent to one reader at a time, which spares a run over thousands of files as many allocations. */
let spare: Buffer | undefined;

/** Whole lines of a file, and the offset after them. The bytes are overwritten by the next chunk. */
interface Chunk {
  readonly bytes: Buffer;
  readonly end: number;
  /** The file ends here with no line break: the line is torn, or still being written. */
  readonly unfinished?: boolean;
}

/** Reads a file from an offset in memory that is bounded by its longest line. */
export function* chunksOf(file: string, from = 0, size = CHUNK_BYTES): Generator<Chunk> {
  const descriptor = openSync(file, 'r');
  let buffer = spare ?? Buffer.allocUnsafe(CHUNK_BYTES);
  spare = undefined;
  try {
    let start = from;
    let held = 0;
    for (;;) {
      if (held === buffer.length) buffer = Buffer.concat([buffer], 2 * held);
      const read = readSync(descriptor, buffer, held, Math.min(size, buffer.length - held), start + held);
      if (read === 0) break;
      const newline = buffer.subarray(held, held + read).lastIndexOf(NEWLINE);
      const whole = held + newline + 1;
      held += read;
      if (newline < 0) continue;
      start += whole;
      yield { bytes: buffer.subarray(0, whole), end: start };
      held = buffer.copy(buffer, 0, whole, held);
    }
    if (held > 0) yield { bytes: buffer.subarray(0, held), end: start + held, unfinished: true };
  } finally {
    closeSync(descriptor);
    if (buffer.length === CHUNK_BYTES) spare = buffer;
  }
}

/** Each line without its line break, or only those that hold `needle`, which are found without decoding the rest. */
export function* linesOf(bytes: Buffer, needle?: string): Generator<Buffer> {
  const sought = needle === undefined ? undefined : Buffer.from(needle);
  for (let start = 0; start < bytes.length; ) {
    const found = sought ? bytes.indexOf(sought, start) : start;
    if (found < 0) return;
    if (sought) start = bytes.lastIndexOf(NEWLINE, found) + 1;
    const newline = bytes.indexOf(NEWLINE, found);
    const end = newline < 0 ? bytes.length : newline;
    yield bytes.subarray(start, end);
    start = end + 1;
  }
}
