import type { Listener } from '../listener.ts';

/** UNBUILT */
export function watchTeams(): Listener {
  return () => {};
}
