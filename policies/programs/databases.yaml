# Clients. src/effects/services/ reads the SQL and commands that they are given.

- program: [psql, usql, pgcli, ysqlsh, vsql]
  abbreviates: true
  values: [-c, --command, -f, --file, -d, --dbname, -h, --host, -p, --port, -U, --username, -v, --set, -o, --output, -F, -R, -P, -L]
  uses:
    - &version { is: help, flag: -V, only: -V, maxOperands: 0 }
    - { is: read-only, flag: [-l, --list], only: [-l, --list, -U, --username], maxOperands: 0 }
    - writes: [-o, --output]
  examples: { readOnly: [psql -l, psql -V], not: [psql -l -h db.example.com, psql -c 'SELECT cleanup()'] }

- program: [mysql, mariadb, mycli, mysqlsh]
  values: [-e, --execute, --init-command, -u, --user, -h, --host, -P, --port, -D, --database, -S, --socket]
  attached: [-p]
  uses: [*version]

- program: [sqlite3, duckdb]
  singleDash: true
  values: [-cmd, -init, -separator, -newline, -nullvalue, -vfs, -c, -s, -f]
  uses: [{ is: help, flag: [-help, -version], only: [-help, -version], maxOperands: 0 }]
  examples:
    readOnly: ["sqlite3 :memory: 'SELECT 1'"]
    not: ["sqlite3 :memory: \"SELECT writefile('a', 'b')\"", "sqlite3 :memory: '.shell touch a'", sqlite3 missing.db .tables]

- { program: [clickhouse, clickhouse-client, snowsql], values: [-q, --query, --queries-file, -f, --filename, -h, --host] }
- { program: snow, values: [-q, --query, -f, --filename, -c, --connection], uses: [{ is: hosted }] }
- { program: [cockroach, cqlsh, trino, presto, hive, beeline, spark-sql, litecli], values: [-e, --execute, -f, --file, --url] }
- { program: influx, singleDash: true, values: [-execute, -database, -host], uses: [{ is: hosted }] }
- { program: cypher-shell, values: [-a, --address, -u, --username, -p, --password, -d, --database, -f, --file, --format] }
- { program: sqlcmd, values: [-Q, -q, --query, -i, -S, -U, -P, -d, -o] }
- { program: [mongo, mongosh], values: [--eval, -f, --file, --host, --port, -u, -p] }

- program: [redis-cli, valkey-cli, keydb-cli]
  optionsFirst: true
  values: [-h, -p, -a, -n, -u, -s, -r, -i, -t, -d, --user, --pass, --pattern, --cacert, --cert, --key, --sni, --eval, --rdb]
  uses:
    - { is: read-only, subcommand: ping|PING|info|INFO|dbsize|DBSIZE, only: [-n], maxOperands: 2 }
  examples: { readOnly: [redis-cli ping], not: [redis-cli -h cache.example.com ping, redis-cli set a 1] }

# Administration

- program: [dropdb, dropuser, pg_dropcluster, pg_resetwal, memcflush, memflush]
  uses: [*version, { is: service, destroys: database }]

- program: pg_isready
  values: [-h, --host, -p, --port, -U, --username, -d, --dbname]
  uses: [{ is: read-only, only: [-q, -p, --port, -U, --username, -h=localhost|127.0.0.1] }]
  examples: { readOnly: [pg_isready -h localhost], not: [pg_isready -h db.example.com] }

- program: [createdb, createuser, mysqlimport]
  uses: [{ is: [service, changes-remote] }]

- program: [mysqladmin, mariadb-admin]
  values: [-u, --user, -h, --host, -P, --port, -S]
  attached: [-p]
  uses: [&service { is: service }, { destroys: database, operand: drop|DROP }]

- program: nodetool
  uses: [*service, { destroys: database, subcommand: "** decommission|removenode|assassinate|clearsnapshot|truncate*" }]

- program: pg_restore
  values: [-d, --dbname, -h, -U, -p, -f, --file]
  uses:
    - { is: [service, changes-remote], flag: [-d, --dbname] }
    - { destroys: database, flag: [-c, --clean], unless: [{ flag: [-l, --list, -f, --file] }] }

- program: [mongorestore, mongoimport]
  uses: [{ is: [service, changes-remote] }, { is: dry-run, flag: --dryRun }, { destroys: database, flag: --drop }]

- program: [pg_dump, pg_dumpall]
  values: [-f, --file, -d, -h, -U, -p, -F, -t, -n]
  uses: [{ writes: [-f, --file] }]

# Migration tools

- program: prisma
  values: [--schema, --file, --name, --url]
  uses:
    - *service
    - { is: changes-remote, subcommand: [migrate dev|deploy|resolve, db push|seed] }
    - { is: edits, subcommand: [format, db pull], unless: [{ flag: [--check, --print] }] }
    - { destroys: database, subcommand: migrate reset }
    - { destroys: database, subcommand: db push, flag: [--force-reset, --accept-data-loss] }

- program: supabase
  values: [--workdir, --project-ref, --db-url, -f, --file]
  uses:
    - *service
    - { is: changes-remote, subcommand: [db push, migration up|repair, functions deploy, secrets set] }
    - { is: prints-credentials, subcommand: projects api-keys }
    - { destroys: database, subcommand: [db reset, migration down] }
    - { destroys: database, subcommand: stop, flag: --no-backup }
    - { destroys: hosted, subcommand: ["* delete", storage rm, secrets unset] }

- program: [rails, rake]
  uses:
    - { is: [service, changes-remote], operand: "db:migrate|db:migrate:up|db:migrate:down|db:rollback|db:seed|db:create|db:prepare" }
    - is: resets-database
      operand: "db:drop*|db:reset*|db:purge*|db:truncate_all|db:migrate:reset|db:schema:load|db:structure:load|db:setup|db:seed:replant"
    - { is: prints-credentials, subcommand: credentials:show|secrets:show }
    - { is: publishes, subcommand: release }

- program: [manage.py, django-admin]
  uses:
    - { is: [service, changes-remote], subcommand: migrate|loaddata }
    - { is: resets-database, subcommand: [flush|reset_db|reset_schema, "migrate * zero"], unless: [{ flag: --plan }] }

- program: [artisan, sail, console, symfony]
  values: [--env, -e]
  uses:
    - { is: [service, changes-remote], operand: "migrate|migrate:rollback|db:seed|doctrine:migrations:migrate" }
    - is: resets-database
      operand: "migrate:fresh|migrate:refresh|migrate:reset|db:wipe|doctrine:*:drop|d:d:d|doctrine:fixtures:load"
      unless: [{ flag: [--append, --dump-sql] }]

- program:
    [drizzle-kit, flyway, liquibase, alembic, flask, knex, sequelize, sequelize-cli, typeorm, mikro-orm, dbmate, goose, migrate,
     sqlx, diesel, sea-orm-cli, wp, drush, kong]
  uses:
    - { is: [service, changes-remote], operand: "push|migrate|upgrade|downgrade|up|down|migrate:latest|db:migrate|migration:run" }
    - is: resets-database
      operand: "clean|dropAll|drop-all|drop|reset|fresh|db:drop|db:migrate:undo:all|schema:drop|schema:fresh|migration:fresh|sql-drop|sql:drop"
    - { is: resets-database, subcommand: ["** downgrade base", "** down-to 0"] }
    - { is: resets-database, subcommand: migrate:rollback, flag: --all }
    - { is: resets-database, subcommand: push, flag: --force }
