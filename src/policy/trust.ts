import { join } from 'node:path';
import * as z from 'zod';
import { sha256 } from '../core/hash.ts';
import type { Site } from '../core/locations.ts';
import { realPath } from '../core/real-path.ts';
import { readStored, writeStored } from '../core/stored.ts';

const trustRecord = z.object({ version: z.literal(1), project: z.string(), hash: z.string() });

export function projectPolicyFile(project: string): string {
  return join(project, '.claude/hookgate.yaml');
}

/** Where the hash of a project's trusted policy is kept. */
export function trustFile({ locations, project }: Site): string {
  return join(locations.state, 'trust', `${sha256(realPath(project)).slice(0, 32)}.json`);
}

/** Whether the user has trusted exactly this text as the project's policy. */
export function isTrusted(site: Site, text: string): boolean {
  return readStored(trustFile(site), trustRecord)?.hash === sha256(text);
}

export function trust(site: Site, text: string): void {
  writeStored(trustFile(site), { version: 1, project: site.project, hash: sha256(text) });
}
