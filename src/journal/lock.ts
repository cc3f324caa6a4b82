import { closeSync, fstatSync, futimesSync, openSync, rmSync, statSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { makeFolder } from './files.ts';

/** A lock that has not been touched for this long was left by a process that died or hangs. */
export const STALE_MS = 2000;

/**
 * The right to append to the journals. It is held for one turn of the event loop, so that a command can take the spool
 * in whether or not a daemon runs.
 */
export class Lock {
  readonly #state: string;
  readonly #file: string;
  #held?: { descriptor: number; touched: number };

  constructor(state: string) {
    this.#state = state;
    this.#file = join(state, 'journal.lock');
  }

  /** Takes or renews the lock. False if another writer has it. */
  take(): boolean {
    const now = Date.now();
    if (!this.#held) {
      const descriptor = this.#create() ?? this.#takeOver(now);
      if (descriptor === undefined) return false;
      this.#held = { descriptor, touched: now };
      setImmediate(() => this.release());
    } else if (now - this.#held.touched > STALE_MS / 4) {
      futimesSync(this.#held.descriptor, now / 1000, now / 1000);
      this.#held.touched = now;
    }
    return true;
  }

  release(): void {
    if (!this.#held) return;
    const { descriptor } = this.#held;
    this.#held = undefined;
    try {
      // With no link left, the lock was taken over, and the file of that name is another writer's.
      if (fstatSync(descriptor).nlink > 0) unlinkSync(this.#file);
    } catch {
      // A lock that cannot be removed goes stale.
    }
    closeSync(descriptor);
  }

  #create(): number | undefined {
    try {
      return openSync(this.#file, 'wx', 0o600);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'ENOENT') makeFolder(this.#state);
      else if (code !== 'EEXIST') throw error;
      return undefined;
    }
  }

  #takeOver(now: number): number | undefined {
    const touched = statSync(this.#file, { throwIfNoEntry: false })?.mtimeMs;
    if (touched !== undefined) {
      if (Math.abs(now - touched) < STALE_MS) return undefined;
      rmSync(this.#file, { force: true });
    }
    return this.#create();
  }
}
