import type { Listener } from '../listener.ts';

/** UNBUILT */
export function watchTestRuns(): Listener {
  return () => {};
}
