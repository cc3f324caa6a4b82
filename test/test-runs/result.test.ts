import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { diskWorld } from '../../src/judge/disk.ts';
import { loadPolicy } from '../../src/policy/load.ts';
import { testRunIn } from '../../src/test-runs/lifecycle.ts';
import { describeResult, resultOf } from '../../src/test-runs/result.ts';
import { sandbox } from '../support/sandbox.ts';

const scripts = { test: 'jest', lint: 'eslint .', 'test:lax': 'jest || true', 'test:own': 'node check.js || true' };
const box = sandbox({ dirty: false, files: { 'package.json': { scripts }, 'old.txt': '' } });

async function evidenceFor(command) {
  return testRunIn(await box.effects(command), loadPolicy(box.site), diskWorld()).evidence;
}

async function read(command, output, exitCode = 0, more = {}) {
  return resultOf(await evidenceFor(command), { status: exitCode ? 'failed' : 'succeeded', exitCode, output, ...more });
}

// Each capture is a real run of four tests: two pass, one is skipped, and `totals` passes or fails.
const FIXTURES = join(import.meta.dirname, '../fixtures/test-output');
const capture = (name) => readFileSync(join(FIXTURES, `${name}.txt`), 'utf8');
const RUNNERS = readdirSync(FIXTURES).flatMap((name) => /(.*)\.failing/.exec(name)?.[1] ?? []);
const UNCOUNTED = ['go', 'gradle'];

describe.each(RUNNERS)('%s, with its exit code lost', (runner) => {
  const [passing, failing] = [capture(`${runner}.passing`), capture(`${runner}.failing`)];

  test('passing', async () => {
    const counts = UNCOUNTED.includes(runner) ? {} : { passed: 3, failed: 0, skipped: 1 };
    expect(await read('npm test | cat', passing)).toMatchObject({ status: 'passed', failing: undefined, ...counts });
  });

  test('failing, also with CRLF', async () => {
    const result = await read('npm test | cat', failing);
    const counts = ['go', 'ava'].includes(runner) ? { failed: 1 } : { passed: 2, failed: 1, skipped: 1 };
    expect(result).toMatchObject({ status: 'failed', ...counts });
    expect(result.failing[0]).toMatch(/totals/i);
    expect(await read('npm test | cat', failing.replaceAll('\n', '\r\n'))).toEqual(result);
  });

  test('no tail, head or grep of the failing run reads as passed', async () => {
    const lines = failing.split('\n');
    const [tail, filter] = [await evidenceFor('npm test | tail -c 999'), await evidenceFor('npm test | grep x')];
    const passes = (evidence, kept) =>
      resultOf(evidence, { status: 'succeeded', output: kept.join('\n') }).status === 'passed';
    expect(lines.filter((_, at) => passes(tail, lines.slice(at)) || passes(filter, lines.slice(0, at)))).toEqual([]);
    fc.assert(
      fc.property(fc.subarray(lines), (kept) => !passes(filter, kept)),
      { seed: 5, numRuns: 50 },
    );
  });
});

test("bun's failing files are those with a failure under their name", async () => {
  const lines = [
    'a.test.ts:',
    '(pass) one',
    '',
    'b.test.ts:',
    'error: no',
    '(fail) two',
    '',
    'c.test.ts:',
    '(pass) three',
  ];
  const output = [...lines, '', '1 tests failed:', '(fail) two', '', ' 2 pass', ' 1 fail'].join('\n');
  expect((await read('bun test', output, 1)).culprits).toEqual({ names: ['two'], files: ['b.test.ts'] });
});

const GOOD = 'Test Suites: 2 passed, 2 total\nTests:       41 passed, 41 total\nTime:        12.1 s';
const BAD = 'Test Suites: 1 failed, 2 total\nTests:       2 failed, 41 passed, 43 total';
const LAST_LINES = 'Tests:       41 passed, 41 total\nTime:        12.1 s';
const GO = 'ok  \tapp/cart\t0.1s';

