import type { Listener } from '../listener.ts';

/** UNBUILT */
export function takeSnapshots(): Listener {
  return () => {};
}
