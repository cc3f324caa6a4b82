import { existsSync, statSync } from 'node:fs';
import { setImmediate as pause } from 'node:timers/promises';
import * as z from 'zod';
import { chunksOf, linesOf } from '../core/lines.ts';
import { causeOf } from '../core/problem.ts';
import { readStored, writeStored } from '../core/stored.ts';
import { fileNameOf, sessionFiles, sessionNames } from './files.ts';
import type { Send } from './otlp.ts';
import { parseRecord } from './record.ts';

/** How much of a session's journal the receiver has taken. */
const cursorSchema = z.object({ version: z.literal(1), offset: z.number() });

const GATHER_MS = 500;
const LONGEST_RETRY_MS = 30_000;
/** How often all journals are looked at, for records that another process took in. */
const SWEEP_MS = 60_000;

/** Ships the journals to one receiver. Each record is sent at least once, and twice only if an answer was lost. */
export class Exporter {
  readonly #state: string;
  readonly #due = new Set<string>();
  #send?: Send;
  #timer?: NodeJS.Timeout;
  #running: Promise<void> = Promise.resolve();
  #swept = 0;
  #failures = 0;
  #stopped = false;
  #onOutage?: (cause: string) => void;

  readonly address: string;

  constructor(state: string, address: string) {
    this.#state = state;
    this.address = address;
    this.#schedule();
  }

  /** Notes that a session has new records. They go out shortly, and `onOutage` is called once if that starts to fail. */
  wake(session: string, onOutage: (cause: string) => void): void {
    this.#due.add(fileNameOf(session));
    this.#onOutage = onOutage;
    this.#schedule();
  }

  /** Sends what is due now. It never rejects: what fails stays due. */
  flush(): Promise<void> {
    this.#running = this.#running.then(async () => {
      try {
        await this.#shipDue();
        this.#failures = 0;
      } catch (error) {
        if (this.#failures++ === 0) this.#onOutage?.(causeOf(error) || String(Object(error).code));
        this.#schedule();
      }
    });
    return this.#running;
  }

  stop(): void {
    this.#stopped = true;
    clearTimeout(this.#timer);
  }

  #schedule(): void {
    const start = () => {
      this.#timer = undefined;
      if (!this.#stopped) void this.flush();
    };
    this.#timer ??= setTimeout(start, Math.min(GATHER_MS * 2 ** this.#failures, LONGEST_RETRY_MS)).unref();
  }

  async #shipDue(): Promise<void> {
    if (Date.now() - this.#swept > SWEEP_MS) {
      for (const name of sessionNames(this.#state)) this.#due.add(name);
      this.#swept = Date.now();
    }
    for (const name of [...this.#due]) {
      this.#due.delete(name);
      await this.#ship(name).catch((error: unknown) => {
        this.#due.add(name);
        throw error;
      });
      await pause();
    }
  }

  async #ship(name: string): Promise<void> {
    const { journal, cursor } = sessionFiles(this.#state, name);
    const offset = readStored(cursor, cursorSchema)?.offset ?? 0;
    const size = statSync(journal, { throwIfNoEntry: false })?.size ?? offset;
    if (size === offset) return;
    this.#send ??= (await import('./otlp.ts')).senderTo(this.address);
    for (const { bytes, end, unfinished } of chunksOf(journal, size < offset ? 0 : offset, 128 << 10)) {
      if (unfinished || this.#stopped) return;
      const records = [...linesOf(bytes)].flatMap((line) => parseRecord(line.toString()) ?? []);
      if (records.length > 0) await this.#send(records);
      if (existsSync(journal)) writeStored(cursor, { version: 1, offset: end });
    }
  }
}
