// The relay for a system without perl. It does what scripts/relay.pl does.
import { buffer } from 'node:stream/consumers';
import { askDaemon, askNewProcess, resent } from './client.ts';
import { encodeContext, variablesOf } from './context.ts';
import type { Answer } from './wire.ts';

/** scripts/relay.sh takes any other exit code for a failure. */
const EXIT = { answered: 70, refused: 71 };

async function relay([packageFolder = '', event = '', socket = '', ...fixed]: string[]): Promise<Answer | undefined> {
  const context = encodeContext({ packageFolder, socket, fixed: variablesOf(fixed), env: process.env });
  const request = { event, context, payload: await buffer(process.stdin), tries: 0, silentAt: 0 };
  const answer = await askDaemon(socket, request);
  if (typeof answer !== 'string') return answer;
  // The new process may be killed in its turn.
  for (let next = resent(request, answer); next.tries <= 2; next = resent(next, 'closed')) {
    const late = await askNewProcess(next);
    if (late) return late;
  }
  return undefined;
}

void relay(process.argv.slice(2)).then((answer) => {
  if (!answer) return;
  (answer.refused ? process.stderr : process.stdout).write(answer.text);
  process.exitCode = answer.refused ? EXIT.refused : EXIT.answered;
});
