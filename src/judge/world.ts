import { readFileSync } from 'node:fs';
import { kindOf, statOf, unlessUnreadable } from '../core/file-cache.ts';
import { realPath } from '../core/real-path.ts';
import type { Answers, World } from '../core/world.ts';
import { entriesOf } from './listings.ts';

const LARGEST_TEXT = 2 * 2 ** 20;

/** The machine as one call sees it. Each fact is looked up once, so every pass over the call sees the same. */
export interface Inquiry {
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
}

export function thisMoment(): Moment {
  return { disk: diskWorld(), facts: new Map() };
}

export function inquire(answers: () => Answers, { disk, facts } = thisMoment()): Inquiry {
  const known = new Map<string, unknown>();
  let source: Answers | undefined;
  let wanted: (() => Promise<void>)[] = [];

  const world: World = {
    ...disk,
    ask(question, ...args) {
      const key = JSON.stringify([question, args]);
      if (!known.has(key)) {
        known.set(key, undefined);
        wanted.push(async () => {
          source ??= answers();
          const answer = source[question] as (...given: typeof args) => Promise<unknown>;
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
    unanswered: () => [...known.values()].includes(undefined),
  };
}

/** The files as they are now, with no question answered. */
export function diskWorld(): World {
  const world: World = {
    kind: remembered(kindOf),
    realPath: remembered((path) => realPath(path, world.realPath)),
    text: remembered((file) => {
      const stats = statOf(file);
      if (!stats?.isFile() || stats.size > LARGEST_TEXT) return undefined;
      return unlessUnreadable(() => new TextDecoder().decode(readFileSync(file)));
    }),
    entries: remembered((folder) => unlessUnreadable(() => entriesOf(folder)) ?? []),
    list: (folder) => world.entries(folder).map(({ name }) => name),
    ask: () => undefined,
  };
  return world;
}

function remembered<Value>(look: (path: string) => Value): (path: string) => Value {
  const seen = new Map<string, Value>();
  return (path) => {
    if (!seen.has(path)) seen.set(path, look(path));
    return seen.get(path) as Value;
  };
}
