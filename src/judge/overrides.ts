import { rmSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import type { Call } from '../core/call.ts';
import { stops } from '../core/decision.ts';
import { statOf } from '../core/file-cache.ts';
import { sha256 } from '../core/hash.ts';
import type { Locations } from '../core/locations.ts';
import { readStored, writeStored } from '../core/stored.ts';
import type { Match } from '../policy/verdict.ts';

/** A pass that is not used soon has been forgotten by whoever gave it. */
const ONE_USE_MS = 60 * 60_000;

const pauseRecord = z.object({ version: z.literal(1), until: z.number() });
const passRecord = z.union([
  z.object({ version: z.literal(1), session: z.string() }),
  z.object({ version: z.literal(1), until: z.number() }),
]);

const pauseFile = ({ state }: Locations) => `${state}/pause.json`;
const passFile = ({ state }: Locations, fingerprint: string) => join(state, 'passes', `${fingerprint}.json`);

/** When the pause ends, if there is one. */
export function pausedUntil(locations: Locations): number | undefined {
  const file = pauseFile(locations);
  const until = statOf(file) && readStored(file, pauseRecord)?.until;
  return until && until > Date.now() ? until : undefined;
}

export function pause(locations: Locations, until: number): void {
  writeStored(pauseFile(locations), { version: 1, until });
}

export function resume(locations: Locations): void {
  rmSync(pauseFile(locations), { force: true });
}

/** Names a stopped call. The rules are part of it, so a pass does not hold once the call would do something else. */
export function fingerprintOf({ tool, action, input, cwd }: Call, matches: readonly Match[]): string {
  const what = action.kind === 'shell' ? action.command : action.kind === 'other' ? input : action;
  const why = matches.filter(({ decision }) => stops(decision)).map(({ rule, effect }) => [rule, effect?.chain]);
  return sha256(JSON.stringify([tool, what, cwd, why]));
}

/** Lets a call through for the rest of a session, or once if no session is given. */
export function grantPass(locations: Locations, fingerprint: string, session?: string): void {
  const lasts = session ? { session } : { until: Date.now() + ONE_USE_MS };
  writeStored(passFile(locations, fingerprint), { version: 1, ...lasts });
}

/** Whether the user has let this call through. A pass for one use is gone afterwards. */
export function usePass(locations: Locations, fingerprint: string, session: string): boolean {
  const file = passFile(locations, fingerprint);
  const pass = statOf(file) && readStored(file, passRecord);
  if (!pass) return false;
  if ('session' in pass) return pass.session === session;
  try {
    unlinkSync(file);
  } catch {
    // Another call was first, or the pass could never be used up.
    return false;
  }
  return pass.until > Date.now();
}
