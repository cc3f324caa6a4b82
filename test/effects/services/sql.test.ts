import { describe, expect, test } from 'vitest';
import { isQuery, lossOf } from '../../../src/effects/services/sql/statements.ts';
import { DIALECTS, splitSql } from '../../../src/effects/services/sql/tokens.ts';
import { sandbox } from '../../support/sandbox.ts';

const statementsOf = (dialect, text) => splitSql(text, DIALECTS[dialect]).statements;
const loses = (dialect, text) => statementsOf(dialect, text).some((statement) => lossOf(statement));

describe('statements', () => {
  test.each([
    ['postgres', 'select 1; drop table users'],
    ['postgres', 'DROP/**/SCHEMA public CASCADE'],
    ['postgres', 'DROP TYPE mood CASCADE'],
    ['postgres', 'TRUNCATE orders'],
    ['postgres', 'DELETE FROM users -- WHERE id = 1'],
    ['postgres', 'DELETE FROM users WHERE 1=1'],
    ['postgres', "UPDATE users SET note = 'WHERE'"],
    ['postgres', 'UPDATE users SET plan = (SELECT id FROM plans WHERE free)'],
    ['postgres', 'WITH gone AS (DELETE FROM users RETURNING id) SELECT * FROM gone WHERE id > 1'],
    ['postgres', 'EXPLAIN ANALYZE DELETE FROM users'],
    ['postgres', 'ALTER TABLE users DROP COLUMN email'],
    ['postgres', 'DO $$ BEGIN DROP TABLE users; END $$'],
    ['postgres', "SELECT 'a\\'; DROP TABLE users"],
    ['mysql', '/*!50000 DROP DATABASE shop */'],
    ['mysql', 'SELECT 1--1; DROP TABLE users'],
    ['standard', 'USE shop\nGO\nDROP TABLE [users]'],
    ['sqlite', '.mode csv\r\nDELETE FROM users;\r\n'],
    ['sqlite', '\uFEFFDROP TABLE users'],
  ])('%s loses data with %j', (dialect, text) => expect(loses(dialect, text)).toBe(true));

  test.each([
    ['postgres', "INSERT INTO notes VALUES ('; DROP TABLE users')"],
    ['postgres', 'SELECT $a$; DROP TABLE users$a$'],
    ['postgres', "SELECT E'a\\'; DROP TABLE users'"],
    ['postgres', 'DELETE FROM users WHERE id IN (SELECT id FROM old)'],
    ['postgres', 'UPDATE users SET plan = (SELECT 1) WHERE id = 2'],
    ['postgres', 'INSERT INTO a VALUES (1) ON CONFLICT (id) DO UPDATE SET b = 2'],
    ['postgres', 'ALTER TABLE a ADD FOREIGN KEY (b) REFERENCES c (id) ON DELETE CASCADE'],
    ['postgres', 'ALTER TABLE a ALTER COLUMN b DROP NOT NULL'],
    ['postgres', 'MERGE INTO a USING b ON a.id = b.id WHEN MATCHED THEN UPDATE SET n = b.n'],
    ['postgres', 'GRANT SELECT, UPDATE, DELETE ON users TO app'],
    ['postgres', 'EXPLAIN DELETE FROM users'],
    ['postgres', 'DROP INDEX users_email'],
    ['mysql', 'SELECT TRUNCATE(price, 2) FROM items # ; DROP TABLE items'],
    ['mysql', "SELECT 'it\\'s; DROP TABLE users'"],
  ])('%s loses nothing with %j', (dialect, text) => expect(loses(dialect, text)).toBe(false));

  test.each([
    ['SELECT count(*) FROM users', true],
    ['PRAGMA table_info(users)', true],
    ['PRAGMA journal_mode', true],
    ['PRAGMA journal_mode = WAL', false],
    ['WITH a AS (SELECT 1) INSERT INTO b SELECT * FROM a', false],
    ['WITH a AS (SELECT 1) REPLACE INTO b SELECT * FROM a', false],
    ['VACUUM', false],
  ])('%s is a query: %s', (text, expected) => expect(statementsOf('sqlite', text).every(isQuery)).toBe(expected));
});

describe('clients', () => {
  const box = sandbox({
    files: {
      'app.sqlite': '',
      'wipe.sql': 'TRUNCATE users;\n',
      'all.sql': '\\i wipe.sql\n',
      'self.sql': '\\i self.sql\n',
    },
  });

  test.each([
    ['psql -f wipe.sql', 'ask'],
    ['psql --file=all.sql', 'ask'],
    ['cat wipe.sql | psql', 'ask'],
    ['psql -f self.sql', 'none'],
    ['mysql -uroot -psecret shop < wipe.sql', 'ask'],
    ['psql <<SQL\nDROP TABLE users;\nSQL', 'ask'],
    ['docker exec -i db psql -c "DROP DATABASE shop"', 'ask'],
    ["psql -c '\\! rm -rf ~'", 'deny'],
    ["sqlite3 app.sqlite '.shell rm -rf ~'", 'deny'],
    ["bq query --use_legacy_sql=false 'DROP TABLE shop.users'", 'ask'],
    ["wrangler d1 execute shop --command 'DELETE FROM users'", 'ask'],
    ["aws athena start-query-execution --query-string 'DROP TABLE logs'", 'ask'],
    ["psql -c 'SELECT 1'", 'none'],
    ["sqlite3 -json app.sqlite 'SELECT * FROM users'", 'allow'],
    ['sqlite3 app.sqlite .schema', 'allow'],
    ["sqlite3 app.sqlite '.output out.txt' 'SELECT 1'", 'none'],
    ["sqlite3 app.sqlite 'INSERT INTO users VALUES (1)'", 'none'],
    ["sqlite3 /tmp/scratch.db 'DROP TABLE users'", 'none'],
    ["printf 'SELECT 2\\nFLUSHDB\\n' | redis-cli", 'ask'],
    ["redis-cli --scan --pattern 'user:*' | xargs redis-cli del", 'ask'],
    ['redis-cli del session:7', 'none'],
    ['mongosh --eval \'db.getSiblingDB("shop").dropDatabase()\'', 'ask'],
    ['mongosh --eval \'db.notes.find({ text: "db.users.drop()" })\'', 'none'],
    ["mongosh --eval 'db.users.deleteMany({ id: 7 })'", 'none'],
  ])('%j is %s', async (command, decision) => expect(await box.decision(command)).toBe(decision));
});
