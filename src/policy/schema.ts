import * as z from 'zod';
import { HOOK_EVENTS } from '../claude/events.ts';

const rule = z.string().describe("A rule in Claude Code's syntax, such as Bash(git push*) or Read(./private/**).");
const permission = z.union([rule, z.strictObject({ rule, reason: z.string().optional() })]);
const permissions = {
  allow: z.array(permission).optional().describe('Approved without a prompt, unless another rule stops the call.'),
  ask: z.array(permission).optional().describe('Always prompted for, however the call is spelled.'),
  deny: z.array(permission).optional().describe('Refused, however the call is spelled.'),
};

const agent = z.strictObject({
  ...permissions,
  access: z.enum(['read-only', 'no-edit', 'full']).optional(),
  only: z.array(rule).optional().describe('The only tools and commands that the agent may use.'),
  report: z.strictObject({ mustInclude: z.array(z.string()) }).optional(),
});

const level = z.enum(['off', 'log', 'ask', 'deny']);
const ruleSetting = z.union([level, z.strictObject({ level: level.optional(), except: z.array(rule).optional() })]);

const hook = z
  .strictObject({
    matcher: z.string().optional().describe('One rule, or several with | between them.'),
    agent: z.string().optional(),
    timeout: z.number().positive().optional().describe('In seconds.'),
    hook: z.string().optional().describe('A shell command. It gets the payload on standard input.'),
    notify: z.string().optional().describe('A notification for you.'),
    tell: z.string().optional().describe('Context for the model.'),
  })
  .refine((entry) => entry.hook || entry.notify || entry.tell, 'the entry needs one of hook, notify and tell.');

const url = z.url({ protocol: /^https?$/, error: 'this must be an http or https address.' });
const channel = z.union([
  z.enum(['desktop', 'terminal']),
  z.strictObject({ webhook: url }),
  z.strictObject({ slack: url }),
  z.strictObject({ ntfy: url }),
]);

/** What a policy file may hold. */
export const policySchema = z
  .strictObject({
    $schema: z.string(),
    mode: z.enum(['enforce', 'observe']).describe('observe records every decision and enforces none.'),
    permissions: z.strictObject(permissions),
    agents: z
      .record(z.string(), agent)
      .describe('By agent type or glob. main is the main agent, and * every subagent.'),
    limits: z.strictObject({ agentDepth: z.int().min(0), repeatedFailures: z.int().min(1) }).partial(),
    rules: z.record(z.string(), ruleSetting).describe('Built-in rules by id or glob. `hookgate rules` lists them.'),
    push: z
      .strictObject({
        protected: z.array(z.string()).describe("Replaces main, master and the remote's default branch."),
        require: z.array(z.enum(['tests', 'clean-tree'])).describe('A push that does not meet these is denied.'),
      })
      .partial(),
    tests: z
      .strictObject({
        commands: z.array(rule).describe('Commands that count as a full test run.'),
        ignore: z.array(z.string()).describe('Files that can change without voiding a receipt.'),
        announce: z.enum(['notable', 'all']),
      })
      .partial(),
    hooks: z.strictObject(Object.fromEntries(HOOK_EVENTS.map((event) => [event, z.array(hook).optional()]))),
    notify: z
      .strictObject({
        events: z.array(z.enum(['tests', 'denied', 'waiting', 'done', 'subagent'])),
        channels: z.array(channel),
      })
      .partial(),
    export: z.strictObject({ otlp: url.describe('An OTLP/HTTP endpoint for the journal.') }).partial(),
    tested: z
      .array(
        z.strictObject({
          run: z.string(),
          agent: z.string().optional(),
          expect: z.enum(['allow', 'ask', 'deny', 'none']),
        }),
      )
      .describe('Cases for `hookgate test`.'),
  })
  .partial();

/** The part of Claude Code's settings that hookgate takes as policy. */
export const settingsSchema = z.object({
  allowManagedPermissionRulesOnly: z.boolean().optional(),
  permissions: z.object({ ...permissions, additionalDirectories: z.array(z.string()).optional() }).optional(),
});

export type PolicyFile = z.infer<typeof policySchema>;
export type Settings = z.infer<typeof settingsSchema>;
