import { describe, expect, test } from 'vitest';
import { sandbox } from '../../support/sandbox.ts';

const box = sandbox({
  policy: {
    permissions: { deny: ['Bash(git tag *)', 'Bash(git fetch --prune*)', 'Edit(docs/**)'] },
  },
});
for (const [name, value] of Object.entries({
  st: 'status -sb',
  t: 'tag',
  tt: 't -a',
  run: '!git',
  loop: 'again',
  again: 'loop',
  status: 'tag',
})) {
  box.git('config', `alias.${name}`, value);
}
box.git('init', '-q', 'vendor/other');
box.git('init', '-q', '--bare', 'vendor/bare');
box.git('worktree', 'add', '-q', '.claude/worktrees/one', 'main');

describe('approval', () => {
  test.each([
    'git status',
    'git st',
    'git log --oneline -5 | head -3',
    'GIT_PAGER=cat git log',
    'cd src && git diff -- app.ts',
    'git diff src',
    'git -C .claude/worktrees/one log',
    'git -C "$(git rev-parse --show-toplevel)" status',
    'git diff $(git merge-base main HEAD)..HEAD',
    'git log origin/main..$(git branch --show-current)',
    'git log -- "*.ts"',
    'git log --grep=.env',
    'git show fix/credentials',
    'git diff --no-index README.md package.json',
    'git push --help',
  ])('%s is approved', async (command) => expect(await box.decision(command)).toBe('allow'));

  test.each([
    'git -C vendor/other status',
    'cd vendor/bare && git log',
    'git --git-dir=vendor/bare log',
    'GIT_EXTERNAL_DIFF=./x git diff',
    'GIT_TRACE=/tmp/x git status',
    'HOME=. git status',
    'git --config-env=core.pager=X log',
    'git -c alias.l=log l',
    'git log --decorate-refs -- --output=x',
    'git log $(cat flags)',
    'git log $(git merge-base a b; echo --output=x)',
    'git stash list --output=x',
    'git archive --out=x.tar HEAD',
    'git fsck --lost',
    'git frobnicate --help',
    'git log --help --web',
    'git loop',
    'git branch --sort -l topic',
    'git config --add a.b c',
    'git remote show https://example.com/x',
    'git reflog $VERB',
    'git commit -m "git reset --hard"',
    'git fetch',
    "git -c credential.helper='!gh auth git-credential' fetch",
  ])('%s is left to the client', async (command) => expect(await box.decision(command)).toBe('none'));

  test('an ordinary command asks git nothing', async () => {
    const without = { ...box.site.env };
    box.site.env.PATH = box.home;
    const verdicts = [];
    for (const command of ['git status && git diff', 'git add -A && git commit -m x', 'git checkout main'])
      verdicts.push(await box.judge(command));
    Object.assign(box.site.env, without);
    expect(verdicts.map(({ unanswered }) => unanswered)).toEqual([false, false, false]);
  });
});

describe("a user's rule holds for", () => {
  test.each([
    'git -C . -c a=b --no-pager tag v1',
    'git t v1',
    'git T v1',
    'git tt v1',
    'git run tag v1',
    'git -c alias.x=tag x v1',
    `git -c 'alias.x=!f() { git tag "$1"; }; f' x v1`,
    "git -c alias.x='!git y' -c alias.y=tag x v1",
    'git config alias.x tag && git x v1',
    'git config --global alias.x "!git tag"; git x v1',
    'GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=alias.x GIT_CONFIG_VALUE_0=tag git x v1',
    `GIT_CONFIG_PARAMETERS="'alias.x'='tag'" git x v1`,
    'X=tag git --config-env alias.x=X x v1',
    'git rebase -x "git tag v1" main',
    'git rebase --exe="git tag v1" main',
    'git submodule foreach --recursive "git tag v1"',
    'git submodule --quiet foreach git tag -a v1',
    'git bisect run git tag v1',
    'git difftool -x "git tag v1"',
    'git filter-branch --tree-filter "git tag v1"',
    'git for-each-repo --config=all tag v1',
    'git -c core.sshCommand="git tag v1" fetch',
    'GIT_SEQUENCE_EDITOR="git tag v1" git rebase -i main',
    "git -c credential.helper='!git tag v1' fetch",
    'git fetch --prun',
    'git rm docs/plan.md',
    'git rm -r docs',
    'git config -f docs/settings a.b c',
    'git clone ../other docs/other',
    'git -C docs mv ../README.md .',
    'git checkout main -- docs/plan.md',
    "git apply <<'END'\n--- a/docs/plan.md\n+++ b/docs/plan.md\nEND",
  ])('%s', async (command) => expect(await box.decision(command)).toBe('deny'));
});

