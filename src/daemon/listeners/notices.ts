import type { Listener } from '../listener.ts';

/** UNBUILT */
export function watchForNotices(): Listener {
  return () => {};
}
