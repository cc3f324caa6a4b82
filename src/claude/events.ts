/** The events that `install` registers, which are also the keys under `hooks:` in a policy. */
export const HOOK_EVENTS = [
  'SessionStart',
  'UserPromptSubmit',
  'PreToolUse',
  'PreSkillShellCommand',
  'PermissionRequest',
  'PostToolUse',
  'PostToolUseFailure',
  'Notification',
  'SubagentStart',
  'SubagentStop',
  'Stop',
  'SessionEnd',
  'ConfigChange',
] as const;

/** The events whose answer decides whether a call runs. Only these may block when hookgate fails. */
export const GATING_EVENTS: ReadonlySet<string> = new Set(['PreToolUse', 'PreSkillShellCommand']);

/** Whether the client shows a prompt when this event is answered with `ask`. For a skill's command it has none. */
export function canAsk(event: string): boolean {
  return event === 'PreToolUse';
}

/** Whether an event is about one tool call, so that its matchers are rules. */
export function carriesCall(event: string): boolean {
  return /Tool|Skill|Permission/.test(event);
}
