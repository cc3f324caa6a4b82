import type { Socket } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isUnchanged, statOf } from '../core/file-cache.ts';
import type { Claim } from './claim.ts';
import { logFault } from './faults.ts';
import { type Answer, encodeAnswer, HEARTBEAT, PING, type Request, requestReader, SILENCE_MS } from './wire.ts';

const IDLE_MS = 2 * 60 * 60 * 1000;
/** The client gives up after 600 s, and older clients then run the call. */
const ANSWER_MS = 580_000;
/** How long a daemon that is leaving waits for notifications and other work that no reply depends on. */
const LINGER_MS = 10_000;

/** Answers on the claimed socket until it is time to leave. Returns the function that answers one request. */
export function serve(claim: Claim, state: string, packageFolder: string): (request: Request) => Promise<Answer> {
  const isReplaced = watchBuild(packageFolder);
  /** Those that wait for an answer, and since when. */
  const connections = new Map<Socket, number>();
  let unanswered = 0;
  let lastUsed = Date.now();
  let leaving = false;
  const engine = import('./engine.ts').then(({ startEngine }) => startEngine(state, packageFolder, () => !leaving));
  // An engine that cannot be loaded answers nothing, and the relays must see that.
  engine.catch((error) => {
    logFault(state, error);
    claim.release();
    process.exit(1);
  });

  async function answer(request: Request): Promise<Answer> {
    lastUsed = Date.now();
    unanswered++;
    try {
      const loaded = await engine;
      return request.event === PING ? { refused: false, text: String(process.pid) } : await loaded.answer(request);
    } finally {
      unanswered--;
    }
  }

  function reply(connection: Socket, given: Answer): void {
    if (connections.delete(connection)) connection.write(encodeAnswer(given), () => connection.destroy());
  }

  async function leave(): Promise<void> {
    if (leaving) return;
    leaving = true;
    try {
      claim.release();
    } finally {
      do await sleep(10);
      while (unanswered > 0);
      await Promise.race([(await engine).finish(), sleep(LINGER_MS)]);
      process.exit();
    }
  }

  claim.server.on('connection', (connection) => {
    const read = requestReader();
    // This is looked up while the relay is still putting its request together.
    const isOutdated = isReplaced();
    connections.set(connection, performance.now());
    connection.on('error', () => {}).on('close', () => connections.delete(connection));
    connection.on('data', async (chunk) => {
      const request = read(chunk);
      if (!request) return;
      const { context } = request;
      if (context !== '' && (isOutdated || !context.startsWith(`${packageFolder}\0`))) void leave();
      // With no answer, the relay starts a process from the files that are installed now.
      if (leaving) return void connection.destroy();
      reply(connection, await answer(request));
    });
  });

  setInterval(() => {
    for (const [connection, since] of connections) {
      if (performance.now() - since < ANSWER_MS) connection.write(HEARTBEAT);
      else reply(connection, { refused: true, text: `hookgate had no answer after ${ANSWER_MS / 1000} s.\n` });
    }
    if (!claim.holds() || Date.now() - lastUsed > IDLE_MS) void leave();
  }, SILENCE_MS / 4);

  for (const name of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(name, leave);
  process.on('unhandledRejection', (error) => logFault(state, error));
  process.on('uncaughtException', (error) => {
    logFault(state, error);
    void leave();
  });
  return answer;
}

/** Tells whether the package has been rebuilt or replaced since now. */
function watchBuild(packageFolder: string): () => boolean {
  const files = ['daemon.bundle.js', '../package.json'].map((name) => join(packageFolder, name));
  const before = files.map(statOf);
  return () => files.some((file, at) => !isUnchanged(before[at], statOf(file)));
}
