import type { Listener } from '../listener.ts';

/** UNBUILT */
export function watchOverrides(): Listener {
  return () => {};
}
