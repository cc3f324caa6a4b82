import { rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { FAILING, withTestRuns } from '../support/test-runs.ts';

const rulesOf = async (box, command, more = {}) =>
  (await box.judge(command, more)).rules.filter((id) => id.startsWith('push.'));

describe('by default', () => {
  test('a push asks from a failed run until one passes', async () => {
    const box = withTestRuns();
    expect(await box.decision('git push')).toBe('none');
    await box.run('npm test | tail', { output: FAILING });
    await box.run('npm test | tail', { output: '' });
    const { decision, rules, reason } = await box.judge('git push');
    expect([decision, rules]).toEqual(['ask', ['push.tests-failed']]);
    expect(reason).toMatch(/1 commit → origin\/feature.* Tests: 2 failed, .+ ago\./);
    for (const command of ['git push --dry-run', 'npm test && git push'])
      expect(await rulesOf(box, command)).toEqual([]);
    for (const command of ['npm test; git push', 'npm test | tail && git push', 'npm test -- cart && git push']) {
      expect(await rulesOf(box, command)).toEqual(['push.tests-failed']);
    }
    await box.run();
    expect(await box.decision('git push')).toBe('none');
  });

  const shop = withTestRuns({ files: { 'api/package.json': { scripts: { test: 'jest' } } } });
  const FAILURES = {
    named: ` FAIL  test/cart.test.ts > cart > totals\n FAIL  test/tax.test.ts > rounds\n${FAILING}`,
    unnamed: FAILING,
    rspec: '3 examples, 1 failure\nrspec ./spec/cart_spec.rb:12 # cart totals',
    pytest: 'FAILED tests/test_cart.py::test_totals - assert 1 == 2\n1 failed, 2 passed in 0.1s',
    go: '--- FAIL: TestTotals (0.00s)\nFAIL\nFAIL\texample.com/app/cart\t0.1s',
    mistyped: 'No test files found, exiting with code 1',
  };

  // A step fails with the output that it names, and any other passes.
  test.each([
    ['named: npm test; npm test -- other', 'ask'],
    ['named: npm test; npm test -- cart', 'ask'],
    ['named: npm test; npm test -- totals rounds', 'ask'],
    ['rspec: rspec; rspec spec/cart_spec.rb:12', 'none'],
    ['rspec: rspec; rspec spec/cart_spec.rb:30', 'ask'],
    ['named: npm test; npm test -- cart; npx vitest run ./test/tax.test.ts', 'none'],
    ['named: npm test; npm test -- -t "cart totals|rounds"', 'none'],
    ['named: npm test; npm test -- cart tax -t other', 'ask'],
    ['named: npm test; npx vitest run --exclude "cart|rounds"', 'ask'],
    ['named: npm test; cd api && npm test', 'ask'],
    ['unnamed: npm test; npm test -- cart', 'ask'],
    ['unnamed: npm test -- cart; npm test -- cart', 'none'],
    ['unnamed: npm test -- cart -t totals; npx vitest run cart', 'none'],
    ['unnamed: npm test -- cart; npm test -- cart -t totals', 'ask'],
    ['unnamed: npm test -- cart; unnamed: npm test -- tax; npm test -- tax', 'ask'],
    ['unnamed: npm test -- cart; mistyped: npm test -- txa; npm test -- tax', 'ask'],
    ['mistyped: npm test -- txa; npm test -- tax', 'none'],
    ['unnamed: npm --prefix api test; cd api && npm test', 'none'],
    ['unnamed: cd api && npm test; npm test -- cart', 'ask'],
    ['pytest: pytest; pytest tests/test_cart.py', 'none'],
    ['pytest: pytest; pytest tests/test_cart.py::test_totals', 'none'],
    ['pytest: pytest; pytest tests/test_cart.py::test_other', 'ask'],
    ['pytest: pytest; pytest --lf', 'none'],
    ['pytest: pytest; ./pytest', 'ask'],
    ['go: go test ./...; go test ./cart/...', 'none'],
    ['go: go test ./...; go test -run ^TestTotals$ ./...', 'none'],
    ['go: go test ./...; go test', 'ask'],
  ])('after `%s` a push gets %s', async (story, expected) => {
    await shop.run();
    for (const step of story.split('; ')) {
      const [, failure, command] = /^(?:(\w+): )?(.*)/.exec(step);
      const record = await shop.run(command, failure && { output: FAILURES[failure], fails: true });
      expect(record.status).toBe(failure ? 'failed' : 'passed');
    }
    expect(await shop.decision('git push')).toBe(expected);
  });

  test('a push that is chained after the failed tests does not ask', async () => {
    await shop.run();
    await shop.run('cd api && npm test', { output: FAILING });
    expect(await rulesOf(shop, 'cd api && npm test && git push')).toEqual([]);
  });

  test('a prompt says what the tests do and do not cover', async () => {
    const box = withTestRuns({ dirty: false });
    const prompt = async () => (await box.judge('git push origin HEAD:main')).reason;
    expect(await prompt()).toContain('Tests: no run recorded.');
    await box.run('npm test -- cart');
    expect(await prompt()).toContain('Tests: 43 passed in a partial run');
    await box.run();
    expect(await prompt()).not.toContain('Not tested');
    box.write('src/app.ts', 'later');
    box.commit();
    expect(await prompt()).toMatch(/Tests: 43 passed, .* ago\. Not tested as pushed: src\/app\.ts\./);
  });

  test('a failure in another worktree counts only until this one has a run of its own', async () => {
    const box = withTestRuns();
    box.git('worktree', 'add', '-qb', 'other', box.path('~/other'));
    const failThere = () => box.run('npm test', { output: FAILING, cwd: box.path('~/other') });
    await failThere();
    expect(await box.decision('git push')).toBe('ask');
    await box.run();
    await failThere();
    expect(await box.decision('git push')).toBe('none');
  });
});

describe('with `require: [tests]`', () => {
  const policy = { push: { require: ['tests'] }, tests: { ignore: ['**/*.md'] } };
  const edit = (box, name = 'src/app.ts') => box.write(name, `// ${Math.random()}\n`);
  const ran = async (box, ...commands) => {
    for (const command of commands) await box.send(command, { hook_event_name: 'PostToolUse', tool_response: {} });
  };
  const steps = {
    test: (box) => box.run(),
    fail: (box) => box.run('npm test', { output: FAILING }),
    'test one': (box) => box.run('npm test -- cart'),
    'test a stash': (box) => box.run('git stash && npm test && git stash pop'),
    'test while editing': (box) => box.run('npm test', { during: () => edit(box, 'package.json') }),
    'test while editing docs': (box) => box.run('npm test', { during: () => edit(box, 'README.md') }),
    'test while editing and undoing': (box) => {
      const write = {
        hook_event_name: 'PostToolUse',
        tool_name: 'Write',
        tool_input: { file_path: box.path('src/app.ts'), content: '' },
      };
      return box.run('npm test', { during: () => box.send(write) });
    },
    'test a stash and then one': (box) => box.run('git stash; npm test; git stash pop; npm test -- cart'),
    'test while stashing': (box) => box.run('npm test', { during: () => ran(box, 'git stash', 'git stash pop') }),
    'test while looking': (box) => box.run('npm test', { during: () => ran(box, 'git diff', 'npm run build') }),
    'test leaving a report': (box) => box.run('npm test', { during: () => edit(box, 'junit.xml') }),
    'test and commit at once': (box) => box.run('npm test && git add -A && git commit -m x', { during: box.commit }),
    edit,
    'edit docs': (box) => edit(box, 'README.md'),
    'add 测试.ts': (box) => edit(box, 'src/测试.ts'),
    'remove the report': (box) => rmSync(box.path('junit.xml')),
    commit: (box) => box.commit(),
    'commit one file': (box) => box.git('commit', '-qm', 'One', 'src/app.ts'),
    'take back a commit': (box) => box.git('reset', '-q', '--hard', 'HEAD~'),
  };

  test.each([
    ['commit', 'deny'],
    ['commit, test', 'none'],
    ['add 测试.ts, test, commit', 'none'],
    ['test and commit at once', 'none'],
    ['test', 'deny'],
    ['test, commit one file', 'deny'],
    ['test, edit, commit', 'deny'],
    ['test, add 测试.ts, commit', 'deny'],
    ['test, edit docs, commit', 'none'],
    ['commit, test, edit', 'none'],
    ['commit, test, edit, commit, test, take back a commit', 'none'],
    ['commit, test one', 'deny'],
    ['commit, test, fail, test one', 'deny'],
    ['test a stash, commit', 'deny'],
    ['test a stash and then one, commit', 'deny'],
    ['test while stashing, commit', 'deny'],
    ['test while looking, commit', 'none'],
    ['commit, test while editing', 'deny'],
    ['commit, test while editing and undoing', 'deny'],
    ['test while editing docs, commit', 'none'],
    ['test leaving a report, remove the report, commit', 'none'],
  ])('after "%s" a push gets %s', async (story, expected) => {
    const box = withTestRuns({ policy });
    for (const step of story.split(', ')) await steps[step](box);
    expect(await box.decision('git push')).toBe(expected);
  });

  const untested = withTestRuns({ policy });
  test.each([
    ['npm test && git push', []],
    ['npm test > out.log 2>&1 && git add -A && git commit -m x && git push', []],
    ['set -e; npm test; git push', []],
    ['git push -n', []],
    ['git push', ['push.untested']],
    ['npm test; git push', ['push.untested']],
    ['npm test || git push', ['push.untested']],
    ['npm test | tail && git push', ['push.untested']],
    ['npm test -- cart && git push', ['push.untested']],
    ['git push && npm test', ['push.untested']],
    ['npm test && echo x > src/app.ts && git commit -am x && git push', ['push.untested']],
  ])('with no receipt, %s matches %j', async (command, expected) => {
    expect(await rulesOf(untested, command)).toEqual(expected);
  });

  test('the denial says what to run, and a receipt from another repository is no help', async () => {
    const other = withTestRuns({ dirty: false });
    await untested.run('npm test', { cwd: other.app });
    expect((await untested.judge('git push')).reason).toContain('Run `npm test` first.');
  });

  test.each(['vitest run || true', 'node check.js || true'])('the script `%s` guards no push', async (script) => {
    const box = withTestRuns({ policy, dirty: false, files: { 'package.json': { scripts: { test: script } } } });
    expect(await rulesOf(box, 'npm test && git push')).toEqual(['push.untested']);
  });

  const tested = withTestRuns({ policy });
  test.each([
    ['git commit -am x && git push', []],
    ['git add -A && git commit -m x && git push', []],
    ['git checkout -b next && git add src && git commit -m x && git push origin next', []],
    ['git add src/app.ts && git commit -m x && git push', ['push.untested']],
    ['git commit -m x src/app.ts && git push', ['push.untested']],
    ['echo x > src/app.ts && git commit -am x && git push', ['push.untested']],
    ['git commit -am x && git merge main && git push', ['push.untested']],
  ])('with a receipt for what is on disk, %s matches %j', async (command, expected) => {
    await tested.run();
    expect(await rulesOf(tested, command)).toEqual(expected);
  });
});

describe('with `require: [clean-tree]`', () => {
  const policy = { push: { require: ['clean-tree'] } };
  const dirty = withTestRuns({ policy });

  test.each([
    ['git push', 'Not committed: src/app.ts, src/locales.ts, notes.txt.'],
    ['git commit -am x && git push', 'Not committed: notes.txt.'],
  ])('%s is denied', async (command, expected) => {
    expect(await dirty.judge(command)).toMatchObject({ decision: 'deny', reason: expect.stringContaining(expected) });
  });

  test('a push goes through once all is committed, in the same command or before', async () => {
    const box = withTestRuns({ policy });
    expect(await box.decision('git add . && git commit -m x && git push')).toBe('none');
    box.commit();
    expect(await box.decision('git push')).toBe('none');
  });
});
