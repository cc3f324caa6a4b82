import { setImmediate as pause } from 'node:timers/promises';
import * as z from 'zod';
import { agentMeta, agentTranscript } from '../claude/transcript-files.ts';
import { catchUp, noTokens, TOKEN_KINDS, usageSchema } from '../claude/transcript-usage.ts';
import { chunksOf, linesOf } from '../core/lines.ts';
import { readStored, writeStored } from '../core/stored.ts';
import { sessionFiles, sizeOf } from './files.ts';
import { settle, stepSchema } from './ledger.ts';
import { parseRecord } from './record.ts';
import { type Summary, summarySchema } from './summary-schema.ts';
import { blankAgent, blankSummary, countRecord, countStep, rowOf } from './tally.ts';

/** Where the counting stands, so that the next summary reads only what is new. */
const tallySchema = z.object({
  version: z.literal(1),
  offset: z.number(),
  counts: summarySchema.optional(),
  open: z.array(stepSchema),
  transcript: z.string().optional(),
  usage: usageSchema,
});
type Tally = z.infer<typeof tallySchema>;

/**
 * Brings the summary of the session with this file name up to date, and stores it where that is possible. With
 * `mustStore`, failing to is an error. A journal with no readable record has none.
 */
export async function summarise(state: string, name: string, { mustStore = false } = {}): Promise<Summary | undefined> {
  const files = sessionFiles(state, name);
  const size = sizeOf(files.journal);
  if (size === 0) return undefined;
  const stored = readStored(files.tally, tallySchema);
  const tally = stored && stored.offset <= size ? stored : blankTally();
  await countJournal(tally, files.journal);
  if (!tally.counts) return undefined;
  const summary = structuredClone(tally.counts);
  if (tally.transcript) {
    await catchUp(tally.usage, tally.transcript).catch((error: Error) => {
      summary.problems.push({ time: summary.ended, message: `tokens were not counted: ${error.message}` });
    });
  }
  complete(summary, tally);
  try {
    writeStored(files.tally, tally);
    writeStored(files.summary, summary);
  } catch (error) {
    // Both can be derived again, and a journal on a read-only disk must stay readable.
    if (mustStore) throw error;
  }
  return summary;
}

function blankTally(): Tally {
  return { version: 1, offset: 0, open: [], usage: { offsets: [], counted: [], spent: [] } };
}

async function countJournal(tally: Tally, journal: string): Promise<void> {
  for (const { bytes, end, unfinished } of chunksOf(journal, tally.offset)) {
    if (unfinished) return;
    for (const line of linesOf(bytes)) {
      const record = parseRecord(line.toString());
      if (!record) continue;
      tally.counts ??= blankSummary(record);
      tally.transcript = record.transcript ?? tally.transcript;
      countRecord(tally.counts, record);
      for (const step of settle(tally.open, record)) countStep(tally.counts, step);
    }
    tally.offset = end;
    await pause();
  }
}

/** Adds what may still change: the calls that are open, and the tokens. */
function complete(summary: Summary, { open, usage, transcript = '' }: Tally): void {
  for (const step of open) countStep(summary, step);
  for (const { agent: id, model, ...tokens } of usage.spent) {
    const agent = id
      ? (summary.agents.find((row) => row.id === id) ?? unheardOf(summary, id, transcript))
      : summary.main;
    agent.tokens.push({ model, ...tokens });
    const total = rowOf(summary.tokens, (row) => row.model === model, { model, ...noTokens() });
    for (const kind of TOKEN_KINDS) total[kind] += tokens[kind];
  }
  summary.costUsd = usage.costUsd;
  summary.repeatedFailures = summary.repeatedFailures
    .filter(({ times }) => times > 1)
    .sort((a, b) => b.times - a.times);
  summary.tools.sort((a, b) => b.calls - a.calls);
  for (const moments of [summary.stops, summary.pushes]) moments.sort((a, b) => a.time - b.time);
}

/** A subagent that has a transcript and no record, because it ran before hookgate was installed. */
function unheardOf(summary: Summary, id: string, transcript: string) {
  const meta = agentMeta(agentTranscript(transcript, id));
  const agent = { ...blankAgent(id, meta?.type ?? 'subagent', summary.started), parent: meta?.parent };
  summary.agents.push(agent);
  return agent;
}
