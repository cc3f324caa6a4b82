import { LRUCache } from 'lru-cache';

/** An agent that ends at `maxTurns` or is killed reports no stop, so one that is silent this long counts as gone. */
const SILENCE_MS = 15 * 60_000;

interface Member {
  readonly name: string;
  readonly files: LRUCache<string, Set<string>>;
}

/** What the agents of one session are doing, as far as it concerns the others. Its size is bounded. */
export class Team {
  readonly #running = new LRUCache<string, Member>({ max: 100, ttl: SILENCE_MS, updateAgeOnGet: true });
  readonly #failures = new LRUCache<string, number>({ max: 200 });
  /** The agents that calls have started in the background, by the call's id. */
  readonly #launched = new LRUCache<string, string>({ max: 100 });

  /** Notes that a subagent is at work. */
  hear(id: string, name: string): void {
    if (!this.#running.get(id))
      this.#running.set(id, { name, files: new LRUCache({ maxSize: 500, sizeCalculation: () => 1 }) });
  }

  launch(callId: string, id: string): void {
    this.#launched.set(callId, id);
  }

  end(id: string): void {
    this.#running.delete(id);
  }

  endLaunched(callId: string): void {
    this.end(this.#launched.get(callId) ?? '');
  }

  endAll(): void {
    this.#running.clear();
  }

  /** Notes a subagent's edit, and names the other running agents that have edited the file, each of them once. */
  edit(id: string, file: string): string[] {
    const own = this.#running.get(id)?.files;
    const told = own?.get(file) ?? new Set();
    own?.set(file, told);
    const others = [...this.#running].filter(
      ([other, { files }]) => other !== id && files.has(file) && !told.has(other),
    );
    for (const [other] of others) told.add(other);
    return others.map(([, { name }]) => name);
  }

  /** Notes a failure, and tells how many there have been in a row. */
  fail(attempt: string): number {
    const times = (this.#failures.get(attempt) ?? 0) + 1;
    this.#failures.set(attempt, times);
    return times;
  }

  succeed(attempt: string): void {
    this.#failures.delete(attempt);
  }

  /** After an edit, any command may end otherwise. */
  forgetFailures(): void {
    if (this.#failures.size > 0) this.#failures.clear();
  }
}
