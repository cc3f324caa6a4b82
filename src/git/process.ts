import { delimiter, isAbsolute } from 'node:path';
import type { Environment } from '../core/locations.ts';

const TIME_LIMIT_MS = 10_000;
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

interface Launch {
  readonly cwd: string;
  readonly env: Environment;
  readonly input?: string | Buffer;
  readonly limitMs?: number;
}

/** What git prints, in an environment of our own. In a checkout, go through `openRepository`, which disarms it. */
export async function spawnGit(
  args: string[],
  { cwd, env, input = '', limitMs = TIME_LIMIT_MS }: Launch,
): Promise<Buffer> {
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

/** The fields of output that was asked for with `-z`. */
export function fields(output: string): string[] {
  return output.split('\0').slice(0, -1);
}