test.each([
  ['npm test', '', 0, 'passed'],
  ['npm test', '', 1, 'failed'],
  ['cd src && npm test', '', 1, 'failed'],
  ['npm test && echo done', '', 1, 'failed'],
  ['npm test', GOOD, 1, 'failed'],
  ['npm test', BAD, 0, 'failed'],
  ['npm test', `FAIL as a test printed it\n${GOOD}`, 0, 'passed'],
  ['npm test', 'No tests found, exiting with code 0', 0, 'unknown'],
  ['npm test', 'sh: 1: jest: not found', 127, 'unknown'],
  ['timeout 5 npm test', '', 124, 'unknown'],
  ['cd gone && npm test', 'bash: cd: gone: No such file or directory', 1, 'unknown'],
  ['npm test | tail -20', '', 0, 'unknown'],
  ['npm test | tail -20', GOOD, 0, 'passed'],
  ['npm test | tail -20', BAD, 0, 'failed'],
  ['npm test | tail -2', LAST_LINES, 0, 'unknown'],
  ['npm test | tail -20', LAST_LINES, 0, 'passed'],
  ['npm test | grep Tests:', LAST_LINES, 0, 'unknown'],
  ['npm test | grep Test', GOOD, 0, 'passed'],
  ['pnpm test | tail', `${GOOD}\n ELIFECYCLE  Test failed. See above for more details.`, 0, 'failed'],
  ['set -o pipefail; npm test | tail -1', '', 0, 'passed'],
  ['set -o pipefail; npm test | tail -1', '', 1, 'failed'],
  ['npm test || true', '', 0, 'unknown'],
  ['npm test; echo done', '', 0, 'unknown'],
  ['npm test &', '', 0, 'unknown'],
  ['npm run test:lax', '', 0, 'unknown'],
  ['npm run test:own', '', 0, 'unknown'],
  ['npm run lint && npm test', '1 problem (1 error, 0 warnings)', 1, 'unknown'],
  ['npm run lint && npm test', BAD, 1, 'failed'],
  ['npm run lint && npm test', '', 0, 'passed'],
  ['npm test && npm run lint', `${GOOD}\n1 problem`, 1, 'passed'],
  ['npm test > out.log 2>&1; tail -5 out.log', GOOD, 0, 'passed'],
  ['npm test > /dev/null; cat old.txt', GOOD, 0, 'unknown'],
  [`npm test > /dev/null; echo '${GOOD}'`, GOOD, 0, 'unknown'],
  ['npm test > /dev/null; git show HEAD:old.txt', GOOD, 0, 'unknown'],
  ['npm test > out.log; git show HEAD:old.txt', GOOD, 0, 'unknown'],
  ['npm test > out.log; cp old.txt out.log; cat out.log', GOOD, 0, 'unknown'],
  ['true || npm test; cat < old.txt', GOOD, 0, 'unknown'],
  ['true || pytest; echo 3 passed in 0.1s', '3 passed in 0.1s', 0, 'unknown'],
  ['true || pytest; echo "$N passed in 0.1s"', '3 passed in 0.1s', 0, 'unknown'],
  [`true || pytest; python3 -c 'print("3 passed in 0.1s")'`, '3 passed in 0.1s', 0, 'unknown'],
  ['pytest | grep -o "[0-9]* passed.*"', '3 passed in 0.1s', 0, 'unknown'],
  ['pytest | sed "s/.* failed, //"', '3 passed in 0.1s', 0, 'unknown'],
  ['pytest | cut -d, -f2', '3 passed in 0.1s', 0, 'unknown'],
  ['pytest | tail -c 17', '3 passed in 0.1s', 0, 'unknown'],
  ['pytest | perl -pe "s/.*,//"', '3 passed in 0.1s', 0, 'unknown'],
  ['pytest | sed -n "/passed/p" | cut -c1-200', '3 passed in 0.1s', 0, 'passed'],
  ["pytest | sed 's/\\x1b\\[[0-9;]*m//g' | tail", '3 passed in 0.1s', 0, 'passed'],
  ['out=$(npm test 2>&1); echo "$out"', GOOD, 0, 'passed'],
  ['npm test | tee out.log', GOOD, 0, 'passed'],
  ['npm test > out.log; echo "exit $?"; tail < out.log', GOOD, 0, 'passed'],
  ['trap "exit 0" EXIT; npm test', '', 0, 'unknown'],
  ['ls | xargs -r pytest', '', 0, 'unknown'],
  ['find . -name "*.py" -exec pytest {} +', '', 0, 'unknown'],
  ['npm test | tail; pytest | tail', GOOD, 0, 'unknown'],
  ['npm test | tail; pytest | tail', `${GOOD}\n3 passed in 0.1s`, 0, 'passed'],
  ['npm test; pytest', `${BAD}\n3 passed in 0.1s`, 0, 'failed'],
  ['pytest | tail -3', 'FAIL Required test coverage of 90% not reached.\n=== 3 passed in 0.1s ===', 0, 'failed'],
  ['pytest | tail -3', '=== 3 passed, 1 error in 0.1s ===', 0, 'failed'],
  ['pytest', 'FAIL Required test coverage of 90% not reached.\n=== 3 passed in 0.1s ===', 0, 'failed'],
  ['make test', "make: *** No rule to make target 'test'.  Stop.", 2, 'unknown'],
  ['make test', "make: 'test' is up to date.", 0, 'unknown'],
  ['npm run test:gone --if-present', '', 0, 'unknown'],
  ['npm test | tail', LAST_LINES, 0, 'passed'],
  ['pytest', '=== 3 skipped in 0.1s ===', 0, 'unknown'],
  ['go test ./... | tail -1', GO, 0, 'passed'],
  ['go test ./... | head -1', GO, 0, 'unknown'],
  ['go test ./...', `?   \tapp\t[no test files]\n${GO}`, 0, 'passed'],
  ['go test ./...', '?   \tapp\t[no test files]', 0, 'unknown'],
  ['cargo test | tail -2', 'test result: ok. 0 passed; 0 failed; 0 ignored; 0 measured', 0, 'passed'],
  ['cargo test typo', 'test result: ok. 0 passed; 0 failed; 0 ignored; 0 measured', 0, 'unknown'],
  ['cargo test | tail', 'error: could not compile `app` (lib) due to 1 previous error', 0, 'failed'],
])('%s, printing %j and exiting %i, is %s', async (command, output, exitCode, expected) => {
  expect((await read(command, output, exitCode)).status).toBe(expected);
});

