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

/** Whether an event is about one tool call, so that its matchers are rules. */
export function carriesCall(event: string): boolean {
  return /Tool|Skill|Permission/.test(event);
}
