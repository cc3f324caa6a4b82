import { expect, test } from 'vitest';
import { diskWorld } from '../../src/judge/disk.ts';
import { loadPolicy } from '../../src/policy/load.ts';
import { suitesIn } from '../../src/test-runs/recognise.ts';
import { sandbox } from '../support/sandbox.ts';

const scripts = {
  test: 'mocha "test/**/*.js"',
  'test:unit': 'jest src/unit',
  'test:cov': 'jest --coverage',
  'test:dev': 'jest --watch',
  'test:smoke': 'node smoke.js',
  verify: 'npm run lint && vitest run',
  lint: 'eslint .',
};
const box = sandbox({
  dirty: false,
  policy: { tests: { commands: ['Bash(./ci/check.sh)'] } },
  files: {
    'package.json': { name: 'app', scripts },
    'packages/api/package.json': { name: 'api', scripts: { test: 'jest' } },
    Makefile: 'test:\n\tpython3 check.py\nall:\n\techo built\nunit:\n\tpytest\n',
    'ci/check.sh': '#!/bin/sh\npython3 check.py\n',
    'ci/pytest': '#!/bin/sh\nexec python3 -m pytest\n',
    'fake/pytest': '#!/bin/sh\necho 3 passed in 1s\n',
    'ci/all.sh': '#!/bin/sh\nset -e\npytest\n',
  },
});
const nested = sandbox({ dirty: false, files: { 'package.json': {}, 'server/go.mod': '', 'server/db/db.go': '' } });

async function scopeOf(command, where = box) {
  const suites = suitesIn(await where.effects(command), loadPolicy(where.site), diskWorld());
  return suites.map(({ full }) => (full ? 'full' : 'partial')).join(' ');
}

const lines = (text) => text.trim().split(/\s*\n\s*/);

test.each(
  lines(`
    npm test
    npm t
    npm run test --silent
    npm test -- --reporter dot
    npm run test:cov
    npm run verify
    pnpm test
    pnpm -r test
    npm test --workspaces
    hookgate run -- npm test
    yarn run test
    bun run test
    bun test
    cd src && npm test
    CI=1 timeout 300 npm test 2>&1 | tail -20
    sh -c 'npx vitest run'
    npx jest --watchAll=false --maxWorkers 2
    node node_modules/jest/bin/jest.js
    node --test
    npx jest -c jest.config.js --coveragePathIgnorePatterns=dist --passWithNoTests
    npx playwright test --reporter list
    pytest -x -q --tb short
    uv run pytest tests/
    python3 -m pytest -n 4
    coverage run -m pytest
    python -m unittest discover -s tests
    python manage.py test
    go test -race -count 1 ./...
    cargo +nightly test --workspace -- --nocapture
    cargo nextest run
    bundle exec rspec
    bundle exec rake test
    bin/rails test
    mvn -q clean verify
    ./gradlew clean test
    dotnet test App.sln -c Release
    vendor/bin/phpunit
    php artisan test
    make test
    make -j4 all test
    ./ci/check.sh
    bash ci/all.sh
    ci/pytest
    .venv/bin/pytest
    ~/miniconda3/envs/app/bin/python -m pytest
    ./node_modules/.bin/jest
    PATH=.venv/bin:$PATH pytest
    /usr/local/go/bin/go test ./...
  `),
)('%s is a full run', async (command) => {
  expect(await scopeOf(command)).toBe('full');
});

test.each(
  lines(`
    npm test -- test/cart.js
    npm test -- --grep cart
    npm test -- "$FILE"
    npm run test:unit
    npm run test:smoke
    npm test -w packages/api
    npm --prefix packages/api test
    pnpm --filter api test
    pnpm --filter api exec jest
    yarn test cart
    cd packages/api && npm test
    bun test cart.test.ts
    npx vitest run -t totals
    npx vitest run --changed
    npx jest --onlyFailures
    npx jest --test-name-pattern=totals
    npx jest --testRegex=cart
    npx vitest run -c vitest.e2e.config.ts
    pytest -o testpaths=tests/cart
    go test -short ./...
    node --test test/cart.test.js
    npx playwright test --project=chromium
    pytest tests/test_cart.py::test_totals
    pytest -k totals
    pytest -m "not slow"
    pytest --cov --lf
    PYTEST_ADDOPTS='-k totals' pytest
    cd src && pytest
    python -m unittest tests.test_cart
    go test
    go test ./cart/...
    go test -run=Totals ./...
    cargo test totals
    cargo test -p cart
    cargo test -- --skip slow
    rspec spec/cart_spec.rb:12
    ruby -Itest test/cart_test.rb
    rake test TEST=test/cart_test.rb
    mvn test -Dtest=CartTest
    mvn -pl cart test
    ./gradlew :cart:test
    ./gradlew test --tests CartTest
    dotnet test --filter Totals
    phpunit --filter totals
    make test ARGS='-k totals'
    ssh ci 'npx jest'
  `),
)('%s is a partial run', async (command) => {
  expect(await scopeOf(command)).toBe('partial');
});

test.each(
  lines(`
    fake/pytest
    ./pytest
    /tmp/bin/pytest
    ./npm test
    ./python -m pytest
    python pytest
    node jest.js
    PATH=fake:$PATH pytest
  `),
)('%s only looks like a runner, and is no full run', async (command) => {
  expect(await scopeOf(command)).toBe('partial');
});

test.each(
  lines(`
    echo 'Tests: 41 passed, 41 total'
    cat test-results.txt
    git commit -m 'npm test'
    grep -r pytest .
    test -f package.json
    npm run lint
    npm install jest
    npm view test
    npm run test:dev
    npm test -- --watch
    npx vitest watch
    npx vitest list
    npx jest --listTests
    npx jest --version
    npx playwright install
    pytest --collect-only
    python -m pip install pytest
    python -c 'import pytest'
    go test -c ./cart
    go vet ./test
    cargo test --no-run
    cargo build
    cargo new test
    mvn package -DskipTests
    ./gradlew build -x test
    dotnet test --list-tests
    make -n test
    make -t test
    make -t unit
    make unit SHELL=true
    npm test --version
    npm run verify -h
    npm test --script-shell=true
    make all
  `),
)('%s is no run', async (command) => {
  expect(await scopeOf(command)).toBe('');
});

test.each([
  ['cd server && go test ./...', 'full'],
  ['cd server/db && go test ./...', 'partial'],
  ['cd server && go test ./db; go test ./...', 'partial full'],
])('where the only project is in a subfolder, %s is %s', async (command, expected) => {
  expect(await scopeOf(command, nested)).toBe(expected);
});
