/** How a test runner is called. Lists are words with spaces between them. */
export interface Runner {
  readonly programs: string;
  /** The words that start a run, where the program does other things too. Any one entry will do. */
  readonly starts?: readonly string[];
  /** Options that take a value and leave the choice of tests alone. */
  readonly values?: string;
  /** Options whose value picks some of the tests. */
  readonly picks?: string;
  /** Options with no value that pick some. */
  readonly narrows?: string;
  /** Options that name a configuration file. */
  readonly configs?: string;
  /** Options, and first operands, with which it watches, lists or only compiles. */
  readonly idle?: string;
  /** Operands that pick nothing out. Any other names a file or a test. */
  readonly whole?: RegExp;
  /** With no operand it tests only a part. */
  readonly needsOperand?: boolean;
  /** Started in a subfolder, it still tests the whole package. */
  readonly climbs?: boolean;
  readonly singleDash?: boolean;
}

export const listed = (words = ''): string[] => words.split(' ').filter(Boolean);

/** The usual folders that hold all of a project's tests. */
export const ALL_TESTS = /^(?:\.\/?|(?:\.\/)?(?:tests?|specs?|__tests__)\/?)$/;

const CARGO = {
  programs: 'cargo cross',
  values:
    '--features -F --target --target-dir --profile -P --cargo-profile -j --jobs --color --config -Z --message-format ' +
    '--test-threads --format --retries',
  picks: '-p --package --exclude --test --bin --example --bench --skip -E --filterset --partition --manifest-path',
  narrows: '--lib --bins --doc --examples --benches --ignored',
  idle: '--no-run --list',
  whole: /^\+/,
  climbs: true,
};

