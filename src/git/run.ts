import { delimiter, isAbsolute, resolve } from 'node:path';
import type { Settings } from '../core/git-questions.ts';
import type { Environment } from '../core/locations.ts';
import { findCheckout, type Layout } from './layout.ts';

const TIME_LIMIT_MS = 10_000;
/** Reading the configuration is no work, so a git that is slow at it is given up on early. */
const SETTINGS_TIME_LIMIT_MS = 3000;
export const OUTPUT_LIMIT = 64 * 2 ** 20;

const INERT_ENVIRONMENT = {
  LC_ALL: 'C',
  GIT_OPTIONAL_LOCKS: '0',
  GIT_TERMINAL_PROMPT: '0',
  GIT_NO_REPLACE_OBJECTS: '1',
  GIT_NO_LAZY_FETCH: '1',
  // Older versions fetch a partial clone's missing objects regardless, so they get no transport to do it with.
  GIT_ALLOW_PROTOCOL: 'none',
};

// Before 2.36, git takes `core.fsmonitor=false` for a command. An empty value is off in every version.
const INERT_SETTINGS = [
  'core.fsmonitor=',
  'core.hooksPath=/dev/null',
  'log.showSignature=false',
  'core.quotePath=false',
];

const DIFF_FLAGS = ['--no-ext-diff', '--no-textconv', '--ignore-submodules=dirty', '--submodule=short'];

/** Flags that keep a subcommand from running diff drivers, and from starting a git that obeys a submodule's settings. */
const INERT_FLAGS: Readonly<Record<string, readonly string[]>> = {
  status: ['--ignore-submodules=dirty'],
  ...Object.fromEntries(
    ['diff', 'diff-files', 'diff-index', 'diff-tree', 'log', 'show'].map((name) => [name, DIFF_FLAGS]),
  ),
};

/** A checkout that git can be run in. It reads the configuration once, so open it anew for each job. */
export interface Repository extends Layout {
  readonly settings: Settings;
  /** What git prints. It rejects if git is missing, fails, or passes the limit on time or output. */
  bytes(args: readonly string[], input?: string | Buffer): Promise<Buffer>;
  /** The same as text, without the last newline. */
  text(args: readonly string[], input?: string | Buffer): Promise<string>;
  /** The submodule or other repository whose root is at this path from the root. */
  open(name: string): Promise<Repository | undefined>;
}

/**
 * The one way that hookgate runs git: nothing that the repository configures is run, and no remote is contacted.
 * Gives nothing for a path outside any checkout.
 */
export async function openRepository(path: string, env: Environment): Promise<Repository | undefined> {
  const layout = findCheckout(path);
  if (!layout) return undefined;
  const settings = await readSettings(layout.root, env);
  const overrides = [...INERT_SETTINGS, ...disarm(settings)].flatMap((setting) => ['-c', setting]);
  const bytes: Repository['bytes'] = ([name = '', ...args], input) =>
    spawnGit([`--work-tree=${layout.root}`, ...overrides, name, ...(INERT_FLAGS[name] ?? []), ...args], {
      cwd: layout.root,
      env,
      input,
    });
  const text: Repository['text'] = async (args, input) => (await bytes(args, input)).toString().replace(/\n$/, '');
  const open: Repository['open'] = async (name) => {
    const root = resolve(layout.root, name);
    return root.startsWith(`${layout.root}/`) && findCheckout(root)?.root === root
      ? openRepository(root, env)
      : undefined;
  };
  return { ...layout, settings, bytes, text, open };
}

/** The configuration in force in a folder, which need not be in a checkout. */
export async function readSettings(folder: string, env: Environment): Promise<Settings> {
  const settings: Record<string, string[]> = {};
  const listing = await spawnGit(['config', '--list', '-z'], { cwd: folder, env, limitMs: SETTINGS_TIME_LIMIT_MS });
  for (const entry of fields(listing.toString())) {
    const [key = '', ...lines] = entry.split('\n');
    settings[key] ??= [];
    settings[key].push(lines.length > 0 ? lines.join('\n') : 'true');
  }
  return settings;
}

/** The fields of output that was asked for with `-z`. */
export function fields(output: string): string[] {
  return output.split('\0').slice(0, -1);
}

/** Filters and configured hooks have no common switch, so each is switched off by its name. */
function disarm(settings: Settings): string[] {
  const sections = new Set(Object.keys(settings).flatMap((key) => /^(?:filter|hook)\..*(?=\.)/s.exec(key) ?? []));
  return [...sections].flatMap((section) => {
    if (/[=\uFFFD]/.test(section)) throw new Error(`git's setting ${section} cannot be switched off`);
    return ['clean=', 'smudge=', 'process=', 'required=false', 'enabled=false'].map((off) => `${section}.${off}`);
  });
}

interface Launch {
  readonly cwd: string;
  readonly env: Environment;
  readonly input?: string | Buffer;
  readonly limitMs?: number;
}

async function spawnGit(args: string[], { cwd, env, input = '', limitMs = TIME_LIMIT_MS }: Launch): Promise<Buffer> {
  const { execa } = await import('execa');
  // A relative entry would find a program named git inside the repository.
  const PATH = env.PATH?.split(delimiter).filter(isAbsolute).join(delimiter) || '/usr/bin:/bin';
  const git = execa('git', ['--no-pager', ...args], {
    cwd,
    env: { PATH, HOME: env.HOME, XDG_CONFIG_HOME: env.XDG_CONFIG_HOME, ...INERT_ENVIRONMENT },
    extendEnv: false,
    input,
    encoding: 'buffer',
    stripFinalNewline: false,
    maxBuffer: OUTPUT_LIMIT,
    detached: true,
    reject: false,
  });
  // execa's own limit ends one process and then waits for its output, which the child of a wrapper script keeps open.
  let isLate = false;
  const timer = setTimeout(() => {
    isLate = true;
    try {
      if (git.pid) process.kill(-git.pid, 'SIGKILL');
    } catch {
      // It has just ended by itself.
    }
  }, limitMs);
  const result = await git.finally(() => clearTimeout(timer));
  if (!result.failed) return Buffer.from(result.stdout.buffer, result.stdout.byteOffset, result.stdout.byteLength);
  if (isLate) throw new Error(`git took more than ${limitMs / 1000} s`);
  if (result.isMaxBuffer) throw new Error(`git printed more than ${OUTPUT_LIMIT / 2 ** 20} MB`);
  if (result.exitCode === undefined) throw new Error(`git could not be run (${result.code ?? result.signal})`);
  throw new Error(`git failed: ${Buffer.from(result.stderr).toString().trim() || `exit code ${result.exitCode}`}`);
}
