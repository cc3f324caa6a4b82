import type { Listener } from '../listener.ts';

/** UNBUILT */
export function keepJournal(): Listener {
  return () => {};
}
