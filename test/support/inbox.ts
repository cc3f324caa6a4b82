import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

/** An HTTP server on loopback that keeps what it gets, until the test ends. It answers with `statuses`, then 200. */
export async function inbox(statuses = []) {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push({ method: request.method, path: request.url, headers: request.headers, body: await text(request) });
    response.writeHead(statuses[requests.length - 1] ?? 200, { location: '/elsewhere' }).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  const host = `127.0.0.1:${server.address().port}`;
  return {
    host,
    url: `http://${host}/hook`,
    requests,
    json: () => requests.map(({ body }) => JSON.parse(body)),
  };
}
