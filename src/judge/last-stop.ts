import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { statOf } from '../core/file-cache.ts';
import { sha256 } from '../core/hash.ts';
import type { Site } from '../core/locations.ts';
import { isWithin } from '../core/paths.ts';
import { realPath } from '../core/real-path.ts';
import { readStored, writeStored } from '../core/stored.ts';

const stopRecord = z.object({
  version: z.literal(1),
  time: z.number(),
  session: z.string(),
  project: z.string(),
  agent: z.string(),
  tool: z.string(),
  /** Redacted. */
  subject: z.string(),
  fingerprint: z.string(),
  /** The narrowest rule that names this call. A call that holds a secret has none. */
  exception: z.string().optional(),
  rules: z.array(z.object({ rule: z.string(), layer: z.string(), reason: z.string() })),
});

/** A call that was asked about or denied, kept for `hookgate allow`. */
export type StoppedCall = z.infer<typeof stopRecord>;

export function rememberStop({ locations }: Site, stop: StoppedCall): void {
  writeStored(join(locations.state, 'stops', `${sha256(stop.project).slice(0, 32)}.json`), stop);
}

/** The last call that was stopped in this project. Outside every project that has one, the last of all. */
export function lastStop({ locations, project }: Site): StoppedCall | undefined {
  const folder = join(locations.state, 'stops');
  const stops = (statOf(folder) ? readdirSync(folder) : [])
    .flatMap((name) => readStored(join(folder, name), stopRecord) ?? [])
    .sort((a, b) => b.time - a.time);
  const isCheckout = statOf(join(project, '.git')) !== undefined;
  const real = realPath(project);
  const here = stops.find((stop) => isWithin(real, realPath(stop.project)) || isWithin(realPath(stop.project), real));
  return here ?? (isCheckout ? undefined : stops[0]);
}
