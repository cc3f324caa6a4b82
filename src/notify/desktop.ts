import { createRequire } from 'node:module';
import type { Environment } from '../core/locations.ts';
import type { Notification } from './notice.ts';
import { escapeMarkup, startingWithLetter } from './wording.ts';

const TIME_LIMIT_MS = 10_000;
const SESSION_VARIABLES = [
  'PATH',
  'HOME',
  'DISPLAY',
  'WAYLAND_DISPLAY',
  'XAUTHORITY',
  'XDG_RUNTIME_DIR',
  'DBUS_SESSION_BUS_ADDRESS',
  'WSL_DISTRO_NAME',
  'WSL_INTEROP',
];

// node-notifier takes its environment from its process and sets no time limit, so it gets a process of its own.
const NOTIFY = `require(process.argv[1]).notify(JSON.parse(fs.readFileSync(0)), (error) => {
  if (error instanceof Error) console.error(error.message.trim().split('\\n').pop());
  process.exit(error instanceof Error ? 1 : 0);
})`;
const APPLESCRIPT = ['on run argv', 'display notification (item 2 of argv) with title (item 1 of argv)', 'end run'];

/** Whether the user seems to sit at this machine's screen. */
export function hasDesktop(env: Environment): boolean {
  if (env.SSH_CONNECTION || env.SSH_TTY) return false;
  return process.platform === 'darwin' || Boolean(env.DISPLAY || env.WAYLAND_DISPLAY || env.WSL_DISTRO_NAME);
}

/** Shows a notification on the desktop of the session that `env` describes. Rejects with the cause. */
export async function showOnDesktop(notification: Notification, env: Environment): Promise<void> {
  const title = startingWithLetter(notification.title);
  // A zero-width space keeps a leading dash or bracket from being read as an option or a list.
  const text = notification.message.replace(/^(?![\p{L}\p{N}])/u, '\u200b');
  // notify-send reads markup and backslash escapes in the body.
  const viaNotifySend = process.platform === 'linux' && !env.WSL_DISTRO_NAME;
  const message = viaNotifySend ? escapeMarkup(text).replaceAll('\\', '\\\\') : text;
  const library = createRequire(import.meta.url).resolve('node-notifier');
  try {
    const options = { title, message, 'app-name': 'hookgate', timeout: false };
    await runIn(env, process.execPath, ['-e', NOTIFY, library], JSON.stringify(options));
  } catch (error) {
    if (process.platform !== 'darwin') throw error;
    // node-notifier's program for macOS is built for Intel alone.
    await runIn(env, 'osascript', [...APPLESCRIPT.flatMap((line) => ['-e', line]), title, text]);
  }
}

async function runIn(env: Environment, program: string, args: string[], input = ''): Promise<void> {
  const { execa } = await import('execa');
  const { failed, timedOut, stderr } = await execa(program, args, {
    input,
    cwd: '/',
    env: { LC_ALL: 'C.UTF-8', ...Object.fromEntries(SESSION_VARIABLES.map((name) => [name, env[name]])) },
    extendEnv: false,
    timeout: TIME_LIMIT_MS,
    reject: false,
  });
  if (failed) throw new Error(timedOut ? 'the notifier did not answer' : stderr || 'the notifier did not start');
}
