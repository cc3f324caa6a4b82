import * as z from 'zod';
import { HOOK_EVENTS } from './events.ts';

// The shapes that Claude Code demands of its settings. It drops a file that breaks one, and says nothing in `-p`.

/** Every event of the client, whether or not hookgate registers for it. */
export const EVENTS = new Set([
  ...HOOK_EVENTS,
  ...`PostToolBatch PermissionDenied Interrupt CwdChanged InstructionsLoaded UserPromptExpansion StopFailure PreCompact
    PostCompact PreModelSwitch PostModelSwitch Setup TeammateIdle TaskCreated TaskCompleted Elicitation ElicitationResult
    WorktreeCreate WorktreeRemove FileChanged DirectoryAdded MessageDisplay`.split(/\s+/),
]);

const common = z.object({
  if: z.string().optional(),
  timeout: z.number().positive().optional(),
  statusMessage: z.string().optional(),
  once: z.boolean().optional(),
});
const hookSchema = z.discriminatedUnion('type', [
  common.extend({
    type: z.literal('command'),
    command: z.string(),
    args: z.array(z.string()).optional(),
    shell: z.enum(['bash', 'powershell']).optional(),
    async: z.boolean().optional(),
  }),
  common.extend({ type: z.literal('http'), url: z.url() }),
  common.extend({ type: z.literal('mcp_tool'), server: z.string(), tool: z.string() }),
  common.extend({ type: z.enum(['prompt', 'agent']), prompt: z.string() }),
]);

/** One item in an event's list. */
export const groupSchema = z.object({ matcher: z.string().optional(), hooks: z.array(hookSchema) });

/** A command written straight into an event's list, as blog posts have it. */
export const flatSchema = z
  .object({
    matcher: z.string().optional(),
    hook: z.string().optional(),
    command: z.string().optional(),
    timeout: z.coerce.number().positive().optional(),
    hooks: z.never().optional(),
    args: z.never().optional(),
  })
  .or(z.string().transform((hook) => ({ hook, matcher: undefined, command: undefined, timeout: undefined })));

export const PERMISSION_MODES = ['default', 'manual', 'acceptEdits', 'plan', 'auto', 'dontAsk', 'bypassPermissions'];

const list = z.array(z.unknown());

/** The keys beside `hooks` that people write by hand. The client has many more, and ignores those that it lacks. */
export const commonKeysSchema = z
  .object({
    permissions: z
      .object({
        allow: list,
        ask: list,
        deny: list,
        additionalDirectories: z.array(z.string()),
        defaultMode: z.string(),
      })
      .partial(),
    env: z.object({}),
    model: z.string(),
    outputStyle: z.string(),
    statusLine: z.object({ type: z.literal('command'), command: z.string() }),
    cleanupPeriodDays: z.number(),
    includeCoAuthoredBy: z.boolean(),
    enableAllProjectMcpServers: z.boolean(),
    enabledMcpjsonServers: z.array(z.string()),
    enabledPlugins: z.object({}),
    alwaysThinkingEnabled: z.boolean(),
    disableAllHooks: z.boolean(),
    sandbox: z.object({}),
  })
  .partial();
