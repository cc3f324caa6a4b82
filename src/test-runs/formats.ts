/** How one family of runners reports. Patterns see lines that are trimmed, and free of colour and task prefixes. */
export interface Format {
  /** A summary. Its counts are read by their words, so that one vocabulary serves every runner. */
  readonly summary: RegExp;
  /** A line for each test, where the summary has no counts. The first group is the outcome. */
  readonly each?: RegExp;
  /** A sign that the run failed, whatever the counts say. */
  readonly failure?: RegExp;
  /** The first group that took part is the name of a failing test. */
  readonly failing?: RegExp;
  /** The groups are a number and its unit, or a time on a clock. */
  readonly duration?: RegExp;
  /** A part of the summary that could tell of a failure. Once a filter has dropped it, the rest proves nothing. */
  readonly companion?: RegExp;
  /** A failure would come after a good summary, so the end of the output must be in view. */
  readonly needsEnd?: boolean;
  /** There is a summary for each package or binary. */
  readonly perPart?: boolean;
  /** The family whose summaries this one shows as part of a failing test's output. */
  readonly quotes?: string;
}

export const FORMATS: Readonly<Record<string, Format>> = {
  jest: {
    summary: /^Tests: +(?:\d+ \w+, )*\d+ total$/gm,
    failure: /^Test Suites: +\d+ failed|^FAIL +\S|^● Test suite failed to run|^✕ /m,
    failing: /^● (?!Console|Test suite failed|Validation|Deprecation)(.+)/gm,
    duration: /^Time: +([\d.]+) ?(m?s)/gm,
    companion: /^Test Suites: /m,
  },
  vitest: {
    summary: /^Tests +\d+ [\w |]+\(\d+\)$/gm,
    failure: /^Test Files +\d+ failed|^Errors +\d+ error|^× |^❯ .*\| \d+ failed|⎯ Unhandled Error/m,
    failing: /^FAIL +(?:\|?\w+\|? +)?\S+ > (.+)/gm,
    duration: /^Duration +([\d.]+)(m?s)/gm,
    companion: /^Test Files /m,
    needsEnd: true,
  },
  mocha: {
    summary: /^(?:\d+ (?:passing \(\w+\)|pending|failing)\n)+/gm,
    failing: /^\d+\) (?:[^\n:›]+\n){1,5}?([^\n:]+):$/gm,
    duration: /^\d+ passing \((\d+)(m?s|m)\)/gm,
    needsEnd: true,
  },
  ava: {
    summary: /^\d+ tests? (?:passed|failed|skipped)$/gm,
    failure: /^\d+ (?:uncaught exception|unhandled rejection|hooks? failed)/m,
    failing: /^✘ \[fail\]: (.+)/gm,
    needsEnd: true,
  },
  node: {
    summary: /^(?:[#ℹ] (?:tests|suites|pass|fail|cancelled|skipped|todo) +\d+\n)+/gm,
    failure: /^not ok \d+ (?!.*# TODO)|^✖ failing tests:/m,
    failing: /^not ok \d+ (?:- )?(?!.*# TODO)(.+)|^✖ (.+) \([\d.]+ms\)$/gm,
    duration: /^[#ℹ] duration_ms ([\d.]+)()/gm,
    companion: /^[#ℹ] fail \d+\n[#ℹ] cancelled/m,
  },
  bun: {
    summary: /^(?:\d+ (?:pass|skip|todo|fail)\n)+/gm,
    failure: /^\(fail\) |^\d+ fail\n\d+ errors?$/m,
    failing: /^\(fail\) (.+?)(?: \[[\d.]+m?s\])?$/gm,
    duration: /^Ran \d+ tests? across .*\[([\d.]+)(m?s)\]/gm,
    companion: /^\d+ fail$/m,
  },
  deno: { summary: /^(?:ok|FAILED) \| \d+ passed.*/gm },
  playwright: {
    summary: /^\d+ (?:failed|interrupted|skipped|did not run|flaky|passed \([\d.]+(?:ms|s|m|h)\))$/gm,
    failure: /^\d+ (?:interrupted|did not run)$|^\d+ errors? (?:was|were) not a part of any test/m,
    failing: /^\d+\) (?:\[.+?\] › )?\S+:\d+:\d+ › (.+?)[ ─]*$/gm,
    duration: /^\d+ passed \(([\d.]+)(ms|s|m|h)\)$/gm,
    companion: /\n\n\d+ (?:passed \(|skipped$|flaky$)/m,
    needsEnd: true,
  },
  pytest: {
    summary:
      /^(?:=+ )?(?:\d+ [a-z ]+, )*(?:\d+ [a-z ]+|no tests ran) in [\d.]+ ?s(?:econds)?(?: \([\d:]+\))?(?: =+)?$/gm,
    failure: /^(?:FAILED|ERROR) \S+\.py|^\S+::\S+ (?:FAILED|ERROR)|^!+ (?:Interrupted|Keyb)/m,
    failing: /^(?:FAILED|ERROR) (\S+\.py\S*)/gm,
    duration: /^(?:=+ )?\d+ [a-z][\w ,]* in ([\d.]+)(s)\b(?! *\.)/gm,
  },
  unittest: {
    summary: /^(?:Ran \d+ tests? in [\d.]+s\n+)?(?:OK|FAILED|NO TESTS RAN)(?<=s\n+[A-Z ]+)(?: \(.*\))?$/gm,
    failure: /^FAILED \((?:failures|errors|unexpected successes)=|^(?:FAIL|ERROR): \w+ \(/m,
    failing: /^(?:FAIL|ERROR): (\w+) \(/gm,
    duration: /^Ran \d+ tests? in ([\d.]+)(s)/gm,
  },
  go: {
    summary: /^ok\s+\S+\s+(?:\(cached\)|[\d.]+s)(?!.*no tests to run)/gm,
    each: /^--- (PASS|FAIL|SKIP): [^\s/]+ /gm,
    failure: /^FAIL(?:$|\t)|^--- FAIL: |^\{.*"Action":"fail"/m,
    failing: /^--- FAIL: (\S+)/gm,
    needsEnd: true,
    perPart: true,
  },
  cargo: {
    summary: /^test result: \w+\. \d+ passed; \d+ failed; \d+ ignored/gm,
    failure:
      /^error: (?:(?:doc)?test(?: run)? failed|\d+ targets? failed|could not compile .*test\))|^test .* \.\.\. FAILED$/m,
    failing: /^test (.+) \.\.\. FAILED$|^---- (.+) stdout ----$/gm,
    duration: /^test result: .* finished in ([\d.]+)(s)/gm,
    needsEnd: true,
    perPart: true,
  },
  nextest: {
    quotes: 'cargo',
    summary: /^Summary \[ *[\d.]+s\] [\d/]+ tests? run: .*/gm,
    failing: /^(?:FAIL|TIMEOUT|SIG[A-Z]+) \[ *[\d.]+s\] (?:\(.*?\) )?\S+ (.+)/gm,
    duration: /^Summary \[ *([\d.]+)(s)\]/gm,
  },
  rspec: {
    summary: /^\d+ examples?, \d+ failures?.*/gm,
    failure: /^rspec \S+ # /m,
    failing: /^rspec \S+ # (.+)/gm,
    duration: /^Finished in ([\d.]+) (s)econds/gm,
  },
  minitest: {
    summary: /^\d+ (?:runs|tests), \d+ assertions, \d+ failures, \d+ errors.*/gm,
    failing: /^(?:\d+\) )?(?:Failure|Error):\n(.+?)(?: \[.*\])?:$/gm,
    duration: /^Finished in ([\d.]+)(s),/gm,
  },
  maven: {
    summary:
      /^(?:\[\w+\] )?Tests run: \d+, Failures: \d+, Errors: \d+, Skipped: \d+(?:, Flakes: \d+)?$|^\[INFO\] BUILD SUCCESS/gm,
    failure: /<<< (?:FAILURE|ERROR)!|^\[ERROR\] .*There (?:are|were) test failures/m,
    failing: /^(?:\[ERROR\] )?(?!Tests run)(\S+) +(?:-- )?Time elapsed: .*<<< (?:FAILURE|ERROR)!/gm,
    duration: /^\[INFO\] Total time: +([\d.:]+) (s|min)/gm,
    needsEnd: true,
    perPart: true,
  },
  gradle: {
    summary: /^\d+ tests? completed, \d+ failed.*|^BUILD SUCCESSFUL/gm,
    failure: /^(?:> Task )?:\S*[tT]est FAILED$|^\S.* > .* FAILED$|^> There were failing tests/m,
    failing: /^(\S.* > .*) FAILED$/gm,
    duration: /^BUILD \w+ in (\d+)(m?s)$/gm,
  },
  dotnet: {
    summary:
      /^(?:Passed|Failed)! +- Failed: +\d+, Passed: +\d+, Skipped: +\d+|^Test summary: total: .*|^Total tests: \d+\n(?:\w+: \d+\n)+/gm,
    failure: /^Test Run (?:Failed|Aborted)|^Failed \S+ \[.*s\]$/m,
    failing: /^Failed (\S.*) \[.*s\]$/gm,
    duration: /^(?:(?:Passed|Failed)!.*D|Test summary: .*d)uration: ([\d.]+) ?(m?s)/gm,
    // Projects report in any order, and nothing at the end sums them up.
    companion: /^Test summary: |Determining projects to restore/m,
    needsEnd: true,
    perPart: true,
  },
  phpunit: {
    summary: /^OK \(\d+ tests?, .*|^Tests: \d+, Assertions: .*|^Tests: +\d+ \w+.*\(\d+ assertions?\)$/gm,
    failure: /^(?:FAILURES|ERRORS)!$/m,
    failing: /^\d+\) (\S+::\S+)/gm,
    duration: /^Time: ([\d:.]+)(), Memory/gm,
  },
  homemade: { summary: /^(?:\w+: +)?\d+ (?:passed|failed)(?:, \d+ (?:passed|failed|skipped))+\.?$/gm, needsEnd: true },
  ctest: { summary: /^100% tests passed/gm, failure: /^The following tests FAILED:/m },
};
