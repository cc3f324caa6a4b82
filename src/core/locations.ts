import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';

export type Environment = Readonly<Record<string, string | undefined>>;

/** The folders and files of one user's installation. */
export interface Locations {
  readonly home: string;
  /** Claude Code's configuration folder. */
  readonly claude: string;
  /** The folder of Claude Code's managed settings. */
  readonly claudeManaged: string;
  readonly managedPolicy: string;
  readonly userPolicy: string;
  /** The journal, summaries, receipts, trust and snapshots. */
  readonly state: string;
}

/** Works out the locations. `HOOKGATE_ETC` moves the machine-wide files, for tests and unusual layouts. */
export function locate(env: Environment): Locations {
  const home = env.HOME || homedir();
  const folder = (given: string | undefined, usual: string) => (given && isAbsolute(given) ? given : usual);
  const etc = folder(env.HOOKGATE_ETC, '/etc');
  const onMac = process.platform === 'darwin' && !env.HOOKGATE_ETC;
  return {
    home,
    claude: folder(env.CLAUDE_CONFIG_DIR, join(home, '.claude')),
    claudeManaged: onMac ? '/Library/Application Support/ClaudeCode' : join(etc, 'claude-code'),
    managedPolicy: join(etc, 'hookgate/policy.yaml'),
    userPolicy: join(folder(env.XDG_CONFIG_HOME, join(home, '.config')), 'hookgate/policy.yaml'),
    state: join(folder(env.XDG_STATE_HOME, join(home, '.local/state')), 'hookgate'),
  };
}

/** Where a call is made. One daemon serves many projects, so this comes with each call. */
export interface Site {
  readonly locations: Locations;
  /** The project's root folder. */
  readonly project: string;
  /** The client's environment. */
  readonly env: Environment;
  /** The client's own PATH, for the user's hooks. In the daemon, the one in `env` leaves out the project's folders. */
  readonly clientPath?: string;
}
