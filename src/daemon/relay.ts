// The relay for a system without perl. It does what scripts/relay.pl does.
import { buffer } from 'node:stream/consumers';
import { askDaemon, askNewProcess, resent } from './client.ts';
import { encodeContext, variablesOf } from './context.ts';

const [packageFolder = '', event = '', socket = '', ...fixed] = process.argv.slice(2);
const context = encodeContext({ packageFolder, socket, fixed: variablesOf(fixed), env: process.env });
const request = { event, context, payload: await buffer(process.stdin), tries: 0, silentAt: 0 };

const first = await askDaemon(socket, request);
const answer =
  typeof first === 'string'
    ? ((await askNewProcess(packageFolder, resent(request, first))) ??
      (await askNewProcess(packageFolder, resent(resent(request, first), 'closed'))))
    : first;

if (answer) (answer.refused ? process.stderr : process.stdout).write(answer.text);
process.exitCode = answer ? 70 + Number(answer.refused) : 1;
