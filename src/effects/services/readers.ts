import type { Reader } from '../step.ts';
import { readAws, readAzure, readGcloud } from './clouds.ts';
import { readDownloader, readHttpie, readWget } from './http/clients.ts';
import { readCurl } from './http/curl.ts';
import { readForgeApi } from './http/forge-api.ts';
import { readAwsSql, sqlClients } from './sql/clients.ts';
import { readEmbedded } from './sql/embedded.ts';
import { readCypher, readMongo, readPlainText, readRedis } from './stores.ts';

/** The clients of services that take a language of their own, by program. */
export const serviceReaders: Record<string, Reader> = {
  ...sqlClients,
  sqlite3: readEmbedded,
  duckdb: readEmbedded,
  'redis-cli': readRedis,
  'valkey-cli': readRedis,
  'keydb-cli': readRedis,
  mongo: readMongo,
  mongosh: readMongo,
  'cypher-shell': readCypher,
  ...Object.fromEntries(['nc', 'ncat', 'netcat', 'telnet', 'socat', 'nsupdate'].map((name) => [name, readPlainText])),
  curl: readCurl,
  wget: readWget,
  aria2c: readDownloader,
  axel: readDownloader,
  http: readHttpie,
  https: readHttpie,
  xh: readHttpie,
  xhs: readHttpie,
  gh: readForgeApi,
  glab: readForgeApi,
  az: readAzure,
  gcloud: readGcloud,
  aws: (step) => {
    readAws(step);
    readAwsSql(step);
  },
};