export const RUNNERS: readonly Runner[] = [
  {
    programs: 'vitest',
    configs: '--config -c',
    values: '--reporter --pool --maxWorkers --environment --outputFile --bail --retry --testTimeout --mode',
    picks: '-t --testNamePattern --project --shard --dir --root -r --exclude',
    narrows: '--changed',
    idle: 'watch dev list init bench --watch -w --ui --standalone',
    whole: /^run$/,
  },
  {
    programs: 'jest',
    configs: '--config -c',
    values: '--maxWorkers -w --reporters --env --testTimeout --outputFile --coverageReporters',
    picks:
      '-t --testNamePattern --testPathPattern --testPathPatterns --testPathIgnorePatterns --testMatch --shard --rootDir --roots --projects',
    narrows: '-o --onlyChanged -f --onlyFailures --lastCommit --changedSince --selectProjects --ignoreProjects',
    idle: '--watch --watchAll --listTests --showConfig --clearCache --init',
    climbs: true,
  },
  {
    programs: 'react-scripts craco ng',
    starts: ['test'],
    picks: '-t --testNamePattern --testPathPattern --include',
    idle: '--watch --watchAll --listTests',
  },
  {
    programs: 'mocha _mocha',
    configs: '--config',
    values: '--reporter -R --require -r --timeout -t --ui -u --jobs -j --retries --extension',
    picks: '--grep -g --fgrep -f --ignore --exclude --spec',
    idle: 'init --watch -w --dry-run --list-reporters -V',
  },
  { programs: 'ava', values: '--timeout -T --concurrency -c', picks: '--match -m', idle: '--watch -w reset-cache' },
  {
    programs: 'node tsx',
    starts: ['--test'],
    values: '--import --require -r --loader --test-reporter --test-reporter-destination --test-concurrency --env-file',
    picks: '--test-name-pattern --test-skip-pattern --test-shard',
    narrows: '--test-only',
    idle: '--watch',
  },
  {
    programs: 'bun deno',
    starts: ['test'],
    values: '--timeout --preload --reporter --config',
    picks: '-t --test-name-pattern --filter',
    narrows: '--only',
    idle: '--watch --no-run',
  },
  {
    programs: 'playwright',
    starts: ['test'],
    configs: '--config -c',
    values: '--reporter --workers -j --retries --timeout --trace --max-failures --output',
    picks: '--grep -g --grep-invert --project --shard',
    narrows: '--last-failed --only-changed',
    idle: '--list --ui --debug',
  },
  {
    programs: 'pytest py.test',
    configs: '-c',
    values: '-n -p -W -r --tb --maxfail --cov --cov-report --durations --timeout --junitxml --color --dist',
    picks: '-k -m -o --override-ini --deselect --ignore --ignore-glob',
    narrows: '--lf --last-failed --sw --stepwise --testmon',
    idle: '--collect-only --co --fixtures --markers --setup-plan --setup-only --looponfail -f -V',
  },
  {
    programs: 'unittest',
    values: '-t --top-level-directory',
    picks: '-k -p --pattern',
    whole: /^discover$/,
  },
  { programs: 'manage.py django-admin', starts: ['test'], values: '-v --settings --parallel', picks: '-k --tag' },
  { programs: 'tox nox', picks: '-e -s -k -m -t', idle: 'list config devenv -l -a --list --notest' },
  {
    programs: 'go',
    starts: ['test'],
    values: '-count -timeout -tags -p -parallel -coverprofile -covermode -coverpkg -ldflags -cpu -shuffle -mod -vet',
    picks: '-run -skip -bench -fuzz -C -test.run -test.skip -exec',
    narrows: '-short',
    idle: '-c -list -n',
    whole: /^(?:\.\/\.\.\.|all)$/,
    needsOperand: true,
    singleDash: true,
  },
  { ...CARGO, starts: ['test', 't', 'nextest run', 'nextest r'] },
  {
    programs: 'rspec shellspec bats',
    values: '--format -f --require -r --order --seed --out -o -I',
    picks: '-e --example -E -t --tag -P --pattern --exclude-pattern --filter',
    narrows: '--only-failures --next-failure -n',
    idle: '--dry-run --init',
  },
  { programs: 'rails', starts: ['test', 't', 'test:all'], values: '--seed', picks: '-n --name -e --exclude' },
  {
    programs: 'mvn mvnw',
    starts: ['test', 'verify', 'package', 'install', 'integration-test'],
    values: '-P -T -s --settings',
    picks: '-pl --projects -rf -f --file -Dtest -Dit.test -Dgroups -DexcludedGroups',
    idle: '-DskipTests -Dmaven.test.skip',
    whole: /^/,
    singleDash: true,
  },
  {
    programs: 'gradle gradlew',
    starts: ['test', 'check', 'build', '*:test', '*Test'],
    values: '--console --max-workers -x --exclude-task',
    picks: '--tests -p --project-dir',
    idle: '--dry-run -m --continuous -t -x=test --exclude-task=test help',
    whole: /^[^:]*$/,
  },
  {
    programs: 'dotnet',
    starts: ['test'],
    values: '-c --configuration -v --verbosity -l --logger --collect -f --framework --results-directory -s --settings',
    picks: '--filter --project',
    idle: '-t --list-tests',
    whole: /\.slnx?$/,
  },
  {
    programs: 'phpunit pest paratest',
    configs: '-c --configuration',
    values: '--bootstrap --log-junit --coverage-html --coverage-clover -d',
    picks: '--filter --group --exclude-group --testsuite',
    idle: '--list-tests --list-suites --list-groups --generate-configuration --migrate-configuration',
  },
  { programs: 'artisan', starts: ['test'], picks: '--filter --group --testsuite' },
  {
    programs: 'swift mix dart flutter',
    starts: ['test'],
    picks: '--filter --only --name',
    narrows: '--failed --stale',
  },
  { programs: 'ctest', values: '-j -C --test-dir', picks: '-R -E -L -I', narrows: '--rerun-failed', idle: '-N' },
];

/** What is assumed of the runner behind a script that cannot be seen into. */
export const ANY_RUNNER: Runner = {
  programs: '',
  configs: '--config',
  picks: '-t -k -g --grep --testNamePattern --testPathPattern --test-name-pattern --project --shard --filter',
  narrows: '--changed --onlyChanged --onlyFailures --last-failed --lf',
  idle: '--watch --watchAll --list --listTests --collect-only',
};
