import { once } from 'node:events';
import {
  chmodSync,
  lstatSync,
  readFileSync,
  readlinkSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { createServer, type Server } from 'node:net';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { makePrivate, pidFile } from './address.ts';
import { reach } from './client.ts';

/** The lock is held for a few system calls, so a holder that is this slow has stopped. */
const LOCK_EXPIRY_MS = 10_000;

/** The right to be the one daemon of a state folder. */
export interface Claim {
  readonly server: Server;
  /** False once the socket or the state folder is gone, or another daemon has taken over. */
  holds(): boolean;
  release(): void;
}

/**
 * Becomes the daemon, or gives `undefined` if there is one already. A daemon that was running at `silentAt`, when a
 * relay gave up on it, is hung and is killed. Throws if the folders cannot be used.
 */
export async function claim(state: string, socket: string, silentAt: number): Promise<Claim | undefined> {
  const taken = async () => {
    const connection = await reach(socket);
    connection?.destroy();
    return connection !== undefined && !(silentAt && killIfOlder(state, (silentAt - 1) * 1000));
  };
  makePrivate(state);
  makePrivate(dirname(socket));
  if (!silentAt && (await taken())) return undefined;
  const unlock = await lock(join(state, 'daemon.lock'));
  try {
    return (await taken()) ? undefined : await listen(state, socket);
  } finally {
    unlock();
  }
}

/** The process id that the daemon left, which means something only while its socket accepts connections. */
export function recordedPid(state: string): number | undefined {
  try {
    const pid = Number(readFileSync(pidFile(state), 'utf8'));
    return pid > 1 ? pid : undefined;
  } catch {
    return undefined;
  }
}

/** Sends a signal, and says whether the process was there. */
export function signal(pid: number, name: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, name);
  } catch {
    return false;
  }
}

async function listen(state: string, socket: string): Promise<Claim> {
  rmSync(socket, { force: true });
  writeFileSync(pidFile(state), `${process.pid}\n`, { mode: 0o600 });
  // The server is never closed: that would unlink the path, which may be a successor's by then.
  const server = createServer().listen({ path: socket, backlog: 4096 });
  await once(server, 'listening');
  chmodSync(socket, 0o600);
  const isRecorded = () => recordedPid(state) === process.pid;
  return {
    server,
    holds: () => isRecorded() && lstatSync(socket, { throwIfNoEntry: false }) !== undefined,
    release() {
      if (isRecorded()) for (const file of [pidFile(state), socket]) rmSync(file, { force: true });
    },
  };
}

function killIfOlder(state: string, than: number): boolean {
  const pid = recordedPid(state);
  if (pid === undefined) return true;
  if (statSync(pidFile(state)).mtimeMs >= than) return false;
  signal(pid, 'SIGKILL');
  return true;
}

/** A link is made in one step together with its target, which names the holder. */
async function lock(file: string): Promise<() => void> {
  const unlock = () => rmSync(file, { force: true });
  for (;;) {
    try {
      symlinkSync(String(process.pid), file);
      return unlock;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    }
    if (isAbandoned(file)) unlock();
    else await sleep(15);
  }
}

function isAbandoned(file: string): boolean {
  try {
    return Date.now() - lstatSync(file).mtimeMs > LOCK_EXPIRY_MS || !signal(Number(readlinkSync(file)), 0);
  } catch {
    return false;
  }
}