test.each([
  ['cut short', 'go test ./... || true', GO, { cut: true }],
  ['interrupted', 'go test ./...', GO, { status: 'interrupted' }],
  ['failed with no exit code', 'go test ./...', GO, { status: 'failed', exitCode: undefined }],
])('a run that was %s is not known to have passed', async (_, command, output, ending) => {
  expect((await read(command, output, 0, ending)).status).toBe('unknown');
});

// These follow the runners' documented forms, and are not captures.
test.each([
  ['Passed!  - Failed:     0, Passed:     3, Skipped:     1, Total:     4, Duration: 12 ms - app.dll', 'passed', 3, 0],
  ['Failed!  - Failed:     1, Passed:     2, Skipped:     1, Total:     4, Duration: 12 ms - app.dll', 'failed', 2, 1],
  ['Test summary: total: 4, failed: 1, succeeded: 2, skipped: 1, duration: 0.8s', 'failed', 2, 1],
  ['Test Run Successful.\nTotal tests: 4\n     Passed: 3\n    Skipped: 1\n', 'passed', 3, 0],
  ['Results: 41 passed, 2 failed', 'failed', 41, 2],
  ['OK (3 tests, 5 assertions)', 'passed', 3, 0],
  ['ok | 3 passed | 0 failed (12ms)', 'passed', 3, 0],
  ['     Summary [   1.0s] 3 tests run: 3 passed (1 flaky), 0 skipped', 'passed', 3, 0],
  ['api:test:  Tests  2 passed (2)\nweb:test:  Tests  1 failed | 2 passed (3)', 'failed', 4, 1],
])('%j is read as %s', async (output, status, passed, failed) => {
  expect(await read('make test | cat', output)).toMatchObject({ status, passed, failed });
});

test('a summary that is shown twice is counted once', async () => {
  expect(await read('npm test | tee out.log; tail out.log', `${BAD}\n${BAD}`)).toMatchObject({ passed: 41, failed: 2 });
});

test("the duration is the runner's own, or else the call's", async () => {
  expect((await read('npm test', GOOD, 0, { durationMs: 15_000 })).ms).toBe(12_100);
  expect((await read('npm test', '', 0, { durationMs: 15_000 })).ms).toBe(15_000);
});

test.each([
  [{ status: 'failed', passed: 41, failed: 2, skipped: 0 }, '2 failed, 41 passed'],
  [{ status: 'failed', passed: 41, failed: 0 }, 'failed, though 41 passed'],
  [{ status: 'unknown', passed: 41 }, 'result unknown, though 41 passed'],
  [{ status: 'passed' }, 'passed'],
])('%j reads "%s"', (result, expected) => {
  expect(describeResult(result)).toBe(expected);
});

describe('through scripts and recipes', () => {
  const project = sandbox({
    dirty: false,
    files: {
      'package.json': {
        workspaces: ['packages/*'],
        scripts: { pretest: 'eslint .', test: 'jest', posttest: 'echo done' },
      },
      'packages/a/package.json': { name: 'a', scripts: { test: 'jest' } },
      'packages/b/package.json': { name: 'b', scripts: { test: 'jest' } },
      Makefile: 'test: lint\n\tpytest\n\techo done\nlint:\n\truff check\ntest-lax:\n\t-pytest\n',
      'strict.sh': 'set -e\npytest\necho done\n',
      'lax.sh': 'pytest\necho done\n',
    },
  });

  test.each([
    ['npm test', '', 'passed'],
    ['make test', '', 'passed'],
    ['make test-lax', '', 'unknown'],
    ['make -i test', '', 'unknown'],
    ['bash strict.sh', '', 'passed'],
    ['bash lax.sh', '', 'unknown'],
    ['npm test --workspaces', '', 'passed'],
    ['npm test --workspaces | tail -3', GOOD, 'unknown'],
    ['npm test --workspaces | cat', `${GOOD}\n${GOOD}`, 'passed'],
    ['uv run pytest', '', 'passed'],
    ['docker compose run --rm app pytest', '', 'passed'],
    ['docker compose run -d app pytest', '', 'unknown'],
    ['if [ -n "$CI" ]; then pytest; fi', '', 'unknown'],
    ['! pytest', '', 'unknown'],
    ['out=$(pytest); echo "$out" | head -1', GO, 'unknown'],
  ])('%s, printing %j and exiting 0, is %s', async (command, output, expected) => {
    const { evidence } = testRunIn(await project.effects(command), loadPolicy(project.site), diskWorld());
    expect(resultOf(evidence, { status: 'succeeded', output }).status).toBe(expected);
  });
});
