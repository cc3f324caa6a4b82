import { join } from 'node:path';
import * as z from 'zod';
import { sha256 } from '../core/hash.ts';
import type { Locations } from '../core/locations.ts';
import { readStored, writeStored } from '../core/stored.ts';
import type { Content } from '../git/content.ts';
import type { Layout } from '../git/layout.ts';
import { type Failure, failureSchema } from './failures.ts';
import { resultSchema } from './result.ts';

const RECEIPTS_KEPT = 10;
const CHECKOUTS_KEPT = 50;

export const contentSchema = z.object({
  base: z
    .string()
    .regex(/^[0-9a-f]+$/)
    .optional(),
  files: z.array(z.tuple([z.string(), z.string().nullable()]).readonly()).readonly(),
});

const lastRunSchema = resultSchema.extend({
  root: z.string(),
  at: z.number(),
  full: z.boolean(),
  failures: z.array(failureSchema).optional(),
});
const runsFile = z.object({ version: z.literal(1), runs: z.array(lastRunSchema) });
const receiptsFile = z.object({ version: z.literal(1), receipts: z.array(contentSchema) });

type LastRun = z.infer<typeof lastRunSchema>;

/** A checkout, or a project folder that is in none. */
export type Place = Pick<Layout, 'root' | 'commonDir'>;

/** The last run that passed or failed in a checkout. One with no runs of its own goes by its repository's other checkouts. */
export function lastRunIn(place: Place, locations: Locations): LastRun | undefined {
  const runs = runsOf(place, locations);
  return runs.find(({ root }) => root === place.root) ?? runs[0];
}

/** The failures that stand in a checkout, newest first. A record with no list of them has at most its own. */
export function failuresOf(run: LastRun | undefined): Failure[] {
  return run?.failures ?? (run?.status === 'failed' ? [{ at: run.at, failed: run.failed }] : []);
}

export function keepLastRun(place: Place, locations: Locations, run: Omit<LastRun, 'root'>): void {
  const others = runsOf(place, locations).filter(({ root }) => root !== place.root);
  const runs = [{ ...run, root: place.root }, ...others].slice(0, CHECKOUTS_KEPT);
  writeStored(fileOf('runs', place, locations), { version: 1, runs });
}

/** The contents on which the repository's tests have passed in full, newest first. */
export function receiptsOf(place: Place, locations: Locations): Content[] {
  return readStored(fileOf('receipts', place, locations), receiptsFile)?.receipts ?? [];
}

/** Gives a content its receipt if the tests passed on it, and takes back one that it had if they failed. */
export function settleReceipt(place: Place, locations: Locations, content: Content, passed: boolean): void {
  const key = ({ base, files }: Content) => JSON.stringify([base, files]);
  const others = receiptsOf(place, locations).filter((receipt) => key(receipt) !== key(content));
  const receipts = (passed ? [content, ...others] : others).slice(0, RECEIPTS_KEPT);
  writeStored(fileOf('receipts', place, locations), { version: 1, receipts });
}

function runsOf(place: Place, locations: Locations): LastRun[] {
  return readStored(fileOf('runs', place, locations), runsFile)?.runs ?? [];
}

function fileOf(name: string, { commonDir }: Place, { state }: Locations): string {
  return join(state, 'tests', sha256(commonDir), `${name}.json`);
}
