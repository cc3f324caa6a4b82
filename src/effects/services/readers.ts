import { byProgram } from '../by-program.ts';
import type { Reader } from '../step.ts';
import { readAws, readAzure, readGcloud } from './clouds.ts';
import { readDownloader, readHttpie, readWget } from './http/clients.ts';
import { readCurl } from './http/curl.ts';
import { readForgeApi } from './http/forge-api.ts';
import { readAwsSql, sqlClients } from './sql/clients.ts';
import { readEmbedded } from './sql/embedded.ts';
import { readCypher, readMongo, readPlainText, readRedis } from './stores.ts';

/** The clients of services that take a language of their own, by program. */
export const serviceReaders = byProgram<Reader>({
  ...sqlClients,
  'sqlite3 duckdb': readEmbedded,
  'redis-cli valkey-cli keydb-cli': readRedis,
  'mongo mongosh': readMongo,
  'cypher-shell': readCypher,
  'nc ncat netcat telnet socat nsupdate': readPlainText,
  curl: readCurl,
  wget: readWget,
  'aria2c axel': readDownloader,
  'http https xh xhs': readHttpie,
  'gh glab': readForgeApi,
  az: readAzure,
  gcloud: readGcloud,
  'aws awslocal': (step) => {
    readAws(step);
    readAwsSql(step);
  },
});
