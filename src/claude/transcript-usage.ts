import { statSync } from 'node:fs';
import { setImmediate as pause } from 'node:timers/promises';
import * as z from 'zod';
import { chunksOf, linesOf } from '../core/lines.ts';
import { parseStored } from '../core/stored.ts';
import { agentIdOf, subagentTranscripts } from './transcript-files.ts';

export const tokensSchema = z.object({
  input: z.number(),
  output: z.number(),
  cacheRead: z.number(),
  cacheWrite: z.number(),
});
export type Tokens = z.infer<typeof tokensSchema>;
export const TOKEN_KINDS = tokensSchema.keyof().options;

/** What a session has used, and how far its transcripts have been read. */
export const usageSchema = z.object({
  /** By agent id, which is empty for the main agent. */
  offsets: z.array(z.tuple([z.string(), z.number()])),
  /** What was counted for the latest messages, whose other lines may be yet to come. */
  counted: z.array(z.tuple([z.string(), tokensSchema])),
  spent: z.array(tokensSchema.extend({ agent: z.string(), model: z.string() })),
  costUsd: z.number().optional(),
});
type Usage = z.infer<typeof usageSchema>;

const REMEMBERED_MESSAGES = 100;
const amount = z.number().catch(0);

const lineSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('cost-state'), totalCostUSD: z.number() }),
  z.object({
    type: z.literal('assistant'),
    message: z.object({
      id: z.string(),
      model: z.string(),
      usage: z
        .object({
          input_tokens: amount,
          output_tokens: amount,
          cache_read_input_tokens: amount,
          cache_creation_input_tokens: amount,
        })
        .transform((usage) => ({
          input: usage.input_tokens,
          output: usage.output_tokens,
          cacheRead: usage.cache_read_input_tokens,
          cacheWrite: usage.cache_creation_input_tokens,
        })),
    }),
  }),
]);

export function noTokens(): Tokens {
  return { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
}

/** Adds what has been appended to a session's transcripts since they were last read. Other work goes on meanwhile. */
export async function catchUp(usage: Usage, transcript: string): Promise<void> {
  const offsets = new Map(usage.offsets);
  const counted = new Map(usage.counted);
  for (const file of [...subagentTranscripts(transcript), transcript]) {
    const agent = agentIdOf(file) ?? '';
    const from = offsets.get(agent) ?? 0;
    if (readableSize(file) <= from) continue;
    for (const { bytes, end, unfinished } of chunksOf(file, from)) {
      for (const needle of ['"usage":', '"cost-state"']) {
        for (const line of linesOf(bytes, needle)) count(usage, counted, agent, line);
      }
      if (!unfinished) offsets.set(agent, end);
      await pause();
    }
  }
  usage.offsets = [...offsets];
  usage.counted = [...counted].slice(-REMEMBERED_MESSAGES);
}

function readableSize(file: string): number {
  const found = statSync(file, { throwIfNoEntry: false });
  return found?.isFile() ? found.size : 0;
}

/** Each line of a message repeats its usage, which may have grown since the line before. */
function count(usage: Usage, counted: Map<string, Tokens>, agent: string, bytes: Buffer): void {
  const line = parseStored(bytes.toString('latin1'), lineSchema);
  if (line?.type === 'cost-state') usage.costUsd = line.totalCostUSD;
  if (line?.type !== 'assistant') return;
  const { id, model, usage: now } = line.message;
  const before = counted.get(id) ?? noTokens();
  counted.set(id, before);
  for (const kind of TOKEN_KINDS) {
    if (now[kind] <= before[kind]) continue;
    spentBy(usage, agent, model)[kind] += now[kind] - before[kind];
    before[kind] = now[kind];
  }
}

function spentBy({ spent }: Usage, agent: string, model: string): Tokens {
  const known = spent.find((row) => row.agent === agent && row.model === model);
  if (known) return known;
  const row = { agent, model, ...noTokens() };
  spent.push(row);
  return row;
}
