import { statSync } from 'node:fs';
import type { Socket } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Claim } from './claim.ts';
import { logFault } from './faults.ts';
import { type Answer, encodeAnswer, HEARTBEAT, PING, type Request, requestReader, SILENCE_MS } from './wire.ts';

const IDLE_MS = 2 * 60 * 60 * 1000;
/** How long a daemon that is leaving waits for notifications and other work that no reply depends on. */
const LINGER_MS = 10_000;

/** Answers on the claimed socket until it is time to leave. Returns the function that answers one request. */
export function serve(claim: Claim, state: string, packageFolder: string): (request: Request) => Promise<Answer> {
  const build = buildStamp(packageFolder);
  const connections = new Set<Socket>();
  let unanswered = 0;
  let lastUsed = Date.now();
  let leaving = false;
  const engine = import('./engine.ts').then(({ startEngine }) => startEngine(state, () => !leaving));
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

  function isOutdated({ context }: Request): boolean {
    return context !== '' && (!context.startsWith(`${packageFolder}\0`) || buildStamp(packageFolder) !== build);
  }

  claim.server.on('connection', (connection) => {
    const read = requestReader();
    connections.add(connection);
    connection.on('error', () => {}).on('close', () => connections.delete(connection));
    connection.on('data', async (chunk) => {
      const request = read(chunk);
      if (!request) return;
      if (isOutdated(request)) void leave();
      // With no answer, the relay starts a process from the files that are installed now.
      if (leaving) return void connection.destroy();
      const text = encodeAnswer(await answer(request));
      connections.delete(connection);
      connection.write(text, () => connection.destroy());
    });
  });

  setInterval(() => {
    for (const connection of connections) connection.write(HEARTBEAT);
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

/** Changes whenever the package is rebuilt or replaced. npm gives every file the same mtime, so that is no guide. */
function buildStamp(packageFolder: string): string {
  const changed = (file: string) => statSync(join(packageFolder, file), { throwIfNoEntry: false })?.ctimeMs;
  return `${changed('daemon.bundle.js')} ${changed('../package.json')}`;
}
