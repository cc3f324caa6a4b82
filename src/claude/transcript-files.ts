import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import * as z from 'zod';
import { readStored } from '../core/stored.ts';

const metaSchema = z
  .object({ agentType: z.string().optional(), parentAgentId: z.string().nullish(), spawnDepth: z.number().optional() })
  .transform((meta) => ({ type: meta.agentType, parent: meta.parentAgentId ?? undefined, depth: meta.spawnDepth }));

function subagentsFolder(transcript: string): string {
  return join(transcript.replace(/\.jsonl$/, ''), 'subagents');
}

/** Every transcript under a folder, at any depth. A folder that cannot be read has none. */
export function transcriptsUnder(folder: string): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return transcriptsUnder(path);
      return entry.name.endsWith('.jsonl') ? [path] : [];
    });
  } catch {
    return [];
  }
}

/** The transcripts of the subagents of a session. */
export function subagentTranscripts(transcript: string): string[] {
  return transcriptsUnder(subagentsFolder(transcript)).filter(agentIdOf);
}

/** The subagent that a transcript belongs to. A session's own transcript has none. */
export function agentIdOf(transcript: string): string | undefined {
  return /^agent-(.+)\.jsonl$/.exec(basename(transcript))?.[1];
}

/** The type and parent that the client noted beside a subagent's transcript. */
export function agentMeta(agentTranscript: string): z.infer<typeof metaSchema> | undefined {
  return readStored(agentTranscript.replace(/\.jsonl$/, '.meta.json'), metaSchema);
}

/** Where the transcript of a subagent is, unless a workflow started it. */
export function agentTranscript(transcript: string, agentId: string): string {
  return join(subagentsFolder(transcript), `agent-${basename(agentId)}.jsonl`);
}
