import type { EndedTask, Event } from '../core/event.ts';
import { parseEvent } from './payload.ts';

// What a hook is given: which entries an event fires, and the payloads that hookgate has to write itself.

/** The keys under `hooks:` whose entries fire for an event. A skill's command is a call, and a failed call has ended. */
export function hookKeys(event: string): string[] {
  if (event === 'PreSkillShellCommand') return [event, 'PreToolUse'];
  return event === 'PostToolUseFailure' ? [event, 'PostToolUse'] : [event];
}

/** What a matcher is compared with on an event that carries no call, or nothing where the client ignores matchers. */
export function subjectOfEvent(event: Event, payload: Buffer): string | undefined {
  if (event.kind === 'agent-start' || event.kind === 'agent-stop') return event.agent.type ?? '';
  const field = MATCHED_FIELDS[event.name];
  return field && String(JSON.parse(payload.toString())[field] ?? '');
}

const MATCHED_FIELDS: Readonly<Record<string, string>> = {
  SessionStart: 'source',
  ConfigChange: 'source',
  Notification: 'notification_type',
  SessionEnd: 'reason',
};

/** The event as it would be with another input for its call. Throws if the tool cannot take that input. */
export function withInput(payload: Buffer, input: unknown): Event {
  return parseEvent({ ...JSON.parse(payload.toString()), tool_input: input });
}

/** The payload of a background command's launch, with how it ended added to its result. */
export function withEnding(launch: Buffer, { status, exitCode, outputFile }: EndedTask): Buffer {
  const fields = JSON.parse(launch.toString());
  return Buffer.from(
    JSON.stringify({ ...fields, tool_response: { ...fields.tool_response, status, exitCode, outputFile } }),
  );
}

/** The session of a call that only tries the installed entry. The client's own session ids are UUIDs. */
export const PROBE_SESSION = 'hookgate-probe';

export function probePayload(command: string, cwd: string): object {
  return { hook_event_name: 'PreToolUse', session_id: PROBE_SESSION, cwd, tool_name: 'Bash', tool_input: { command } };
}
