import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { otlpHeaders } from '../../src/claude/settings-telemetry.ts';
import { eventually, installed } from '../support/installed.ts';
import { sandbox } from '../support/sandbox.ts';

async function receiver() {
  const seen = { status: 200, requests: [], logs: [] };
  const server = createServer(async (request, response) => {
    const { resourceLogs } = await json(request);
    seen.requests.push(request);
    if (seen.status === 200) seen.logs.push(...resourceLogs[0].scopeLogs[0].logRecords);
    response.writeHead(seen.status).end('{}');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return Object.assign(seen, { host: `127.0.0.1:${server.address().port}` });
}

const attribute = (log, name) => Object.values(log.attributes.find(({ key }) => key === name).value)[0];

test('each record is shipped once, across an outage and a restart', async () => {
  const backend = await receiver();
  const box = await installed({ policy: { export: { otlp: `http://fleet:sesame@${backend.host}` } } });
  await box.send('TOKEN=hunter2 rm -rf ~', { agent: 'fixer' });
  const denial = await eventually(() => backend.logs.find(({ eventName }) => eventName === 'hookgate.call'));
  expect(denial).toMatchObject({ severityText: 'WARN', body: { stringValue: 'deny Bash TOKEN=[redacted] rm -rf ~' } });
  expect([attribute(denial, 'session.id'), attribute(denial, 'hookgate.agent.type')]).toEqual([box.session, 'fixer']);
  expect(backend.requests[0]).toMatchObject({
    url: '/v1/logs',
    headers: { authorization: `Basic ${btoa('fleet:sesame')}` },
  });

  backend.status = 500;
  expect((await box.send('ls')).decision).toBe('allow');
  await eventually(() => box.records().some(({ message }) => message?.includes('cannot be exported')));
  await box.stop();
  backend.status = 200;
  await box.cli(['daemon', 'start']);
  await eventually(() => backend.logs.length >= box.records().length);
  expect(backend.logs.map((log) => attribute(log, 'hookgate.seq'))).toEqual(box.records().map(({ seq }) => seq));
});

test("a project's policy cannot name a receiver", async () => {
  const backend = await receiver();
  const box = await installed({ files: { '.claude/hookgate.yaml': { export: { otlp: `http://${backend.host}` } } } });
  await box.cli(['trust']);
  await box.send('ls');
  await box.stop();
  expect(backend.requests).toEqual([]);
});

test("headers come from the user's settings, and nothing from a project's settings or environment", async () => {
  const [backend, other] = [await receiver(), await receiver()];
  const env = { OTEL_EXPORTER_OTLP_HEADERS: 'x-project=1', OTEL_EXPORTER_OTLP_LOGS_ENDPOINT: `http://${other.host}` };
  const box = await installed({
    policy: { export: { otlp: `http://${backend.host}` } },
    settings: { env: { OTEL_EXPORTER_OTLP_HEADERS: 'Authorization=Bearer%20sesame==, x-team=a b' } },
    files: { '.claude/settings.json': { env } },
  });
  await box.send('ls', {}, { env });
  const { headers } = await eventually(() => backend.requests[0]);
  expect(headers).toMatchObject({ authorization: 'Bearer sesame==', 'x-team': 'a b' });
  expect([headers['x-project'], other.requests]).toEqual([undefined, []]);
});

test.each([
  [{ HEADERS: 'a=1', LOGS_HEADERS: 'b=2' }, {}, 'a=1,b=2'],
  [{ HEADERS: 'a=user' }, { HEADERS: 'a=managed' }, 'a=managed'],
  [{ HEADERS: 'a=1', ENDPOINT: 'https://logs.test:4317' }, {}, 'a=1'],
  [{ HEADERS: 'a=1', ENDPOINT: 'https://other.test' }, {}, ''],
  [{ ENDPOINT: 'https://logs.test' }, { HEADERS: 'a=1', LOGS_ENDPOINT: 'https://other.test' }, ''],
])('variables %j under managed %j give logs.test the headers "%s"', (user, managed, headers) => {
  const settingsWith = (variables) => ({
    env: Object.fromEntries(Object.entries(variables).map(([name, value]) => [`OTEL_EXPORTER_OTLP_${name}`, value])),
  });
  const box = sandbox({ dirty: false, settings: settingsWith(user) });
  box.write('/etc/claude-code/managed-settings.json', settingsWith(managed));
  expect(otlpHeaders(box.site.locations, 'https://logs.test')).toBe(headers);
});
