import { spawn } from 'node:child_process';
import { connect, type Socket } from 'node:net';
import { join } from 'node:path';
import { isOwnSocket } from './address.ts';
import { decodeContext } from './context.ts';
import { type Answer, encodeRequest, type Request, readAnswer, SILENCE_MS } from './wire.ts';

/** A process that has to start and load first sends no heartbeats meanwhile. */
const START_PATIENCE_MS = 120_000;

/** Connects to the daemon, if one of this user's is listening. */
export function reach(socket: string): Promise<Socket | undefined> {
  return new Promise((resolve) => {
    if (!isOwnSocket(socket)) return resolve(undefined);
    const connection = connect(socket, () => resolve(connection)).on('error', () => resolve(undefined));
  });
}

/** Sends a request to the running daemon. */
export async function askDaemon(socket: string, request: Request): Promise<Answer | 'absent' | 'closed' | 'silent'> {
  const connection = await reach(socket);
  if (!connection) return 'absent';
  connection.write(encodeRequest(request));
  return readAnswer(connection, SILENCE_MS).finally(() => connection.destroy());
}

/** Starts a process that answers the request, and stays on as the daemon if there is none. */
export async function askNewProcess(request: Request): Promise<Answer | undefined> {
  const { packageFolder, fixed } = decodeContext(request.context);
  // Each of V8's helper threads would cost some megabytes.
  const child = spawn(process.execPath, ['--v8-pool-size=1', join(packageFolder, 'daemon.js')], {
    cwd: '/',
    env: fixed,
    detached: true,
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  child.on('error', () => child.stdout.destroy()).unref();
  child.stdin.on('error', () => {}).end(encodeRequest(request));
  const answer = await readAnswer(child.stdout, START_PATIENCE_MS);
  child.stdout.destroy();
  if (answer === 'silent') child.kill('SIGKILL');
  return typeof answer === 'string' ? undefined : answer;
}

/** The request as it is sent again after a daemon failed to answer it. */
export function resent(request: Request, failure: 'absent' | 'closed' | 'silent'): Request {
  if (failure === 'absent') return request;
  const silentAt = failure === 'silent' ? Math.floor(Date.now() / 1000) : request.silentAt;
  return { ...request, tries: request.tries + 1, silentAt };
}
