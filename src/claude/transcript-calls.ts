import { statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import * as z from 'zod';
import type { Action, Agent, Call, PermissionMode } from '../core/call.ts';
import { chunksOf, linesOf } from '../core/lines.ts';
import { parseStored } from '../core/stored.ts';
import { modeOf } from './payload.ts';
import { actionOf, toolName } from './tools.ts';
import { agentIdOf, agentMeta, subagentTranscripts, transcriptsUnder } from './transcript-files.ts';
import { linesIn, type Progress } from './transcript-lines.ts';

/** The transcripts of one past session, its own first. */
export interface PastSession {
  readonly id: string;
  readonly files: string[];
}

export interface PastCall {
  readonly call: Call;
  readonly time?: string;
  /** The folder that the session started in. */
  readonly project: string;
}

const toolUseSchema = z.object({
  id: z.string(),
  name: z.string(),
  input: z.custom<Call['input']>((input) => input instanceof Object),
});

/** The sessions in a folder of transcripts, or the one whose transcript is named. */
export function sessionsAt(path: string): PastSession[] {
  const files = statSync(path).isDirectory() ? transcriptsUnder(path) : [path, ...subagentTranscripts(path)];
  const sessions = new Map<string, PastSession>();
  for (const file of files.sort()) {
    const owner = ownerOf(file);
    if (!owner) continue;
    const session = sessions.get(owner) ?? { id: basename(owner), files: [] };
    sessions.set(owner, session);
    if (agentIdOf(file)) session.files.push(file);
    else session.files.unshift(file);
  }
  return [...sessions.values()];
}

/** The path of the transcript of the session that a file belongs to, without its extension. */
function ownerOf(file: string): string | undefined {
  const nested = file.lastIndexOf('/subagents/');
  if (!agentIdOf(file)) return file.includes('/subagents/workflows/') ? undefined : file.replace(/\.jsonl$/, '');
  if (nested >= 0) return file.slice(0, nested);
  // Some versions kept a subagent's transcript beside its session's.
  const [first] = chunksOf(file);
  const [line] = first ? linesOf(first.bytes, '"sessionId"') : [];
  const session = parseStored(String(line), z.object({ sessionId: z.string() }))?.sessionId;
  return join(dirname(file), session ?? basename(file, '.jsonl'));
}

/** Each tool call of a session and its subagents, once. */
export function* callsIn({ files }: PastSession, progress: Progress): Generator<PastCall> {
  const seen = new Set<string>();
  /** Older transcripts name no agent's type, but an agent's first message is the prompt that it was started with. */
  const typesByPrompt = new Map<unknown, string>();
  /** The oldest hold subagents' lines among the session's own, linked to each other. */
  const sidechains = new Map<unknown, Agent>();
  let project: string | undefined;
  let mode: PermissionMode = 'default';

  for (const file of files) {
    const id = agentIdOf(file);
    let owner: Agent | undefined;
    for (const line of linesIn(file, progress, !id)) {
      const content = line.message?.content;
      const started = (id?: string) => ({ id, type: typesByPrompt.get(content) });
      let agent: Agent = {};
      if (id) agent = owner ??= { id, type: agentMeta(file)?.type ?? started().type };
      else if (line.isSidechain) {
        agent = sidechains.get(line.parentUuid) ?? started(line.uuid ?? 'sidechain');
        if (line.uuid) sidechains.set(line.uuid, agent);
      }
      project ??= line.cwd ?? undefined;
      if (line.permissionMode) mode = modeOf(line.permissionMode);

      for (const block of line.type === 'assistant' && Array.isArray(content) ? content : []) {
        const use = Object(block).type === 'tool_use' ? toolUseSchema.safeParse(block).data : undefined;
        if (!use || seen.has(use.id)) continue;
        seen.add(use.id);
        const call = callOf(use, agent, line.cwd ?? project ?? '/', mode);
        if (call.action.kind === 'spawn' && use.input.prompt) typesByPrompt.set(use.input.prompt, call.action.type);
        yield { call, time: line.timestamp ?? undefined, project: project ?? call.cwd };
      }
    }
  }
}

function callOf(
  { id, name, input }: z.infer<typeof toolUseSchema>,
  agent: Agent,
  cwd: string,
  mode: PermissionMode,
): Call {
  const tool = toolName(name);
  let action: Action = { kind: 'other' };
  try {
    action = actionOf(tool, input);
  } catch {
    // The client turns a malformed call down before any hook sees it.
  }
  return { id, tool, input, action, agent, cwd, mode };
}
