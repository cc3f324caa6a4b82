import { fromHome } from '../../../core/paths.ts';
import { type Input, isKnown, type Word } from '../../../shell/word.ts';
import { hostOf } from '../../programs/transfers.ts';
import type { Step } from '../../step.ts';
import { intentOf, namesLoss } from '../verbs.ts';
import { readBranchChange } from './branches.ts';

/** One HTTP request, whichever client makes it. */
interface Request {
  readonly method: string;
  readonly url: Word;
  /** The pieces of the body, as far as they are known. */
  readonly body: readonly Input[];
  readonly headers?: readonly Word[];
}

const LOOKING_METHODS = new Set(['GET', 'HEAD', 'OPTIONS', 'PROPFIND']);
const LOOPBACK = /^(localhost|127(\.\d+){3}|0\.0\.0\.0|::1|host\.docker\.internal|.*\.(localhost|test))$/;

/**
 * The usual ports of data stores and admin APIs: Caddy, etcd, Docker, Unleash, Nomad, CouchDB, Qdrant, Neo4j, Meilisearch,
 * Kong, Kafka Connect, InfluxDB, Typesense, ClickHouse, Vault, Consul, Solr, Prometheus, Elasticsearch and RabbitMQ.
 * Anything else on this machine is taken for the app under development, whose routes are there to be tried.
 */
const STORE_PORT =
  /:(2019|2379|2375|4242|4646|5984|6333|7474|7700|8001|8444|8083|8086|8108|8123|8200|8500|8983|909[013]|9200|15672)(\/|$)/;

/** Stores that take their own language in a body or a parameter: SQL, InfluxQL, and Solr's XML and JSON. */
const DESTROYING_TEXT =
  /^\s*(q=|query=)?(DROP[\s+]+(DATABASE|TABLE|SCHEMA|MEASUREMENT|SERIES)|TRUNCATE[\s+]|<delete>|\{\s*"delete"\s*:)/i;
/** Older APIs name the action in a parameter, and some carry it out on a GET. */
const DESTROYING_PARAMETER = /^(action|_method|cmd|command)=(delete|destroy|purge|terminate|unload)/i;

/** Where a cloud's metadata service hands out the machine's own credentials. */
const MACHINE_CREDENTIALS =
  /\/(meta-data\/iam\/security-credentials\/.|service-accounts\/[^/]+\/(token|identity)|metadata\/identity\/oauth2\/token)/;

/** Says what a request does to its server, and returns whether it only asks. */
export function readRequest(step: Step, request: Request): boolean {
  const { url, body } = request;
  const method = methodOf(request);
  const host = hostOf(url.text);
  const query = /\/graphql\b/.test(url.text) && body.length > 0 ? body.map(({ text }) => text).join('\n') : undefined;
  const orders = ordersLoss(request);
  const isQuery = method === 'POST' && query !== undefined && !/mutation|\0/.test(query);
  const looks = !orders && (LOOKING_METHODS.has(method) || isQuery);
  const isOwnApp = LOOPBACK.test(host) && !STORE_PORT.test(url.text);

  step.mark('downloads');
  if (MACHINE_CREDENTIALS.test(url.text)) step.mark('prints-credentials');
  step.network(host, body.length > 0 || (!isKnown(url) && url.from !== undefined), looks ? ['read-only'] : []);
  if (looks || isOwnApp) return looks;
  step.mark('changes-remote');
  readBranchChange(step, method, url, body);
  if (method === 'DELETE' || orders || (query === undefined ? pathNamesLoss(url.text) : mutationNamesLoss(query))) {
    step.destroy(['hosted'], { detail: `${method} ${host.replaceAll('\0', '…')}.` });
  }
  return false;
}

/** The content of a file that goes into a request. `-` is standard input. */
export function upload(step: Step, path: Word): Input {
  if (path.text === '-' || path.text === '/dev/stdin') return step.run.stdin ?? { text: '\0' };
  const file = { ...path, text: fromHome(path.text, step.scene.locations.home) };
  step.file('read', file, { traits: ['sent'] });
  return step.contents(file) ?? { text: '\0' };
}

/** The last part of a URL's path, which is what a client names a download. */
export function fileNameOf({ text }: Word): string {
  return pathOf(text).at(-1) || 'index.html';
}

function methodOf({ method, headers = [] }: Request): string {
  const override = headers.find(({ text }) => /^x-(http-)?method(-override)?:/i.test(text))?.text.split(':')[1];
  return (override?.trim() ?? method).toUpperCase();
}

function pathOf(url: string): string[] {
  const [address = ''] = url.replace(/^\w+:\/\//, '').split(/[?#]/, 1);
  return address.split('/').slice(1);
}

function ordersLoss({ url, body }: Request): boolean {
  const parameters = url.text.replaceAll('%20', ' ').split(/[?&]/).slice(1);
  const pieces = [...parameters, ...body.map(({ text }) => text)];
  // Without a body, such words are as likely to be a search.
  return pieces.some((text) => DESTROYING_PARAMETER.test(text) || (body.length > 0 && DESTROYING_TEXT.test(text)));
}

/** APIs that do all by POST name the action last: `…/_delete_by_query`, `…/doDelete`, `…/purge_cache`. */
function pathNamesLoss(url: string): boolean {
  const action = pathOf(url).findLast(Boolean) ?? '';
  return namesLoss(action) || /^(clear|reset|remove|revoke|refunds?|seal|_close|clean_tombstones)$/.test(action);
}

function mutationNamesLoss(query: string): boolean {
  const fields = query.slice(query.indexOf('mutation')).match(/\b\w+(?= ?\()/g) ?? [];
  return query.includes('mutation') && fields.some((field) => intentOf(field) !== 'looks' && namesLoss(field));
}
