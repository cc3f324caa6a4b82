import type { Environment } from '../core/locations.ts';
import type { Notification } from './notice.ts';
import { startingWithLetter } from './wording.ts';

const OSC = '\x1b]';
const BELL = '\x07';

/**
 * The escape sequence that makes the user's terminal show a notification. `TERM` is the best clue, as SSH passes it on.
 * A terminal that is not known to show any also rings its bell.
 */
export function terminalSequence({ title, message }: Notification, env: Environment): string {
  const terminal = `${env.TERM} ${env.TERM_PROGRAM} ${env.LC_TERMINAL}`;
  const heading = startingWithLetter(title).replaceAll(';', ',');
  if (/kitty/i.test(terminal)) return `${OSC}99;;${heading}: ${message}${BELL}`;
  if (/foot|rxvt|ghostty|wezterm|warp/i.test(terminal)) {
    return `${OSC}777;notify;${heading};${message.replaceAll(';', ',')}${BELL}`;
  }
  return `${OSC}9;${heading}: ${message}${BELL}${/iterm/i.test(terminal) ? '' : BELL}`;
}
