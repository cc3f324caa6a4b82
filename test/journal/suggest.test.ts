import { expect, test } from 'vitest';
import { suggest } from '../../src/journal/suggest.ts';
import { call, ended, recorded } from '../support/journal.ts';
import { sandbox } from '../support/sandbox.ts';

const box = sandbox({
  dirty: false,
  policy: { permissions: { allow: ['Bash(cargo check)'], ask: ['Bash(make deploy)'] } },
});
const { state } = box.site.locations;

function prompted(subject, { tool = 'Bash', approve = true } = {}) {
  const answer = approve ? ended('a') : { type: 'stop' };
  return [call('a', subject, { tool }), { type: 'permission-request', tool, subject }, answer];
}

async function rulesFor(...entries) {
  const { name } = recorded({ state, project: box.app }).add(...entries.flat());
  return (await suggest(box.site, { session: name }, 3)).map(({ rule }) => rule);
}

const thrice = (subject, options) => [1, 2, 3].flatMap(() => prompted(subject, options));

test.each([
  ['npm run build', ['Bash(npm run build)']],
  ['cd src && timeout 60 cargo build --release 2>&1 | tail', ['Bash(cargo build --release)']],
  ['cargo check && cargo fmt', ['Bash(cargo fmt)']],
  ['docker compose up -d', ['Bash(docker compose up -d)']],
  ['go test ./...', ['Bash(go test ./...)']],
  ['dotnet build app.csproj', ['Bash(dotnet build app.csproj)']],
  ['pytest tests/cart.py', ['Bash(pytest tests/cart.py)']],
  ...`python3 manage.py migrate; node build.js; bash setup.sh; lua x.lua; npx prettier .; uv run pytest; sudo apt update
      jshell; ghci; swift a.swift; sqlite3 app.db; sed -f a.sed b; vim a
      dotnet a.dll; dotnet bin/App.exe; dotnet exec a; dotnet fsi a.fsx; go run .; go tool x; go generate; cargo run; mix eval a
      go test -exec wrap; go build -toolexec=wrap; npm test --script-shell=wrap; mvn exec:java; dart a.dart; cmake -P a
      fennel a.fnl; never-heard-of make; cabal repl; zig run a.zig; Rscript a.R; emacs -l a.el; gdb -x a; rails runner a
      ssh host make; docker exec web make; xargs touch; git push; git reset --hard; git checkout -- .; cat .env; rm notes.txt
      make deploy; PATH=. cargo build; cargo build $FLAGS; deploy --token hunter2; ls; npm publish; kubectl apply -f a.yaml`
    .split(/[;\n]\s*/)
    .map((command) => [command, []]),
])('%s gives %j', async (command, rules) => {
  expect(await rulesFor(thrice(command))).toEqual(rules);
});

test.each([
  ['WebFetch', 'https://docs.rs/serde?x=1', ['WebFetch(domain:docs.rs)']],
  ['mcp__linear__list_issues', '', ['mcp__linear__list_issues']],
  ['mcp__db__execute_sql', '', []],
  ['Edit', '/home/dev/app/a.ts', []],
])('%s %s gives %j', async (tool, subject, rules) => {
  expect(await rulesFor(thrice(subject, { tool }))).toEqual(rules);
});

test('no rule has a wildcard, which would cover options such as -exec', async () => {
  expect(await rulesFor(...['a', 'b', 'c'].map((name) => prompted(`go test ./${name}`)))).toEqual([]);
});

test('what was rare, never asked about or once turned down is not proposed', async () => {
  const unasked = [1, 2, 3].flatMap(() => [call('a', 'go vet'), ended('a')]);
  expect(
    await rulesFor(prompted('go build'), unasked, thrice('mvn package'), prompted('mvn package', { approve: false })),
  ).toEqual([]);
});

test('what the command prints is a policy that approves the calls', async () => {
  const own = sandbox();
  recorded({ state: own.site.locations.state, project: own.app }).add(...thrice('npm test -- a'));
  const { stdout } = await own.cli(['suggest']);
  expect(stdout).toContain('approved 3 times in app');
  own.write('~/.config/hookgate/policy.yaml', stdout);
  expect([await own.decision('npm test -- a'), await own.decision('npm test -- b')]).toEqual(['allow', 'none']);
});
