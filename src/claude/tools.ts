import * as z from 'zod';
import type { Action, Call } from '../core/call.ts';
import { describeIssues } from './malformed.ts';

const replacement = z
  .object({ old_string: z.string(), new_string: z.string(), replace_all: z.boolean().optional() })
  .transform((edit) => ({ before: edit.old_string, after: edit.new_string, everywhere: edit.replace_all }));

const shell = z
  .object({ command: z.string(), run_in_background: z.boolean().optional().catch(undefined) })
  .transform((input): Action => ({ kind: 'shell', command: input.command, background: input.run_in_background }));

const listing = z
  .object({ path: z.string().nullish() })
  .transform(({ path }): Action => ({ kind: 'search', path: path || '.', showsContent: false }));

const ACTIONS = new Map<string, z.ZodType<Action>>(
  Object.entries({
    Bash: shell,
    Monitor: shell.or(z.object({ command: z.undefined().optional() }).transform((): Action => ({ kind: 'other' }))),
    PowerShell: z.object({ command: z.string() }).transform(({ command }): Action => ({ kind: 'powershell', command })),
    Read: z.object({ file_path: z.string() }).transform((input): Action => ({ kind: 'read', path: input.file_path })),
    Glob: listing,
    LS: listing,
    Grep: z
      .object({ path: z.string().nullish(), glob: z.string().nullish(), output_mode: z.string().nullish() })
      .transform(
        ({ path, glob, output_mode }): Action => ({
          kind: 'search',
          path: path || '.',
          glob: glob ?? undefined,
          showsContent: output_mode === 'content',
        }),
      ),
    Write: z
      .object({ file_path: z.string(), content: z.string().catch('') })
      .transform((input): Action => ({ kind: 'write', path: input.file_path, content: input.content })),
    Edit: z.looseObject({ file_path: z.string() }).transform((input): Action => {
      const edit = replacement.safeParse(input).data;
      return { kind: 'edit', path: input.file_path, edits: edit ? [edit] : [] };
    }),
    MultiEdit: z
      .object({ file_path: z.string(), edits: z.array(replacement).catch([]) })
      .transform((input): Action => ({ kind: 'edit', path: input.file_path, edits: input.edits })),
    NotebookEdit: z
      .object({ notebook_path: z.string() })
      .transform((input): Action => ({ kind: 'edit', path: input.notebook_path, edits: [] })),
    WebFetch: z.object({ url: z.string() }).transform(({ url }): Action => ({ kind: 'fetch', url })),
    Agent: z
      .object({ subagent_type: z.string().nullish() })
      .transform((input): Action => ({ kind: 'spawn', type: input.subagent_type || 'general-purpose' })),
  }),
);

/** The client's own tools, past and present. MCP tools start with `mcp__`. */
export const TOOLS: readonly string[] = [
  ...ACTIONS.keys(),
  ...`Artifact AskUserQuestion BashOutput CronCreate CronDelete CronList EnterPlanMode EnterWorktree ExitPlanMode
    ExitWorktree KillBash KillShell ListAgents ListMcpResourcesTool LSP NotebookRead PushNotification ReadMcpResourceTool
    RemoteTrigger ReportFindings ScheduleWakeup SendMessage Skill SlashCommand SubagentHandback TaskCreate TaskGet
    TaskList TaskOutput TaskStop TaskUpdate TeamCreate TeamDelete TodoRead TodoWrite ToolSearch WebSearch Workflow`.split(
    /\s+/,
  ),
];

/** A tool's present name: `Task` became `Agent`. */
export function toolName(name: string): string {
  return name === 'Task' ? 'Agent' : name;
}

/** What a call of a tool sets out to do. Throws if a known tool's input lacks what the tool needs. */
export function actionOf(tool: string, input: unknown): Action {
  const parsed = ACTIONS.get(tool)?.safeParse(input);
  if (parsed?.error) throw new Error(`the input of ${tool} is malformed: ${describeIssues(parsed.error)}`);
  return parsed?.data ?? { kind: 'other' };
}

/** A Bash call that no client made, for trying a policy. `agent` is a subagent's type, or `main`. */
export function shellCall(command: string, cwd: string, agent = 'main'): Call {
  const caller = agent === 'main' ? {} : { id: `trial-${agent}`, type: agent };
  return { tool: 'Bash', input: { command }, action: { kind: 'shell', command }, agent: caller, cwd, mode: 'default' };
}
