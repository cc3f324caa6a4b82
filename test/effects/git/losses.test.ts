import { rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { sandbox } from '../../support/sandbox.ts';

const CHANGES = 'git.discard-changes';
const UNTRACKED = 'git.delete-untracked';
const COMMITS = 'git.drop-commits';

function table(box, cases) {
  test.each(cases.map(([command, ...rules]) => [command, rules]))('%s: %j', async (command, rules) => {
    expect((await box.judge(command)).rules.sort()).toEqual(rules);
  });
}

describe('with uncommitted work', () => {
  const box = sandbox({ files: { 'gone.md': '', 'staged.md': '', 'main/a.md': '' } });
  rmSync(box.path('gone.md'));
  box.write('staged.md', 'staged\n');
  box.git('add', 'staged.md');
  box.write('main/a.md', 'changed\n');
  box.write('drafts/a.md', 'new\n');
  table(box, [
    ['git reset --ha', CHANGES],
    ['git reset --hard HEAD~1', CHANGES, COMMITS],
    ['git checkout src', CHANGES],
    ['git checkout main'],
    ['git checkout main -- main', CHANGES],
    ["git checkout -- '*.ts'", CHANGES],
    ["git checkout -- '*.json'"],
    ['git -C docs checkout .'],
    ['git -C docs checkout :/', CHANGES],
    ['git checkout -- gone.md'],
    ['git checkout -- missing.md', CHANGES],
    ['git checkout -- "$FILE"', CHANGES],
    ['git checkout "$BRANCH"'],
    ['git checkout -f --no-force main'],
    ['git restore staged.md'],
    ['git restore -SW staged.md', CHANGES],
    ['git restore --staged --no-staged src', CHANGES],
    ['git checkout HEAD staged.md', CHANGES],
    ['git checkout --theirs src/app.ts', CHANGES],
    ['git checkout-index -af', CHANGES],
    ['git read-tree -u --reset HEAD', CHANGES],
    ['git rm -f README.md'],
    ['git rm -rf --cached .'],
    ['git mv -f README.md src/app.ts', CHANGES],
    ['git clean -fd docs'],
    ['git clean -f drafts/a.md', UNTRACKED],
    ['git clean -f -e notes.txt'],
    ['git clean -fd -e notes.txt', UNTRACKED],
    ['git clean -fd missing', UNTRACKED],
    ['git stash && git checkout main -- src/app.ts'],
    ['git stash; git reset --hard', CHANGES],
    ['git stash -- README.md && git reset --hard', CHANGES],
    ['git stash && git stash pop && git reset --hard', CHANGES],
    ['git stash && git clean -fd', UNTRACKED],
    ['git stash -u && git clean -fd'],
    ['git stash apply; git stash drop', 'git.drop-stash'],
    ['git branch backup && git reset --keep HEAD~1'],
    ['git checkout main && git merge feature && git branch -D feature'],
    ['git checkout main && git merge --squash feature && git branch -D feature', COMMITS],
    ['git update-ref -d refs/heads/feature', COMMITS],
    ['git branch -M main feature', COMMITS],
    ['git branch -M renamed'],
    ['git fetch origin +main:feature', COMMITS],
    ['git fetch origin +main:main'],
    ['git rm -r src docs missing'],
    ['git mv src lib'],
    ['git rm -r *'],
    ['git ls-files -oz | xargs -0 rm -rf', 'files.lose-work'],
  ]);

  test('the prompt names what is at stake', async () => {
    expect((await box.judge('git restore src')).reason).toContain('At stake: src/app.ts, src/locales.ts.');
    expect((await box.judge('git branch -D feature')).reason).toContain(
      '1 commit is on no other branch, tag or remote.',
    );
  });
});

describe('in a clean tree', () => {
  const box = sandbox({ dirty: false });
  const branchWith = (name, file) => {
    box.git('checkout', '-qb', name, 'main');
    box.write(file, name);
    box.git('add', '-f', file);
    box.git('commit', '-qm', name);
  };
  branchWith('tracks-db', 'dev.db');
  branchWith('pushed', 'a.txt');
  box.git('push', '-q', 'origin', 'pushed');
  branchWith('one', 'b.txt');
  box.git('branch', 'two');
  box.git('checkout', '-q', 'feature');
  box.write('dev.db', 'rows');
  box.git('worktree', 'add', '-q', '../tidy', 'main');
  box.git('worktree', 'add', '-q', '--detach', '../with-env');
  box.write('~/with-env/.env', 'API_KEY=x\n');
  table(box, [
    ['git reset --hard'],
    ['git fetch && git reset --hard origin/main'],
    ['git checkout . && git clean -fd'],
    ['git checkout main && git pull && git reset --hard @{u}'],
    ['git clean -fdX dist'],
    ['git clean -fdx', UNTRACKED],
    ['git stash clear'],
    ['git reset --hard tracks-db', CHANGES],
    ['git reset --hard missing', CHANGES],
    ['git -C missing reset --hard', CHANGES],
    ['git --work-tree=.. reset --hard', CHANGES],
    ['ssh host git reset --hard', CHANGES],
    ['git stash pop; git reset --hard', CHANGES],
    ['git reset --soft HEAD~1 && git reset --hard', CHANGES],
    ['echo x >> README.md; git checkout README.md', CHANGES],
    ['./generate && git clean -fd', UNTRACKED],
    ['git add -f dev.db && git reset --hard', CHANGES],
    ['git commit --allow-empty -m x && git reset --hard main', COMMITS],
    ['git branch -D pushed'],
    ['git push origin -n; git branch -D one'],
    ['git branch -D one two', COMMITS],
    ['git branch -D one; git branch -D two', COMMITS],
    ['git fetch --prune && git branch -D pushed', COMMITS],
    ['git branch -D missing', COMMITS],
    ['git branch -D "$OLD"', COMMITS],
    ['git checkout one && git branch -D two && git reset --hard main', COMMITS],
    ['git checkout -b scratch && git checkout - && git branch -D scratch'],
    ['git worktree remove --force ../tidy'],
    ['git worktree add ../new main && npm --prefix ../new test; git worktree remove --force ../new'],
    ['git worktree add ../new main && mv notes.txt ../new && git worktree remove -f ../new', 'git.remove-worktree'],
    ['git worktree add ../new main && git -C ../new stash pop && git worktree remove -f ../new', 'git.remove-worktree'],
    ['mkdir sub; git clone https://example.com/a sub; git -C sub branch -D one', COMMITS],
    ['git worktree add ../new sub && mkdir sub && git -C sub reset --hard', 'git.discard-changes'],
    ['git worktree add ../new; git worktree move ../tidy ../new; git worktree remove -f ../new', 'git.remove-worktree'],
    ['git worktree add ../new main && git -C ../new reset --hard HEAD~1', 'git.drop-commits'],
    ['git clone https://example.com/a ../new && cd ../new && git reset --hard v1 && git clean -fdx'],
    ['git worktree remove ../with-env', 'git.remove-worktree'],
    ['cp -r docs ../tidy && git worktree remove -f ../tidy', 'git.remove-worktree'],
  ]);
});

test('taking one side of a conflict loses nothing', async () => {
  const box = sandbox({ dirty: false });
  for (const branch of ['main', 'feature']) {
    box.git('checkout', '-q', branch);
    box.write('README.md', branch);
    box.commit();
  }
  expect(() => box.git('merge', 'main')).toThrow();
  expect(await box.decision('git checkout --theirs README.md')).toBe('none');
  expect(await box.decision('git checkout HEAD README.md')).toBe('ask');
});

test('a change that git was told to overlook is work too', async () => {
  const box = sandbox({ dirty: false });
  box.git('update-index', '--assume-unchanged', 'README.md');
  expect(await box.decision('git reset --hard')).toBe('none');
  box.write('README.md', '# only here\n');
  expect((await box.judge('git reset --hard')).reason).toContain('At stake: README.md.');
});

describe('with ignored work that the command may stop ignoring', () => {
  const box = sandbox({ dirty: false, files: { '.gitignore': 'data.db\n' } });
  box.write('data.db', 'rows');
  table(box, [
    ['git clean -fd'],
    ['git reset --hard && git clean -fd'],
    ['git checkout main && git clean -fd'],
    ['rm .gitignore && git clean -fd', UNTRACKED],
  ]);
});
