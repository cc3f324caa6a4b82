import { inputCode } from '../code.ts';
import { valuesOf } from '../programs/arguments.ts';
import type { Step } from '../step.ts';
import { bareCode } from './bare-code.ts';

const REDIS_LOOKS =
  /^(PING|INFO|DBSIZE|TYPE|P?TTL|EXISTS|KEYS|[HSZ]?SCAN|[MH]?GET|HMGET|HGETALL|HKEYS|[LZX](REV)?RANGE|[HLX]LEN|STRLEN|[SZ]CARD|SMEMBERS|MONITOR)\b/;
const REDIS_LOSS =
  /^((CALL \S+ )?FLUSH(ALL|DB)|SHUTDOWN NOSAVE|CLUSTER (RESET|FLUSHSLOTS)|CONFIG SET (DIR|DBFILENAME)|FUNCTION FLUSH|FT\.DROP|XTRIM \S+ MAXLEN 0$|DEBUG (SEGFAULT|RELOAD)|(REPLICA|SLAVE)OF (?!NO ONE))/;
/** Keys that another command lists, as in `redis-cli --scan | xargs redis-cli del`. */
const REDIS_SWEEP = /^(DEL|UNLINK) \0$|^EVAL .*['"](FLUSH(ALL|DB)|KEYS)['"]/;

/** Redis and its forks take one command as operands, or one a line on standard input. */
export function readRedis(step: Step): void {
  const { args } = step.run;
  const [stdin] = inputCode(step);
  const lines = args.operands.length > 0 ? [args.operands.map(({ text }) => text).join(' ')] : stdin?.text.split('\n');
  const commands = (lines ?? []).map((line) => line.trim().toUpperCase()).filter(Boolean);
  step.mark('service');
  if (!commands.every((command) => REDIS_LOOKS.test(command))) step.mark('changes-remote');
  if (commands.some((command) => REDIS_LOSS.test(command) || REDIS_SWEEP.test(command))) step.destroy(['database']);
}

const bare = bareCode(/\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/);
const MONGO_LOSS =
  /\.(drop|dropDatabase|dropUser|dropRole|dropAll\w{5})\(|\.(deleteMany|remove|updateMany)\((\{\}|\))|\{(drop|dropDatabase):/;
const MONGO_CHANGE =
  /\.(insert|update|delete|remove|replace|create|drop|rename|bulkWrite|findOneAnd|findAndModify|save)/;

/** The Mongo shells run JavaScript from `--eval`, from files and from standard input. */
export function readMongo(step: Step): void {
  const { args } = step.run;
  const files = [...valuesOf(args, '-f', '--file'), ...args.operands.filter(({ text }) => text.endsWith('.js'))];
  const code = [...valuesOf(args, '--eval'), ...inputCode(step), ...files.map((file) => step.contents(file))]
    .map((source) => bare(source?.text ?? '').replace(/\s+/g, ''))
    .join(';');
  step.mark('service');
  if (MONGO_CHANGE.test(code)) step.mark('changes-remote');
  if (MONGO_LOSS.test(code)) step.destroy(['database']);
}

const CYPHER_LOSS = /^ ?(DROP DATABASE |MATCH ?\([\w:]*\) ?(DETACH )?DELETE )/i;
const CYPHER_CHANGE = /\b(CREATE|MERGE|SET|DELETE|REMOVE|DROP)\b/i;

/** Neo4j's shell takes statements as an operand, from a file or from standard input. */
export function readCypher(step: Step): void {
  const { args } = step.run;
  const files = valuesOf(args, '-f', '--file').map((file) => step.contents(file));
  const statements = [...args.operands, ...files, ...inputCode(step)].flatMap((source) =>
    bare(source?.text ?? '')
      .replace(/\s+/g, ' ')
      .split(';'),
  );
  step.mark('service');
  if (statements.some((statement) => CYPHER_CHANGE.test(statement))) step.mark('changes-remote');
  if (statements.some((statement) => CYPHER_LOSS.test(statement))) step.destroy(['database']);
}

const PLAIN_TEXT_LOSS =
  /^\s*(flush_all|flushall|flushdb|(update )?del(ete)? \S+\.|(disable|shutdown|del) (server|frontend|sessions) |set server .* (maint|drain))/im;

/** Redis, memcached, a name server and HAProxy take lines of plain text, so any program that connects is a client. */
export function readPlainText(step: Step): void {
  const files = step.run.program === 'nsupdate' ? step.run.args.operands.map((file) => step.contents(file)) : [];
  const scripts = [...files, ...inputCode(step)];
  if (scripts.some((script) => script && PLAIN_TEXT_LOSS.test(script.text))) step.destroy(['hosted']);
}
