import { HOLE, type Input, type Word } from '../../../shell/word.ts';
import { inputCode } from '../../code.ts';
import { hasOption, valuesOf } from '../../programs/arguments.ts';
import type { Reader, Step } from '../../step.ts';
import { isQuery, lossOf } from './statements.ts';
import { DIALECTS, type Dialect, type Sql, splitSql } from './tokens.ts';

/** Where a client takes its SQL from, besides standard input. */
interface Client {
  readonly dialect: Dialect;
  readonly textFlags?: readonly string[];
  readonly fileFlags?: readonly string[];
  /** The operands from this one on are SQL. */
  readonly operandsFrom?: number;
}

const SHELL_ESCAPE = /^(?:\\!|:?!!|\.shell |\.system |system |(?:\\[ogw]|\.once|\.output) +['"]?\|)(.*)/is;
const INCLUDE = /^(?:\\ir? |\\include |\\\. |source |\.read )\s*['"]?([^'"]+)/i;
const MAX_INCLUDES = 8;

/** All the SQL that a run is given. Commands that it hands to a shell are followed. */
export function sqlOf(step: Step, { dialect, textFlags = [], fileFlags = [], operandsFrom }: Client): Sql {
  const { args } = step.run;
  const fromFile = (path: Word) => (path.text === '-' ? undefined : step.contents(path)) ?? { text: HOLE };
  const sources: Input[] = [
    ...valuesOf(args, ...textFlags),
    ...args.operands.slice(operandsFrom ?? Infinity),
    ...valuesOf(args, ...fileFlags).map(fromFile),
    ...inputCode(step),
  ];
  const all: Sql[] = [];
  let includes = 0;
  for (const { text } of sources) {
    const sql = splitSql(text, dialect);
    all.push(sql);
    for (const command of sql.commands) {
      const code = SHELL_ESCAPE.exec(command)?.[1];
      const path = INCLUDE.exec(command)?.[1];
      if (code) step.shell({ text: code });
      else if (path && includes++ < MAX_INCLUDES) sources.push(fromFile({ text: path.trim() }));
    }
  }
  return { statements: all.flatMap((sql) => sql.statements), commands: all.flatMap((sql) => sql.commands) };
}

/** Says what the statements destroy, if anything. */
export function reportLosses(step: Step, { statements }: Sql): void {
  reportDatabaseLoss(step, new Set(statements.flatMap((statement) => lossOf(statement) ?? [])));
}

/** Says that a database loses data in these ways, if there are any. */
export function reportDatabaseLoss(step: Step, losses: ReadonlySet<string>): void {
  if (losses.size > 0) step.destroy(['database'], { detail: `${[...losses].join(', ').replaceAll(HOLE, '…')}.` });
}

/** A server's functions and views can do anything, so its queries are left to Claude Code and never approved. */
function server(client: Client, applies: (step: Step) => boolean = () => true): Reader {
  return (step) => {
    if (!applies(step)) return;
    const sql = sqlOf(step, client);
    step.mark('service');
    if (!sql.statements.every(isQuery)) step.mark('changes-remote');
    reportLosses(step, sql);
  };
}

function under(...names: string[]): (step: Step) => boolean {
  return ({ run }) => run.args.operands.slice(0, 3).some(({ text }) => names.includes(text));
}

const { postgres, mysql, standard } = DIALECTS;
const FILE = ['-f', '--file'];

/** The programs that send SQL to a server. */
export const sqlClients = {
  'psql usql pgcli ysqlsh vsql': server({ dialect: postgres, textFlags: ['-c', '--command'], fileFlags: FILE }),
  'mysql mariadb mycli mysqlsh': server({ dialect: mysql, textFlags: ['-e', '--execute', '--init-command'] }),
  'clickhouse clickhouse-client': server({
    dialect: mysql,
    textFlags: ['-q', '--query'],
    fileFlags: ['--queries-file'],
  }),
  'snow snowsql': server({ dialect: postgres, textFlags: ['-q', '--query'], fileFlags: ['-f', '--filename'] }),
  'cockroach cqlsh trino presto hive beeline spark-sql litecli': server({
    dialect: standard,
    textFlags: ['-e', '--execute'],
    fileFlags: FILE,
  }),
  influx: server({ dialect: standard, textFlags: ['-execute'] }, ({ run }) => hasOption(run.args, '-execute')),
  sqlcmd: server({ dialect: standard, textFlags: ['-Q', '-q', '--query'], fileFlags: ['-i'], operandsFrom: 1 }),
  'manage.py django-admin rails': server({ dialect: postgres }, under('dbshell', 'dbconsole', 'db')),
  sqlplus: server({ dialect: standard }),
  bq: server({ dialect: mysql, operandsFrom: 1 }, under('query')),
  turso: server({ dialect: standard, operandsFrom: 3 }, under('shell')),
  wrangler: server({ dialect: standard, textFlags: ['--command'], fileFlags: ['--file'] }, under('execute')),
  prisma: server({ dialect: postgres, fileFlags: ['--file'] }, under('execute')),
  supabase: server({ dialect: postgres, fileFlags: FILE, operandsFrom: 2 }, under('query')),
  heroku: server({ dialect: postgres, textFlags: ['-c', '--command'] }, under('pg:psql', 'psql')),
} satisfies Record<string, Reader>;

const AWS_SQL = ['--query-string', '--sql', '--statement'];

/** Athena, Redshift, DynamoDB and the RDS Data API take SQL as a parameter. */
export const readAwsSql = server(
  { dialect: standard, textFlags: AWS_SQL },
  ({ run }) => hasOption(run.args, ...AWS_SQL) && run.args.operands[0]?.text !== 'logs',
);
