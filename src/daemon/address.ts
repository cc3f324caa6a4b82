import { chmodSync, lstatSync, mkdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** The shortest limit among the systems that hookgate runs on. Node cuts a longer path without a word. */
const MAX_SOCKET_BYTES = 103;

/** A short folder for one state folder's socket and notes. It is under /tmp, so it has to be checked before use. */
export function shortFolder(state: string): string {
  let hash = 0n;
  for (const byte of Buffer.from(state)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return `/tmp/hookgate-${process.geteuid?.()}-${hash.toString(36)}`;
}

export function socketPath(state: string): string {
  const usual = join(state, 'daemon.sock');
  return Buffer.byteLength(usual) <= MAX_SOCKET_BYTES ? usual : join(shortFolder(state), 'daemon.sock');
}

export function pidFile(state: string): string {
  return join(state, 'daemon.pid');
}

/** Where the daemon writes what went wrong outside any one event. */
export function faultLog(state: string): string {
  return join(state, 'daemon.log');
}

/** Makes a folder that only this user can enter. Throws if another user has put one, or a link, in its place. */
export function makePrivate(folder: string): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const { uid, mode } = statSync(folder);
  if (!isMine(uid) || !isMine(lstatSync(folder).uid)) throw new Error(`${folder} belongs to another user`);
  if (mode & 0o077) chmodSync(folder, mode & 0o700);
}

/** Whether a socket is there that only this user can have made. */
export function isOwnSocket(socket: string): boolean {
  try {
    const folder = dirname(socket);
    const [link, target] = [lstatSync(folder), statSync(folder)];
    return [link, target, lstatSync(socket)].every(({ uid }) => isMine(uid)) && !(target.mode & 0o077);
  } catch {
    return false;
  }
}

function isMine(uid: number): boolean {
  return uid === process.geteuid?.();
}
