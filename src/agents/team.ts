import { LRUCache } from 'lru-cache';
import type { Agent } from '../core/call.ts';

/** An agent that ends at `maxTurns` or is killed reports no stop, so one that is silent this long counts as gone. */
const SILENCE_MS = 15 * 60_000;

interface Member {
  readonly name: string;
  /** For each file that it has edited, the other agents that it has been told of. */
  readonly files: LRUCache<string, Set<string>>;
}

/** A call that starts an agent. */
interface Launch {
  readonly parent: Agent;
  readonly type: string;
  /** The agent, once it is known. */
  id?: string;
  inBackground?: boolean;
}

/** What the agents of one session are doing, as far as it concerns the others. Its size is bounded. */
export class Team {
  readonly #running = new LRUCache<string, Member>({ max: 100, ttl: SILENCE_MS, updateAgeOnGet: true });
  readonly #failures = new LRUCache<string, number>({ max: 200 });
  /** By the call's id. */
  readonly #launches = new LRUCache<string, Launch>({ max: 100 });

  /** Notes that a subagent is at work. */
  hear(id: string, name: string): void {
    if (!this.#running.get(id))
      this.#running.set(id, { name, files: new LRUCache({ maxSize: 500, sizeCalculation: () => 1 }) });
  }

  launch(callId: string, launch: Launch): void {
    this.#launches.set(callId, launch);
  }

  /** The parent of an agent that starts. The latest call for its type tells: an earlier one may have been refused. */
  claim(id: string, type: string): Agent | undefined {
    const launches = [...this.#launches.values()];
    const launch =
      launches.find((each) => each.id === id) ??
      launches.find((each) => !each.id && each.type.toLowerCase() === type.toLowerCase());
    if (launch) launch.id = id;
    return launch?.parent;
  }

  end(id: string): void {
    this.#running.delete(id);
  }

  endLaunch(callId: string): void {
    this.end(this.#launches.get(callId)?.id ?? '');
    this.#launches.delete(callId);
  }

  /** When the user has the word again, only agents in the background can still be at work. */
  endForeground(): void {
    const kept = [...this.#launches.values()].filter(({ inBackground }) => inBackground).map(({ id }) => id);
    for (const id of [...this.#running.keys()]) if (!kept.includes(id)) this.end(id);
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

  /** After an edit, any command may end otherwise, but for the one that makes that edit each time. */
  forgetFailures(but?: string): void {
    for (const attempt of [...this.#failures.keys()]) if (attempt !== but) this.#failures.delete(attempt);
  }
}
