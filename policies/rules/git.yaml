- id: git.discard-changes
  decision: ask
  reason: Throws away uncommitted changes, which git cannot bring back.
  instead: Commit them or `git stash` them first, or name only the files that you changed yourself.
  match:
    - { effect: destroy, with: git-changes }
  examples:
    match: [git reset --hard, git checkout -- src/app.ts, git restore ., git switch -f main, git rm -rf src]
    miss: [git checkout main, git restore --staged ., git checkout -- README.md, git stash && git reset --hard]

- id: git.delete-untracked
  decision: ask
  reason: Deletes untracked or ignored files, of which git has no copy.
  instead: See what would go with `git clean -n`, then delete only those that you made, or use `git stash -u`.
  match:
    - { effect: destroy, with: git-untracked }
  examples:
    match: [git clean -fd, git clean -fX]
    miss: [git clean -nd, git clean -fdx dist]

- id: git.drop-stash
  decision: ask
  reason: Drops stashed work.
  instead: Use `git stash pop`, which drops a stash only once it is applied, or leave it.
  match:
    - { effect: destroy, with: git-stash }
  examples:
    match: [git stash drop, git stash clear]
    miss: [git stash pop, git stash apply && git stash drop]

- id: git.drop-commits
  decision: ask
  reason: Drops commits that may be kept nowhere else.
  instead: Use `git branch -d`, which refuses unmerged work, or `git revert`, or keep the commits on another branch first.
  match:
    - { effect: destroy, with: git-commits }
  examples:
    match: [git branch -D feature, git reset --keep HEAD~1, git checkout -B feature main]
    miss: [git branch -d feature, git branch -D main, git reset --soft HEAD~1, git checkout -B topic]

- id: git.remove-worktree
  decision: ask
  reason: Removes a worktree along with files that are in no commit.
  instead: Commit or move those files first, and leave out --force.
  match:
    - { effect: destroy, with: git-worktree }
  examples:
    match: [git worktree remove --force ../other]
    miss: [git worktree remove ../other, git worktree prune]

- id: git.rewrite-history
  decision: ask
  reason: Rewrites the whole history of the repository.
  instead: Do it in a fresh clone, and let the user check the result.
  match:
    - { effect: destroy, with: git-history }
  examples:
    match: [git filter-repo --path old --invert-paths, git filter-branch --msg-filter cat]
    miss: [git filter-repo --analyze, git rebase main]

- id: git.expire-recovery
  decision: ask
  reason: Erases the reflog or unreachable objects, the last way back to dropped commits and stashes.
  instead: A plain `git gc` keeps what is recent.
  match:
    - { effect: destroy, with: git-recovery }
  examples:
    match: [git reflog expire --expire=now --all, git gc --prune=now, git prune, git -c gc.reflogExpire=now gc]
    miss: [git gc, git prune -n, git reflog]

- id: git.stage-secret
  decision: ask
  reason: Stages a secret file, which the next commit would keep for good.
  instead: Add the file to .gitignore, and commit an example without the values.
  match:
    - { program: git, with: stages-secret }
  examples:
    match: [git add -f .env]
    miss: [git add .env.example, git add -A, git rm --cached .env]
