// What a relay starts when no daemon answered. It answers the request on its standard input, and stays on as the
// daemon if it is the first to claim the socket. The engine is loaded late, as a process that lost needs none.
import { readFileSync, writeSync } from 'node:fs';
import { type Environment, locate } from '../core/locations.ts';
import { causeOf } from '../core/problem.ts';
import { pathOutside } from '../core/project.ts';
import { claim } from './claim.ts';
import { askDaemon, resent } from './client.ts';
import { type Context, decodeContext } from './context.ts';
import { serve } from './server.ts';
import { type Answer, encodeAnswer, PING, type Request, requestReader } from './wire.ts';

/** src/launch.ts passes this to the bundle. */
declare const cacheSaved: Promise<void>;

/** What desktop notifications and child processes need. The rest may be one project's, and is left behind. */
const INHERITED = /^(USER|LOGNAME|LANG|LC_\w+|TZ|TMPDIR|(WAYLAND_)?DISPLAY|DBUS_SESSION_BUS_ADDRESS|XDG_RUNTIME_DIR)$/;

function ownEnvironment({ fixed, env }: Context): Environment {
  const inherited = Object.entries(env).filter(([name]) => INHERITED.test(name));
  return {
    ...Object.fromEntries(inherited),
    ...fixed,
    PATH: pathOutside(env.CLAUDE_PROJECT_DIR, env.PATH, locate(fixed).home),
  };
}

function send(answer: Answer): void {
  try {
    writeSync(1, encodeAnswer(answer));
  } catch {
    // The relay has gone, and nobody is waiting.
  }
}

/**
 * Makes V8 collect early: left alone, the daemon grows to 150 MB under load. This waits until start-up is over, since
 * with any flag changed V8 rejects cached code, Node's own included. Flags that bear on compiled code, such as
 * `--no-regexp-tier-up`, crash V8 when they are set this late.
 */
async function keepHeapSmall(): Promise<void> {
  const [{ setFlagsFromString }] = await Promise.all([import('node:v8'), cacheSaved]);
  setFlagsFromString('--optimize-for-size --semi-space-growth-factor=1 --heap-growing-percent=20');
}

async function start(first: Request): Promise<void> {
  // Under its own name, a `pkill node` meant for a dev server does not end it.
  process.title = 'hookgate daemon';
  const context = decodeContext(first.context);
  const { state } = locate(context.fixed);
  Object.assign(process.env, ownEnvironment(context));

  let request = first;
  let obstacle = 'another one does not answer';
  // A request that two daemons have failed on is answered by a process that nobody can take for a hung daemon.
  for (let round = 0; round < 2 && request.tries < 2; round++) {
    const won = await claim(state, context.socket, request.silentAt).catch((error) => new Error(causeOf(error)));
    if (won instanceof Error) {
      obstacle = won.message;
      break;
    }
    if (won) {
      send(await serve(won, state, context.packageFolder)(request));
      return keepHeapSmall();
    }
    const answer = await askDaemon(context.socket, request);
    if (typeof answer !== 'string') return send(answer);
    request = resent(request, answer);
  }

  if (request.event === PING) return send({ refused: true, text: obstacle });
  const engine = (await import('./engine.ts')).startEngine(state, context.packageFolder, () => false);
  send(await engine.answer(request));
  await engine.finish();
  process.exit();
}

const request = requestReader()(readFileSync(0));
if (request) void start(request);
