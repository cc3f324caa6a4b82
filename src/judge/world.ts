import type { Answers, World } from '../core/world.ts';
import { diskWorld } from './disk.ts';

/** The machine as one call sees it. Each fact is looked up once, so every pass over the call sees the same. */
interface Inquiry {
  readonly world: World;
  /** Fetches the facts that were asked for since the last time. Nothing comes back if there were none. */
  fetch(): Promise<unknown> | undefined;
  /** Whether some question has no answer. */
  unanswered(): boolean;
}

/** One look at the machine, which calls can share when nothing runs between them. */
export interface Moment {
  readonly disk: World;
  /** Answers under way or found. */
  readonly facts: Map<string, Promise<unknown>>;
  /** What finds them, from the first question on. */
  answers?: Answers;
}

export function thisMoment(): Moment {
  return { disk: diskWorld(), facts: new Map() };
}

export function inquire(answers: () => Answers, moment = thisMoment()): Inquiry {
  const { disk, facts } = moment;
  const known = new Map<string, unknown>();
  let wanted: (() => Promise<void>)[] = [];

  const world: World = {
    kind: disk.kind,
    realPath: disk.realPath,
    text: disk.text,
    list: disk.list,
    entries: disk.entries,
    ask(question, ...args) {
      const key = JSON.stringify([question, args]);
      if (!known.has(key)) {
        known.set(key, undefined);
        wanted.push(async () => {
          moment.answers ??= answers();
          const answer = moment.answers[question] as (...given: typeof args) => Promise<unknown>;
          if (!facts.has(key)) facts.set(key, answer(...args));
          known.set(key, await facts.get(key));
        });
      }
      return known.get(key) as ReturnType<typeof world.ask<typeof question>>;
    },
  };

  return {
    world,
    fetch() {
      if (wanted.length === 0) return undefined;
      const fetching = wanted.map((fetchOne) => fetchOne());
      wanted = [];
      return Promise.allSettled(fetching);
    },
    unanswered: () => known.size > 0 && [...known.values()].includes(undefined),
  };
}
