import { statSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { readStored, writeStored } from '../core/stored.ts';
import { fileNameOf, sessionFiles, sessionNames, sizeOf } from './files.ts';
import { takeInSpool } from './intake.ts';
import { TERMINAL_SESSION } from './spool.ts';
import { summarise } from './summary.ts';
import { type Summary, summarySchema } from './summary-schema.ts';
import { totalTokens } from './tokens.ts';

const overviewSchema = summarySchema
  .pick({ id: true, project: true, started: true, ended: true, toolCalls: true, asked: true, denied: true })
  .extend({
    tests: summarySchema.shape.tests,
    agents: z.array(summarySchema.shape.main.pick({ id: true, type: true, toolCalls: true, ended: true })),
    rules: summarySchema.shape.rules,
    totalTokens: z.number(),
    costUsd: z.number().optional(),
  });

/** A session's line in a list of all. */
export type Overview = z.infer<typeof overviewSchema>;

/** Each overview with its journal's name and size, which spares opening thousands of summaries. */
const indexSchema = z.object({
  version: z.literal(1),
  sessions: z.array(z.object({ name: z.string(), size: z.number(), overview: overviewSchema })),
});

export function indexFile(state: string): string {
  return join(state, 'sessions.json');
}

/** Every recorded session, the latest first. */
export async function listSessions(state: string): Promise<Overview[]> {
  await takeInSpool(state);
  const known = new Map(readStored(indexFile(state), indexSchema)?.sessions.map((row) => [row.name, row]));
  const sessions: z.infer<typeof indexSchema>['sessions'] = [];
  for (const name of sessionNames(state)) {
    const size = sizeOf(sessionFiles(state, name).journal);
    const row = known.get(name);
    if (row?.size === size) sessions.push(row);
    else {
      const summary = await summarise(state, name);
      if (summary) sessions.push({ name, size, overview: overviewOf(summary) });
    }
  }
  try {
    const changed = sessions.length !== known.size || sessions.some((row) => row !== known.get(row.name));
    if (changed) writeStored(indexFile(state), { version: 1, sessions });
  } catch {
    // The index only saves time.
  }
  return sessions.map(({ overview }) => overview).sort((a, b) => b.ended - a.ended);
}

function overviewOf(summary: Summary): Overview {
  return overviewSchema.parse({ ...summary, totalTokens: totalTokens(summary.tokens) });
}

/** The file name of the session that a user means by an id, the start of one, or `last`. */
export async function findSession(state: string, wanted: string, among?: string[]): Promise<string> {
  await takeInSpool(state);
  const names = among ?? sessionNames(state);
  if (names.length === 0) throw new Error('no session has been recorded yet');
  if (names.includes(fileNameOf(wanted))) return fileNameOf(wanted);
  if (wanted === 'last') return latestOf(state, names);
  const [first, ...others] = names.filter((name) => name.startsWith(wanted));
  if (!first) throw new Error(`no session starts with ${wanted}. \`hookgate sessions\` lists them.`);
  if (others.length === 0) return first;
  throw new Error(`${others.length + 1} sessions start with ${wanted}: ${[first, ...others.slice(0, 4)].join(', ')}`);
}

/** File times are coarse, so the records decide among the few journals that were written last. */
async function latestOf(state: string, names: string[]): Promise<string> {
  const written = names.map((name) => ({ name, time: statSync(sessionFiles(state, name).journal).mtimeMs }));
  const candidates = written.sort((a, b) => b.time - a.time).slice(0, 4);
  let latest = { name: candidates[0]?.name ?? '', ended: 0 };
  for (const { name } of candidates.filter(({ name }) => name !== TERMINAL_SESSION)) {
    const ended = (await summarise(state, name))?.ended ?? 0;
    if (ended > latest.ended) latest = { name, ended };
  }
  return latest.name;
}

/** The summary of the session that a user means. */
export async function summaryOf(state: string, wanted: string): Promise<Summary> {
  const name = await findSession(state, wanted);
  const summary = await summarise(state, name);
  if (!summary) throw new Error(`${sessionFiles(state, name).journal} holds no record that can be read`);
  return summary;
}

/** How often each type of subagent ran, and when it last did, in one project or in all. */
export async function agentUse(state: string, project?: string) {
  const use = new Map<string, { runs: number; lastUsed: number }>();
  for (const session of await listSessions(state)) {
    if (project && session.project !== project) continue;
    for (const { type, ended } of session.agents) {
      const { runs = 0, lastUsed = 0 } = use.get(type) ?? {};
      use.set(type, { runs: runs + 1, lastUsed: Math.max(lastUsed, ended) });
    }
  }
  return use;
}
