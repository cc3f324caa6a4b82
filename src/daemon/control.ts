import { setTimeout as sleep } from 'node:timers/promises';
import { socketPath } from './address.ts';
import { recordedPid, signal } from './claim.ts';
import { askDaemon, askNewProcess, reach, resent } from './client.ts';
import { type Context, encodeContext } from './context.ts';
import { PING, type Request } from './wire.ts';

const STOP_PATIENCE_MS = 12_000;

type DaemonStatus = { running: true; pid: number } | { running: false; hung?: true };

function ping(context = ''): Request {
  return { event: PING, context, payload: Buffer.alloc(0), tries: 0, silentAt: 0 };
}

export async function daemonStatus(state: string): Promise<DaemonStatus> {
  const answer = await askDaemon(socketPath(state), ping());
  if (answer === 'silent') return { running: false, hung: true };
  return typeof answer === 'string' ? { running: false } : { running: true, pid: Number(answer.text) };
}

/** Gives the process id of a daemon that is ready, and starts one unless a current one is running. */
export async function startDaemon(context: Context): Promise<number> {
  const request = ping(encodeContext(context));
  const first = await askDaemon(context.socket, request);
  const answer = typeof first === 'string' ? await askNewProcess(resent(request, first)) : first;
  if (!answer || answer.refused) throw new Error(`the daemon cannot start: ${answer?.text ?? 'it exited at once'}`);
  return Number(answer.text);
}

/** Returns when the daemon has gone, with its process id if there was one. */
export async function stopDaemon(state: string): Promise<number | undefined> {
  const connection = await reach(socketPath(state));
  const pid = connection && recordedPid(state);
  if (connection && pid) {
    const gone = new Promise((resolve) => connection.resume().on('close', resolve));
    const kill = () => signal(pid, 'SIGKILL');
    const timer = setTimeout(kill, STOP_PATIENCE_MS);
    if ('hung' in (await daemonStatus(state))) kill();
    signal(pid, 'SIGTERM');
    await gone;
    clearTimeout(timer);
    // Its socket closes a moment before the system lets go of the process id.
    for (let waits = 0; waits < 20 && signal(pid, 0); waits++) await sleep(10);
  }
  connection?.destroy();
  return pid;
}
