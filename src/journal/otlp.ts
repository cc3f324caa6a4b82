import { hostname, userInfo } from 'node:os';
import { SeverityNumber } from '@opentelemetry/api-logs';
import { parseKeyPairsIntoRecord } from '@opentelemetry/core';
import { OTLPLogExporter } from '@opentelemetry/exporter-logs-otlp-http';
import { resourceFromAttributes } from '@opentelemetry/resources';
import { LoggerProvider, type ReadableLogRecord } from '@opentelemetry/sdk-logs';
import type { JournalRecord } from './record.ts';

const TIMEOUT_MS = 5000;

/** Sends records as OpenTelemetry logs, and rejects unless the receiver took them. */
export type Send = (records: readonly JournalRecord[]) => Promise<void>;

/** A sender to an OTLP/HTTP endpoint. An address with no path gets the standard one. */
export function senderTo(address: string, headers: string): Send {
  const url = new URL(address);
  if (url.pathname === '/') url.pathname = '/v1/logs';
  const exporter = new OTLPLogExporter({
    url: url.href,
    headers: parseKeyPairsIntoRecord(headers),
    timeoutMillis: TIMEOUT_MS,
  });
  // The SDK's own processors drop what they cannot send. Here the journal is the queue, so each result is needed.
  const batch: ReadableLogRecord[] = [];
  const logger = new LoggerProvider({
    resource: resourceFromAttributes({ 'service.name': 'hookgate', 'host.name': hostname(), 'user.name': userName() }),
    processors: [{ onEmit: (log) => void batch.push(log), forceFlush: async () => {}, shutdown: async () => {} }],
  }).getLogger('hookgate');

  return (records) => {
    for (const record of records) {
      const severityText = severityOf(record);
      logger.emit({
        eventName: `hookgate.${record.type}`,
        timestamp: new Date(record.time),
        severityText,
        severityNumber: SeverityNumber[severityText],
        body: record.type === 'call' ? `${record.decision} ${record.tool} ${record.subject}`.trim() : record.type,
        attributes: attributesOf(record),
      });
    }
    return new Promise((resolve, reject) => {
      exporter.export(batch.splice(0), ({ code, error }) => (code === 0 ? resolve() : reject(error ?? 'refused')));
    });
  };
}

function userName(): string | undefined {
  try {
    return userInfo().username;
  } catch {
    // A container may run under an id that has no name.
    return undefined;
  }
}

function severityOf(record: JournalRecord): 'INFO' | 'WARN' | 'ERROR' {
  if (record.type === 'problem' || record.type === 'head-lost' || ('error' in record && record.error)) return 'ERROR';
  return record.type === 'call' && record.decision === 'deny' ? 'WARN' : 'INFO';
}

/** Flat attributes, which every backend can index. */
function attributesOf({ session, time: _time, transcript: _transcript, spool: _spool, ...record }: JournalRecord) {
  const attributes: Record<string, string | number | boolean | string[]> = {
    'session.id': session,
    'event.name': `hookgate.${record.type}`,
  };
  const add = (name: string, value: unknown) => {
    if (Array.isArray(value)) attributes[name] = value.map(String);
    else if (typeof value === 'object' && value)
      for (const [key, field] of Object.entries(value)) add(`${name}.${key}`, field);
    else if (value !== undefined) attributes[name] = value as string | number | boolean;
  };
  const rules = record.type === 'call' ? record.rules : undefined;
  add('hookgate', { ...record, rules: rules?.map(({ rule }) => rule), layers: rules?.map(({ layer }) => layer) });
  return attributes;
}
