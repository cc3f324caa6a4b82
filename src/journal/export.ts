import { existsSync, statSync } from 'node:fs';
import { setImmediate as pause } from 'node:timers/promises';
import * as z from 'zod';
import { otlpHeaders } from '../claude/settings-telemetry.ts';
import { chunksOf, linesOf } from '../core/lines.ts';
import type { Locations } from '../core/locations.ts';
import { causeOf } from '../core/problem.ts';
import { readStored, writeStored } from '../core/stored.ts';
import { loadPolicy } from '../policy/load.ts';
import { fileNameOf, sessionFiles, sessionNames } from './files.ts';
import type { Send } from './otlp.ts';
import { parseRecord } from './record.ts';

/** How much of a session's journal the receiver has taken. */
const cursorSchema = z.object({ version: z.literal(1), offset: z.number() });

const BATCH_BYTES = 128 << 10;
const GATHER_MS = 500;
const LONGEST_RETRY_MS = 30_000;
/** How often all journals are looked at, for records that another process took in. */
const SWEEP_MS = 60_000;

/**
 * Ships the journals to the receiver that the user's or the managed policy names, if one does. Each record is sent at
 * least once, and twice only if an answer was lost.
 */
export class Exporter {
  readonly #locations: Locations;
  readonly #onOutage: (cause: string) => void;
  readonly #due = new Set<string>();
  #receiver?: { address: string; headers: string; send: Send };
  #timer?: NodeJS.Timeout;
  #running: Promise<void> = Promise.resolve();
  #swept = 0;
  #failures = 0;

  /** `onOutage` is called when sending starts to fail, and not for the retries. */
  constructor(locations: Locations, onOutage: (cause: string) => void) {
    this.#locations = locations;
    this.#onOutage = onOutage;
  }

  /** Sends what waits, after a moment in which more may gather. `session` is one that has new records. */
  wake(session?: string): void {
    if (session) this.#due.add(fileNameOf(session));
    const start = () => {
      this.#timer = undefined;
      void this.flush();
    };
    this.#timer ??= setTimeout(start, Math.min(GATHER_MS * 2 ** this.#failures, LONGEST_RETRY_MS)).unref();
  }

  /** Sends what waits now. It never rejects: what fails goes on waiting. */
  flush(): Promise<void> {
    this.#running = this.#running.then(async () => {
      try {
        await this.#shipDue();
        this.#failures = 0;
      } catch (error) {
        if (this.#failures++ === 0) this.#onOutage(causeOf(error) || String(Object(error).code));
        this.wake();
      }
    });
    return this.#running;
  }

  async #shipDue(): Promise<void> {
    const locations = this.#locations;
    // No project has a say in this, so a folder that is none stands in.
    const address = loadPolicy({ locations, project: locations.state, env: {} }, { readOnly: true }).export.otlp;
    if (!address) {
      this.#swept = 0;
      return this.#due.clear();
    }
    const headers = otlpHeaders(locations, address);
    if (this.#receiver?.address !== address || this.#receiver.headers !== headers) {
      this.#receiver = { address, headers, send: (await import('./otlp.ts')).senderTo(address, headers) };
    }
    if (Date.now() - this.#swept > SWEEP_MS) {
      for (const name of sessionNames(locations.state)) this.#due.add(name);
      this.#swept = Date.now();
    }
    for (const name of [...this.#due]) {
      this.#due.delete(name);
      await ship(sessionFiles(locations.state, name), this.#receiver.send).catch((error: unknown) => {
        this.#due.add(name);
        throw error;
      });
      await pause();
    }
  }
}

async function ship({ journal, cursor }: ReturnType<typeof sessionFiles>, send: Send): Promise<void> {
  const offset = readStored(cursor, cursorSchema)?.offset ?? 0;
  const size = statSync(journal, { throwIfNoEntry: false })?.size ?? offset;
  if (size === offset) return;
  for (const { bytes, end, unfinished } of chunksOf(journal, size < offset ? 0 : offset, BATCH_BYTES)) {
    if (unfinished) return;
    const records = [...linesOf(bytes)].flatMap((line) => parseRecord(line.toString()) ?? []);
    if (records.length > 0) await send(records);
    if (existsSync(journal)) writeStored(cursor, { version: 1, offset: end });
  }
}
