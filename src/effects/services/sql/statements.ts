import { HOLE } from '../../../shell/word.ts';

/** What holds data, unlike an index, a view or a function, which can be made again from the source. */
const STORES = new Set(
  'DATABASE SCHEMA TABLE TABLES KEYSPACE TABLESPACE OWNED USER ROLE COLUMN PARTITION MEASUREMENT'.split(' '),
);
const NOT_COLUMNS = new Set('CONSTRAINT INDEX KEY PRIMARY FOREIGN CHECK DEFAULT NOT IDENTITY EXPRESSION'.split(' '));

/** Words after which a verb starts a statement, and is not part of `ON DELETE CASCADE` or `GRANT UPDATE`. */
const OPENERS = new Set(['(', ')', 'BEGIN', 'THEN', 'ELSE', 'LOOP', 'ANALYZE', 'VERBOSE']);
const QUERIES = new Set('SELECT WITH VALUES TABLE SHOW DESCRIBE DESC EXPLAIN SUMMARIZE FROM USE'.split(' '));
const CHANGES = new Set('INSERT UPDATE DELETE MERGE INTO CREATE DROP ALTER ATTACH VACUUM PRAGMA'.split(' '));
const LOOKING_PRAGMAS =
  /^(TABLE_X?INFO|TABLE_LIST|INDEX_(LIST|X?INFO)|FOREIGN_KEY_(LIST|CHECK)|(INTEGRITY|QUICK)_CHECK)$/;
const PRAGMA_VALUES = /^(DATABASE_LIST|COMPILE_OPTIONS|JOURNAL_MODE|FOREIGN_KEYS|\w+_(VERSION|COUNT|SIZE))$/;

/** What a statement would destroy, in words for a person. */
export function lossOf(statement: readonly string[]): string | undefined {
  const [first, second = ''] = statement;
  if (first === 'CREATE' || (first === 'EXPLAIN' && !statement.includes('ANALYZE'))) return undefined;
  if (/^(RESET|PURGE) (MASTER|BINARY)$/.test(`${first} ${second}`)) return `${first} ${second}`;
  const filtered = filteredVerbs(statement);

  for (const [at, token] of statement.entries()) {
    const next = statement[at + 1] ?? '';
    if (first === 'ALTER' && second === 'TABLE' && token === 'DROP' && !NOT_COLUMNS.has(next))
      return 'ALTER TABLE … DROP';
    if (first === 'ALTER' && token === 'TRUNCATE') return 'ALTER TABLE … TRUNCATE';
    if (at > 0 && !OPENERS.has(statement[at - 1] ?? '')) continue;
    if (token === 'DROP' && (STORES.has(next) || next === HOLE || statement.at(-1) === 'CASCADE'))
      return `DROP ${next}`;
    if (token === 'TRUNCATE' && next !== '(') return token;
    if ((token === 'DELETE' || token === 'UPDATE') && !filtered.has(at) && first !== 'MERGE')
      return `${token} of every row`;
  }
  return undefined;
}

/** The places of the verbs that have a filter of their own, and not just one in a subquery. */
function filteredVerbs(statement: readonly string[]): Set<number> {
  const filtered = new Set<number>();
  const verbs: (number | undefined)[] = [undefined];
  for (const [at, token] of statement.entries()) {
    const verb = verbs.at(-1);
    if (token === '(') verbs.push(undefined);
    else if (token === ')' && verbs.length > 1) verbs.pop();
    else if (token === 'DELETE' || token === 'UPDATE') verbs[verbs.length - 1] = at;
    else if (verb !== undefined && isFilter(statement, at)) filtered.add(verb);
  }
  return filtered;
}

/** Whether a WHERE or LIMIT starts here that leaves some rows out, as `WHERE 1=1` does not. */
function isFilter(statement: readonly string[], at: number): boolean {
  if (statement[at] !== 'WHERE') return statement[at] === 'LIMIT';
  const isTrue = /^(TRUE|1|(\d+) = \2)$/.test(statement.slice(at + 1, at + 5).join(' '));
  return !isTrue && !/(^| )OR (TRUE|(\d+) = \3)$/.test(statement.slice(-4).join(' '));
}

/** Whether a statement only asks. A function that it calls may still do more. */
export function isQuery(statement: readonly string[]): boolean {
  const [first = '', name = ''] = statement;
  if (first === 'PRAGMA') return LOOKING_PRAGMAS.test(name) || (PRAGMA_VALUES.test(name) && statement.length === 2);
  return QUERIES.has(first) && (first === 'SHOW' || !statement.some((token) => CHANGES.has(token)));
}
