const anyOf = (lines: readonly RegExp[], flags = 'm') => new RegExp(lines.map(({ source }) => source).join('|'), flags);

/** A coverage check, or the tool that ran a task named as tests, says that the run failed. */
export const RUN_FAILED = anyOf([
  /^Jest: .*threshold/,
  /^ERROR: Coverage for/,
  /^FAIL Required test coverage/,
  /^Coverage failure/,
  /^SimpleCov failed/,
  /^ELIFECYCLE\s+Test failed/,
  /^ERR_PNPM_RECURSIVE_RUN_FIRST_FAIL\s+\S+ test/,
  /^npm (?:error|ERR!) (?:Lifecycle script `test|Test failed)/,
  /^error: (?:script "|Recipe `)test/,
  /^g?make(?:\[\d+\])?: \*\*\* \[(?:.*: )?(?:test|check)\S*\] Error(?!.*ignored)/,
  /^\[test\S*\] ERROR task failed/,
  /^Failed: +\S+#test/,
]);

/** Something failed, and it does not say what. */
export const SOMETHING_FAILED = anyOf([
  /^ELIFECYCLE|^ERR_PNPM_|^npm (?:error|ERR!) |^error Command failed/,
  /^error: (?:script "|could not compile)/,
  /^g?make(?:\[\d+\])?: \*\*\* /,
  /^(?:\[\w+\] )?BUILD FAIL/,
  /^rake aborted!/,
  /^Segmentation fault/,
]);

/** The first group that took part is a file, package or module with a failure in it, as one would run it again. */
export const FAILING_FILE = anyOf(
  [
    /^(?:FAIL|FAILED|ERROR)[ \t]+(?:\|?\w+\|? +)?([\w@.-]*[./][^\s:]+)/,
    /^(?:test at |location: '|at Context\.<anonymous> \((?:file:\/\/)?)([^\s:]+):\d/,
    /^\d+\) (?:\[.+?\] › )?([^\s:]+):\d+:\d+ › /,
    /^(?:FAIL|ERROR): \w+ \(([\w.]+)\)/,
    /^rspec '?([^\s']+)'? # /,
    /^\S+#test\S* \[(\S+):\d+\]:$/,
    /^(\S+Test\.php):\d+$/,
    // Bun names a file before its tests, and may list all failures again after the last one.
    /^(\S+\.[cm]?[jt]sx?):\n(?=(?:(?!(?:\S+\.[cm]?[jt]sx?|\d+ tests? failed):\n).*\n)*?\(fail\) )/,
  ],
  'gm',
);

/** There were no tests to run. */
export const NO_TESTS = anyOf([
  /^No test(?:s| files) (?:found|executed)/,
  /^testing: warning: no tests to run|\[no test(?: files|s to run)\]/,
  /^\[INFO\] (?:No tests to run|Tests are skipped)/,
  /^g?make: (?:Nothing to be done for .(?:test|check)|.(?:test|check)\S* is up to date)/,
]);

/** The command never got as far as a runner. */
export const NEVER_STARTED = anyOf([
  /Missing script: |Error: no test specified|Could not read package\.json/,
  /No rule to make target .(?:test|check)/,
  /\bcd: .*(?:No such file|can't cd)/,
  /could not find `Cargo\.toml`/,
  /No module named pytest/,
]);
