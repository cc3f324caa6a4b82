import { posix } from 'node:path';
import { HOLE } from '../../shell/word.ts';
import { areaOf } from '../local/places.ts';
import { reportDatabaseLoss } from '../services/sql/clients.ts';
import { lossOf } from '../services/sql/statements.ts';
import { DIALECTS, splitSql } from '../services/sql/tokens.ts';
import type { DatabaseCall } from './language.ts';
import type { Invocation, ScriptState } from './script.ts';
import { textOf, UNKNOWN, type Value } from './value.ts';

/** Any library may have a `run` or a `query`, so the text has to be SQL beyond doubt: `Delete the file` is not. */
const CHANGING_SQL =
  /(?:^|;)\s{0,40}(?:delete\s+from|drop\s+(?:table|database|schema)|alter\s+table|update\s+\S+\s+set|truncate\s+(?:table\b|[^\s;]+\s*(?:$|[,;]|cascade|restart)))/im;
/** What stands for a whole table in Django and SQLAlchemy. */
const ALL_ROWS = /\.(?:objects\.all\(\)|query(?:\(\))?)$/;
const IN_MEMORY = /:memory:|mode=memory/;
/** What keeps its data in the process, and a regular expression, which has an `exec` too. */
const IN_PROCESS = /^(?:duckdb|node-cache\(\)|\/pattern\/)$/;
const FILE_URL = /^(?:sqlite|duckdb)[\w+]*:(?:\/\/\/?)?|^file:/;

function lose({ script, name, args }: Invocation, loss = `${name.slice(1)}()`): Value {
  if (!script.isUncalled && !IN_PROCESS.test(args[0]?.name ?? '')) script.databases.losses.add(loss);
  return UNKNOWN;
}

function query(call: Invocation): Value {
  for (const text of call.args.slice(0, 2).flatMap(({ texts }) => texts)) {
    if (!CHANGING_SQL.test(text)) continue;
    for (const statement of splitSql(text, DIALECTS.postgres).statements) {
      // A hole after the table's name may be the condition.
      const mayFilter = /^(?:DELETE|UPDATE)$/.test(statement[0] ?? '') && statement.includes(HOLE, 3);
      const loss = !mayFilter && lossOf(statement);
      if (loss) lose(call, loss);
    }
  }
  return UNKNOWN;
}

/** A database in memory or in a temp folder holds nothing to lose, and neither does a file that is not there yet. */
function isScratch({ step, cwd = '.' }: ScriptState, address: string): boolean {
  const path = address.replace(FILE_URL, '').replace(/\?.*/s, '');
  if (IN_MEMORY.test(address) || path === '') return true;
  if (path.includes('://') || path.startsWith(HOLE) || !step.run.cwd || step.run.remote) return false;
  const file = posix.resolve(step.run.cwd, cwd, path);
  return areaOf(file, step.scene) === 'temp' || (!file.includes(HOLE) && !step.scene.world.kind(file));
}

export const DATABASE_CALLS: Record<DatabaseCall, (call: Invocation) => Value> = {
  openDatabase({ script, args: [address], options }) {
    const given = address ?? [...options.values()][0];
    script.databases.opened.push(isScratch(script, given ? textOf(given) : '') ? 'scratch' : 'kept');
    return UNKNOWN;
  },
  query,
  wipe: (call) => lose(call),
  wipeUnlessFiltered(call) {
    const isEmpty = ({ fields }: Value) => fields?.size === 0;
    return call.args.length === 1 && [...call.options.values()].every(isEmpty) ? lose(call) : UNKNOWN;
  },
  wipeSelection: (call) => (ALL_ROWS.test(call.args[0]?.name ?? '') ? lose(call, 'delete() of every row') : UNKNOWN),
  serve({ script }) {
    script.databases.serves = true;
    return UNKNOWN;
  },
};

/** Says what a script would destroy in databases. A server's handlers do nothing by its being started. */
export function reportScriptLosses({ databases: { losses, opened, serves }, matters, step }: ScriptState): void {
  const isScratchOnly = opened.length > 0 && !opened.includes('kept');
  if (losses.size > 0 && !serves && !isScratchOnly && matters()) reportDatabaseLoss(step, losses);
}
