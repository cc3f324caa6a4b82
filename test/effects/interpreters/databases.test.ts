import { expect, test } from 'vitest';
import { sandbox } from '../../support/sandbox.ts';

const SEED = 'await prisma.order.deleteMany();\n';
const box = sandbox({ files: { 'shop.db': '', 'seed.mjs': SEED } });
box.write('reseed.mjs', SEED);

const fed = (program, code) => `${program} <<'CODE'\n${code}\nCODE`;
const stops = async (command) => (await box.judge(command)).rules.includes('database.destroy');

const LOSSES = {
  python3: [
    'import sqlite3\nsqlite3.connect("shop.db").execute("DELETE FROM orders")',
    'import psycopg\nwith psycopg.connect(url) as c:\n  c.cursor().execute("drop table if exists users")',
    'for t in ["a", "b"]:\n  cur.execute(f"TRUNCATE {t} CASCADE")',
    'for t in tables():\n  cur.execute(f"DELETE FROM {t}")',
    'from sqlalchemy import text\nsession.execute(text("UPDATE users SET role = 1"))',
    'def main():\n  Base.metadata.drop_all(engine)\nmain()',
    'from shop.models import Order\nOrder.objects.all().delete()',
    'session.query(Order).delete()',
    'db.users.delete_many({})',
    'redis.Redis().flushall()',
    'cur.execute("""\n  -- start again\n  DROP TABLE users\n""")',
    'sqlite3.connect(":memory:")\nsqlite3.connect("shop.db").executescript("VACUUM; DROP TABLE a")',
  ],
  node: [
    'new (require("pg").Pool)().query("TRUNCATE orders")',
    'const Database = require("better-sqlite3");\nnew Database("shop.db").prepare("DELETE FROM orders").run()',
    '(async () => { await prisma.user.deleteMany({ where: {} }) })()',
    'await prisma.$executeRaw`DROP TABLE users`',
    'import postgres from "postgres";\nconst sql = postgres(url);\nawait sql`delete from users`',
    'mongoose.connect(url).then(() => mongoose.connection.dropDatabase())',
  ],
  ruby: ['PG.connect(dbname: "shop").exec("DROP TABLE users")'],
  php: ['<?php $pdo->exec("TRUNCATE TABLE users");'],
  perl: ['$dbh->do("DELETE FROM users");'],
};

const HARMLESS = {
  python3: [
    'cur.execute("DELETE FROM orders WHERE id = 7")',
    'cur.execute(f"DELETE FROM orders {condition}")',
    'cur.execute("SELECT \'DROP TABLE users\'")',
    'print("DROP TABLE users")',
    'sqlite3.connect(":memory:").execute("DROP TABLE a")',
    'sqlite3.connect("/tmp/try.db").execute("DROP TABLE a")',
    'sqlite3.connect("new.db").execute("DROP TABLE IF EXISTS a")',
    'duckdb.connect().execute("DROP TABLE a")',
    'from sqlalchemy import create_engine\nBase.metadata.drop_all(create_engine("sqlite://"))',
    'duckdb.execute("DROP TABLE a")',
    'def reset():\n  db.drop_all()',
    'Order.objects.filter(id=7).delete()',
    'db.users.delete_many({"id": 7})',
    'db.users.delete_many(wanted)',
    'db.users.delete_many({**wanted})',
  ],
  node: [
    'await agent.run("Delete the old files"); await agent.query("truncate the long lines")',
    'await prisma.user.deleteMany({ where: { id } })',
    'await prisma.user.deleteMany({ where })',
    '/drop/i.exec("drop table users")',
    'const Cache = require("node-cache");\nnew Cache().flushAll()',
    'await users.deleteMany({ ...filter })',
    'await users.deleteMany({ [key]: 1 })',
    'await users.deleteMany({ "a.b": 1 })',
    'import { DatabaseSync } from "node:sqlite";\nnew DatabaseSync(":memory:").exec("DROP TABLE a")',
    'import { Database } from "bun:sqlite";\nnew Database().run("DROP TABLE a")',
    'app.post("/reset", () => db.run("DELETE FROM carts"));\napp.listen(3000)',
  ],
};

const commandsOf = (cases) =>
  Object.entries(cases).flatMap(([program, codes]) => codes.map((code) => fed(program, code)));

test.each([...commandsOf(LOSSES), 'node reseed.mjs'])('asks: %j', async (command) => {
  expect(await stops(command)).toBe(true);
});

test.each([...commandsOf(HARMLESS), 'node seed.mjs'])('passes: %j', async (command) => {
  expect(await stops(command)).toBe(false);
});

test('the prompt says what is lost', async () => {
  const { reason } = await box.judge(fed('node', 'db.exec("DROP TABLE a"); users.deleteMany({})'));
  expect(reason).toContain('DROP TABLE, deleteMany().');
});
