import { closeSync, constants, fstatSync, openSync, readSync, writeFileSync, writeSync } from 'node:fs';
import { dirname } from 'node:path';
import pino from 'pino';
import { parseStored, readStored } from '../core/stored.ts';
import type { Draft } from './entry.ts';
import { makeFolder, sessionFiles } from './files.ts';
import { EMPTY_HEAD, type Head, hashOf, headSchema, linkSchema } from './link.ts';

/** The head is overwritten in place by one write of this size, which a crash cannot split. */
const HEAD_BYTES = 128;

/** One session's open journal. The caller holds the lock while it appends. */
export class Chain {
  readonly #files: ReturnType<typeof sessionFiles>;
  readonly #journal: number;
  readonly #headFile: number;
  #head: Head = { ...EMPTY_HEAD, size: -1 };
  // The format's version takes the place of pino's level.
  readonly #logger = pino(
    { base: null, timestamp: false, serializers: {}, formatters: { level: () => ({ version: 1 }) } },
    { write: (line) => this.#write(line) },
  );

  constructor(state: string, name: string) {
    this.#files = sessionFiles(state, name);
    makeFolder(dirname(this.#files.journal));
    this.#journal = openSync(this.#files.journal, 'a+', 0o600);
    try {
      this.#headFile = openSync(this.#files.head, constants.O_WRONLY | constants.O_CREAT, 0o600);
    } catch (error) {
      closeSync(this.#journal);
      throw error;
    }
  }

  /** Whether the journal was deleted while it was open. */
  get gone(): boolean {
    return fstatSync(this.#journal).nlink === 0;
  }

  append(record: Draft): void {
    const { size } = fstatSync(this.#journal);
    if (size !== this.#head.size) this.#resume(size, record);
    this.#log(record);
  }

  /** The journal's last bytes. */
  tail(bytes: number): Buffer {
    const { size } = fstatSync(this.#journal);
    return this.#read(Math.max(0, size - bytes), size);
  }

  close(): void {
    closeSync(this.#journal);
    closeSync(this.#headFile);
  }

  #log(record: Draft): void {
    this.#logger.info({ seq: this.#head.seq + 1, ...record, prev: this.#head.hash });
  }

  #write(line: string): void {
    const bytes = Buffer.from(line);
    writeFileSync(this.#journal, bytes);
    const { seq, size } = this.#head;
    this.#moveHead({ version: 1, seq: seq + 1, hash: hashOf(bytes.subarray(0, -1)), size: size + bytes.length });
  }

  #moveHead(head: Head): void {
    writeSync(this.#headFile, `${JSON.stringify(head).padEnd(HEAD_BYTES - 1)}\n`, 0);
    this.#head = head;
  }

  /**
   * Finds the chain's end after a restart, a crash or another writer. It goes on from the stored head and not from the
   * last line, or the next record would cover up a cut tail.
   */
  #resume(size: number, { time, session, project }: Draft): void {
    const stored = readStored(this.#files.head, headSchema);
    let { seq, hash, size: known } = stored ?? EMPTY_HEAD;
    for (const line of this.#read(Math.min(known, size), size).toString().split('\n')) {
      const link = parseStored(line, linkSchema);
      if (link && (link.prev === hash || !stored)) [seq, hash] = [link.seq, hashOf(line)];
    }
    const torn = size > 0 && this.#read(size - 1, size).toString() !== '\n';
    if (torn) writeFileSync(this.#journal, '\n');
    this.#moveHead({ version: 1, seq, hash, size: torn ? size + 1 : size });
    if (!stored && size > 0) this.#log({ time, type: 'head-lost', session, project, agent: {} });
  }

  #read(start: number, end: number): Buffer {
    const bytes = Buffer.allocUnsafe(end - start);
    return bytes.subarray(0, readSync(this.#journal, bytes, 0, bytes.length, start));
  }
}