describe('secrets', () => {
  test.each([
    'git show HEAD:.env',
    'git show --stat HEAD@{1}:config/.env',
    'git show :.env',
    'git cat-file blob main:.env',
    'git diff --no-index /dev/null .env',
    'git -C src diff --no-index /dev/null ../.env',
    'git log -p --all -- .env.production',
    'git log -L1,5:.env',
    'git blame .env',
    'git format-patch --stdout --raw -1 -- .env',
    'git grep --no-index KEY .env',
    'git config -f ~/.aws/credentials -l',
  ])('%s shows one', async (command) => expect((await box.judge(command)).rules).toContain('secrets.read'));

  test.each([
    'git log --all -- .env',
    'git diff --stat -- .env',
    'git check-ignore .env',
    'git ls-files .env',
    'git grep .env README.md',
    'git show HEAD:.env.example',
  ])('%s shows none', async (command) => expect(await box.decision(command)).toBe('allow'));
});

test.each([
  ['git commit -m x', ['commits']],
  ['git checkout -b topic', ['commits']],
  ['git apply fix.patch', ['commits', 'edits']],
  ['git clean -f', ['edits']],
  ['git push', ['changes-remote']],
  ['git push -n', []],
  ['git fetch', []],
])('%s has the traits %j', async (command, traits) => {
  const [run] = await box.effects(command);
  expect(['changes-remote', 'commits', 'edits'].filter((trait) => run.traits.has(trait))).toEqual(traits);
});

test('what would show a token in the configuration is not approved', async () => {
  const other = sandbox({ dirty: false });
  const decisions = () =>
    Promise.all(['git remote -v', 'git config -l', 'git config user.name'].map((command) => other.decision(command)));
  expect(await decisions()).toEqual(['allow', 'allow', 'allow']);
  other.git('remote', 'add', 'ci', 'https://bot:hunter2@example.com/app.git');
  expect(await decisions()).toEqual(['none', 'none', 'allow']);
});

test('a search is approved unless it could come upon what is secret or denied', async () => {
  const guarded = sandbox({
    dirty: false,
    files: { 'private/a.md': '' },
    policy: { permissions: { deny: ['Read(./private/**)'] } },
  });
  const commands = ['git status', 'git grep port', 'git grep port private', 'git show HEAD:private/a.md'];
  expect(await Promise.all(commands.map((command) => guarded.decision(command)))).toEqual([
    'allow',
    'none',
    'deny',
    'deny',
  ]);
  expect([await box.decision('git grep port'), await box.decision('git grep --no-index port')]).toEqual([
    'allow',
    'none',
  ]);
});

test('patches are a read of the folder that they name, or of any file', async () => {
  const guarded = sandbox({
    files: { 'private/a.md': '' },
    policy: { permissions: { allow: ['Bash(git stash *)'], deny: ['Read(./private/**)'] } },
  });
  const expected = {
    'git log -p private': 'deny',
    'git diff -- private/': 'deny',
    'git show HEAD -- private': 'deny',
    'git log --oneline private': 'allow',
    'git diff .': 'none',
    'git diff': 'none',
    'git -C src show HEAD~1': 'none',
    'git log -p -3 | head': 'none',
    'git stash show -p': 'none',
    'git stash list -u': 'none',
    'git stash -p': 'none',
    'git stash -u': 'allow',
    'git stash push -u -m list': 'allow',
    "git diff -- ':!src'": 'none',
    'git show HEAD:README.md HEAD': 'none',
    'git grep port HEAD': 'none',
    'git status -sv': 'none',
    'git range-diff main...feature': 'none',
    'git diff --stat --binary': 'none',
    'git log --check': 'none',
    'git status -s': 'allow',
    'git diff --raw': 'allow',
    'git diff --stat': 'allow',
    'git diff HEAD -- README.md': 'allow',
    'git show HEAD:README.md': 'allow',
    'git blame README.md': 'allow',
  };
  for (const [command, decision] of Object.entries(expected))
    expect([command, await guarded.decision(command)]).toEqual([command, decision]);
});

test.each([
  ['git -c color.ui=never -c core.quotePath=off -c core.pager=cat log', 'allow'],
  ['git -c color.ui=$COLOR log', 'none'],
  ['git -c core.pager=cat.sh log', 'none'],
])('a setting that only changes the looks keeps an approval: %s', async (command, decision) => {
  expect(await box.decision(command)).toBe(decision);
});

test('a credential in an included file or in the address of a remote is not shown unasked', async () => {
  const other = sandbox({ files: { '~/.gitconfig.local': '[github]\n\ttoken = made-up\n' } });
  expect([await other.decision('git config -l'), await other.decision('cat .git/config')]).toEqual(['allow', 'allow']);
  other.git('config', '--global', 'include.path', '.gitconfig.local');
  other.git('remote', 'set-url', 'origin', 'https://me:made-up@example.com/a.git');
  expect(await other.decision('cat .git/config')).toBe('ask');
  other.git('remote', 'remove', 'origin');
  expect(await other.decision('git config -l')).toBe('none');
});
