import type { Site } from '../core/locations.ts';
import { openSpool, TERMINAL_SESSION } from '../journal/spool.ts';

/** Puts one of the user's overrides in the journal. One that belongs to no session goes under `terminal`. */
export function recordOverride(
  site: Site,
  action: 'allow' | 'pause' | 'resume',
  detail: string,
  session = TERMINAL_SESSION,
): void {
  const spool = openSpool(site.locations.state);
  spool.append({ session, project: site.project, agent: {} }, { type: 'override', action, detail });
  if (spool.failure) console.error(`hookgate: this could not be recorded: ${spool.failure}`);
}
