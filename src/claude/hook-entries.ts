import { quote } from '../core/quote.ts';
import { GATING_EVENTS } from './events.ts';

/** In seconds, where the client's own limit would cut the user's hooks short. */
const TIMEOUTS: Readonly<Record<string, number>> = { SessionEnd: 60, UserPromptSubmit: 600 };

const WAY_OUT =
  'hookgate cannot run from $hookgate, so this call is blocked: reinstall it and run hookgate install, ' +
  'or delete its entries under hooks in the settings of Claude Code.';

/** What a hook entry has to know without asking the environment, which a project can change. */
export interface Installation {
  readonly packageFolder: string;
  readonly node: string;
  /** Empty where there is none. */
  readonly perl: string;
  readonly socket: string;
  /** `NAME=VALUE` for each variable that decides where hookgate's files are. */
  readonly fixed: readonly string[];
}

export interface HookEntry {
  readonly type: 'command';
  readonly command: string;
  readonly timeout?: number;
  readonly onFailure?: 'block';
}

/** The entry for one event. `exit 2` fails closed on the clients that do not know `onFailure`. */
export function hookEntry(event: string, { packageFolder, node, perl, socket, fixed }: Installation): HookEntry {
  const gates = GATING_EVENTS.has(event);
  const command = [
    `hookgate=${quote(packageFolder)}`,
    `set -- ${[...[event, node, perl, socket].map(quote), ...fixed.map(quoteValue)].join(' ')}`,
    // The relay exits with 2 to refuse, which only an entry that gates a call may pass on.
    `hookgate_refusal=${gates ? 2 : 0}`,
    '[ -r "$hookgate/relay.sh" ] && . "$hookgate/relay.sh"',
    gates ? `echo "${WAY_OUT}" >&2; exit 2` : 'exit 0',
  ].join('; ');
  const timeout = TIMEOUTS[event];
  return { type: 'command', command, ...(timeout && { timeout }), ...(gates && { onFailure: 'block' }) };
}

/** Whether a value in a list of hooks is one of hookgate's entries, from any installation. */
export function isHookEntry(value: unknown): value is HookEntry {
  const { command } = Object(value);
  return typeof command === 'string' && command.startsWith('hookgate=') && command.includes('/relay.sh');
}

function quoteValue(assignment: string): string {
  return assignment.replace(/(?<==).*/s, quote);
}
