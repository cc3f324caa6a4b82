# `git` holds the global options. Each subcommand has an entry of its own, which src/effects/git/ applies once those
# options and any alias are out of the way. What needs the repository's state to judge is worked out there too.
# `abbreviates` also names the long options that only that code looks at.

- program: git
  values: [-C, -c, --git-dir, --work-tree, --namespace, --config-env, --super-prefix, --attr-source, --shallow-file]
  optionsFirst: true
  harmless: true
  examples:
    readOnly: [git --version, git --no-pager log -3, git -C src status, git status --help]
    not: [git -c core.pager=less log, git --exec-path=. status, git -C .. status, GIT_DIR=x git log, git -p log]

# Looking

- program:
    [git status, git rev-parse, git merge-base, git name-rev, git describe, git cherry, git count-objects, git ls-tree,
     git show-ref, git show-branch, git for-each-ref, git check-ignore, git check-attr, git check-ref-format,
     git var, git version, git verify-commit, git verify-tag, git patch-id,
     git stripspace, git column, git show-index, git get-tar-commit-id]
  uses: [{ is: read-only }]
  examples: { readOnly: [git status -sb, git rev-parse --show-toplevel] }

- program: git cat-file
  abbreviates: true
  uses: [{ is: read-only, unless: [{ flag: [--textconv, --filters] }] }]
  examples: { readOnly: [git cat-file -p HEAD:README.md], not: [git cat-file --filt HEAD:README.md] }

- program: git check-mailmap
  values: [--mailmap-file]
  abbreviates: true
  uses: [{ is: read-only, reads: --mailmap-file }]
  examples: { not: [git check-mailmap --mailmap-file /etc/hosts a] }

- program: git verify-pack
  uses: [{ is: read-only, lists: operands }]

- program: git ls-files
  values: [-x, --exclude, -X, --exclude-from]
  abbreviates: true
  uses: [{ is: read-only, loads: [-X, --exclude-from] }]

- program:
    [git log, git show, git whatchanged, git shortlog, git rev-list, git range-diff, git diff, git diff-files,
     git diff-index, git diff-tree]
  values: [-S, -G, -L, -O, --grep, --author, --committer, --since, --until, --after, --before, --output, --diff-merges]
  uses:
    # These start the diff and merge drivers that are configured. `range-diff` takes them cut short.
    - { is: read-only, unless: [&drivers { flag: [--ext, --ext-*, --remerge-diff, --diff-merges=r*] }] }
    - { writes: --output, loads: -O }
  examples:
    readOnly: [git log --oneline -5, git diff --stat main...HEAD, "git log -S'x' -p -- src", git show HEAD~1:src/app.ts]
    not: [git log --output=log.txt, git diff --ext-diff, git diff $FLAGS, "git diff *", git diff /etc/hosts README.md,
          git range-diff --ext-d main...HEAD, git log --diff-merges remerge]

- program: [git blame, git annotate]
  values: [-L, -S, --contents, --ignore-rev, --ignore-revs-file, --date, --output]
  abbreviates: true
  uses: [{ is: read-only, reads: [--contents, -S, --ignore-revs-file], writes: --output }]
  examples: { readOnly: ["git blame -L 1,2 README.md"], not: [git blame --contents /etc/hosts README.md, git blame --output=x README.md] }

- program: git grep
  values: [-e, -f, -A, -B, -C, -m, --max-count, --max-depth, --context, --after-context, --before-context, --threads]
  attached: [-O]
  abbreviates: [--text, --name-only, --files-with-matches, --files-without-match, --count, --quiet, --no-index, --untracked,
                --no-exclude-standard]
  uses:
    - { is: read-only, loads: -f, unless: [{ flag: [-O, --open-files-in-pager, --textconv] }] }
  examples: { readOnly: [git grep -n retries -- src], not: [git grep -Ovim x, git grep --open x, git grep --no-index KEY, git grep --no-ind KEY,
                    git grep --untr --no-excl KEY] }

- program: git help
  uses: [{ is: read-only, only: [-a, --all, -g, --guides, -c, --config, -m, --man] }]

- program: git fsck
  abbreviates: true
  uses: [{ is: read-only, unless: [{ flag: --lost-found }] }]

- program: git ls-remote
  values: [--upload-pack, --exec, --sort, -o, --server-option]
  abbreviates: true
  uses: [{ is: read-only, unless: [{ flag: [--upload-pack, --exec, -u, -o, --server-option] }, { subcommand: "*:*|*/*|.*" }] }]
  examples: { readOnly: [git ls-remote --tags origin], not: ["git ls-remote https://example.com/x", git ls-remote --upload-pack=x origin] }

- program: git hash-object
  values: [-t, --path]
  uses: [{ is: read-only, only: [-t, --stdin, --no-filters, --literally], lists: operands }]

- program: git archive
  values: [-o, --output, --format, --prefix, --remote, --exec, --add-file]
  abbreviates: true
  uses:
    - { is: read-only, unless: [{ flag: [--remote, --exec] }] }
    - { writes: [-o, --output], reads: --add-file }

- program: git format-patch
  values: [-o, --output-directory, --output]
  uses:
    - { is: read-only, flag: --stdout, only: [--stdout, --stat, --no-stat, -M, "-0|-1|-2|-3|-4|-5|-6|-7|-8|-9"] }
    - { writes: --output, changes: [-o, --output-directory] }

- program: git bundle
  uses:
    - { subcommand: verify|list-heads, is: read-only, lists: first }
    - { subcommand: create, writes: first }

- program: git credential
  uses: [{ subcommand: fill, is: prints-credentials }]

- program: [git credential-store, git credential-cache, git credential-osxkeychain, git credential-libsecret, git credential-manager]
  values: [--file, --timeout, --socket]
  uses: [{ subcommand: get, is: prints-credentials }]

# Looking or changing, by the arguments

- program: git branch
  values: [-u, --set-upstream-to, --sort, --format, --points-at]
  abbreviates: [--delete, --force, --move, --copy, --unset-upstream, --edit-description]
  uses:
    - is: read-only
      flag: [-l, --list, --contains, --no-contains, --merged, --no-merged, --points-at]
      only: &branch-listing
        [-l, --list, --contains, --no-contains, --merged, --no-merged, --points-at, -a, --all, -r, --remotes, -v, --verbose,
         -i, --ignore-case, --sort, --format, --show-current, --color, --no-color, --column, --no-column, --abbrev,
         --no-abbrev, --omit-empty]
    - { is: read-only, maxOperands: 0, only: *branch-listing }
  examples:
    readOnly: [git branch, git branch -avv, git branch --show-current, git branch --merged main, "git branch --list 'f*'"]
    not: [git branch topic, git branch -v topic, git branch --unset-upstream, git branch --list --no-list topic]

- program: git tag
  values: [-m, --message, -F, --file, -u, --local-user, --sort, --format, --cleanup]
  attached: [-n]
  abbreviates: [--delete, --force]
  uses:
    - is: read-only
      flag: [-l, --list, -n, --contains, --no-contains, --merged, --no-merged, --points-at, -v, --verify]
      only: &tag-listing
        [-l, --list, -n, --contains, --no-contains, --merged, --no-merged, --points-at, -v, --verify, -i, --ignore-case,
         --sort, --format, --color, --column, --no-column, --omit-empty]
    - { is: read-only, maxOperands: 0, only: *tag-listing }
    - { reads: [-F, --file] }
  examples: { readOnly: [git tag, git tag -n3 --sort=-v:refname, "git tag -l 'v*'"], not: [git tag v1, git tag -d v1] }

- program: git config
  values: [-f, --file, --blob, -t, --type, --default, --comment, --value, --url]
  optionsFirst: true
  abbreviates: [--unset, --unset-all, --add, --replace-all, --edit, --remove-section, --rename-section]
  uses:
    - is: read-only
      flag: [-l, --list, --get, --get-all, --get-regexp, --get-urlmatch]
      only: &config-reading
        [-l, --list, --get, --get-all, --get-regexp, --get-urlmatch, --global, --system, --local, --worktree, -f, --file,
         --show-origin, --show-scope, --name-only, -z, --null, -t, --type, --bool, --int, --path, --default, --includes]
    - { is: read-only, operand: "*.*", maxOperands: 1, only: *config-reading }
    - { is: read-only, subcommand: get|list, only: *config-reading }
    - { reads: [-f, --file] }
    - { changes: [-f, --file], unless: [{ flag: [-l, --list, "--get*"] }, { subcommand: get|list }, { maxOperands: 1, only: *config-reading }] }
  examples:
    readOnly: [git config user.name, git config --global --list, git config get user.email]
    not: [git config user.name Ada, git config user.name --list, git config --unset user.name, git config edit]

- program: git remote
  values: [-t, -m]
  uses:
    - { is: read-only, maxOperands: 0 }
    - { is: read-only, subcommand: show|get-url, unless: [{ operand: "*:*|*/*|.*" }] }
  examples: { readOnly: [git remote -v, git remote get-url origin], not: [git remote -v add up ../up, git remote prune origin] }

- program: git stash
  values: [-m, --message, --output, --diff-merges, --pathspec-from-file]
  abbreviates: [--keep-index, --patch, --staged, --include-untracked, --all]
  uses:
    # To these two `-m` takes no value, so what follows it is an option.
    - { subcommand: list|show, is: read-only, writes: --output, unless: [*drivers, { flag: -m }] }
    - { is: edits, unless: [{ subcommand: list|show|drop|clear|create|store }] }
  examples: { readOnly: [git stash list, git stash show -p], not: [git stash, git stash -m list, git stash -- list, git stash -u list,
                    git stash list -m --output=a, git stash list --remerge-diff] }

- program: git reflog
  values: [--expire, --expire-unreachable, --output, --diff-merges]
  abbreviates: true
  uses:
    - { is: read-only, writes: --output, unless: [{ subcommand: expire|delete|drop|write }, *drivers] }
    - { subcommand: expire|delete|drop, destroys: git-recovery, unless: [{ flag: [-n, --dry-run] }] }

- program: git worktree
  values: [-b, -B, --reason, --expire]
  abbreviates: [--force]
  uses: [{ subcommand: list, is: read-only }, { subcommand: add, changes: first }]

- program: git submodule
  optionsFirst: true
  uses:
    - { is: read-only, maxOperands: 0 }
    - { is: read-only, subcommand: status|summary }
    - { is: edits, subcommand: add|update|deinit }

- program: git notes
  values: [--ref, -m, --message, -F, --file]
  abbreviates: true
  uses: [{ is: read-only, maxOperands: 0 }, { is: read-only, subcommand: list|show|get-ref }, { reads: [-F, --file] }]
  examples: { readOnly: [git notes --ref review list], not: [git notes --re list remove] }

- program: git symbolic-ref
  values: [-m]
  uses: [{ is: read-only, maxOperands: 1, only: [-q, --quiet, --short] }]

- program: git replace
  uses: [{ is: read-only, bare: true }, { is: read-only, flag: [-l, --list], only: [-l, --list, --format] }]

- program: git rerere
  uses: [{ is: read-only, subcommand: status|diff|remaining }]

- program: git bisect
  optionsFirst: true
  uses: [{ is: read-only, subcommand: log|terms }, { is: edits, unless: [{ subcommand: log|terms }] }]

- program: git sparse-checkout
  uses: [{ is: read-only, subcommand: list }, { is: edits, unless: [{ subcommand: list }] }]

- program: git lfs
  uses:
    - { is: read-only, subcommand: ls-files|status|version }
    - { is: read-only, subcommand: track, maxOperands: 1, only: [] }
    - { is: edits, subcommand: pull|checkout }
    - { is: changes-remote, subcommand: push|lock|unlock }
    - { subcommand: migrate import|export, destroys: git-history, unless: [{ flag: --no-rewrite }] }

- program: git apply
  values: [-p, -C, --directory, --exclude, --include, --whitespace, --build-fake-ancestor]
  abbreviates: [--index]
  uses:
    - is: read-only
      flag: [--check, --stat, --numstat, --summary]
      only: [--check, --stat, --numstat, --summary, -v, --verbose, -R, --reverse, -p, --cached, --index, --whitespace]
      loads: operands
    - { is: edits, unless: [{ flag: [--cached, --check, --stat, --numstat, --summary] }] }
    - { is: edits, flag: --apply }
  examples: { readOnly: [git apply --check fix.patch], not: [git apply fix.patch, git apply --stat --apply fix.patch] }

- program: git clean
  values: [-e, --exclude]
  abbreviates: [--force, --interactive]
  uses: [{ is: read-only, flag: [-n, --dry-run] }, { is: edits, unless: [{ flag: [-n, --dry-run] }] }]
  examples: { readOnly: [git clean -nd], not: [git clean -n --no-dry-run -f, git clean -f -e -n] }

# Changing

- program: [git add, git stage]
  values: [--chmod, --pathspec-from-file]
  abbreviates: [--all, --update, --force]
  uses: [{ is: read-only, flag: [-n, --dry-run], only: [-n, --dry-run, -A, --all, -u, --update, -v, --verbose] }]

- program: git commit
  values: [-m, --message, -F, --file, -C, --reuse-message, -c, --reedit-message, -t, --template, --author, --date,
           --fixup, --squash, --trailer, --cleanup, --pathspec-from-file]
  attached: [-S, -u]
  abbreviates: [--all, --amend]
  uses: [{ reads: [-F, --file] }]

- program: git checkout
  values: [-b, -B, --orphan, --conflict, --pathspec-from-file]
  abbreviates: [--force, --detach, --patch, --ours, --theirs, --merge, --track, --no-track, --recurse-submodules]
  uses: [{ is: edits, unless: [{ flag: -b, maxOperands: 0, only: [-b, -q] }] }]

- program: git switch
  values: [-c, --create, -C, --force-create, --orphan, --conflict]
  abbreviates: [--force, --discard-changes, --detach, --track, --no-track, --recurse-submodules]
  uses: [{ is: edits, unless: [{ flag: [-c, --create], maxOperands: 0, only: [-c, --create, -q] }] }]

- program: git restore
  values: [-s, --source, --conflict, --pathspec-from-file]
  abbreviates: [--patch, --ours, --theirs, --recurse-submodules]
  uses: [{ is: edits, flag: [-W, --worktree] }, { is: edits, unless: [{ flag: [-S, --staged] }] }]

- program: git reset
  values: [--pathspec-from-file]
  abbreviates: [--soft, --mixed, --recurse-submodules]
  uses: [{ is: edits, flag: [--hard, --merge, --keep] }]

- program: git rm
  values: [--pathspec-from-file]
  abbreviates: [--force]
  uses: [{ is: edits, unless: [{ flag: [--cached, -n, --dry-run] }] }]

- program: git mv
  abbreviates: [--force]
  uses: [{ is: edits, unless: [{ flag: [-n, --dry-run] }] }]

- program: git read-tree
  abbreviates: [--reset]
  uses: [{ is: edits, flag: -u }]

- program: git checkout-index
  values: [--prefix]
  abbreviates: [--force, --all, --stdin]
  uses: [{ is: edits }]

- program: git rebase
  values: [-x, --exec, --onto, -s, --strategy, -X, --strategy-option]
  abbreviates: [--abort, --continue, --skip]
  uses: [{ is: edits }]

- program: [git merge, git cherry-pick, git revert, git am]
  values: [-m, --message, -F, --file, --strategy, -X, --strategy-option]
  abbreviates: [--squash, --no-commit, --abort]
  uses: [{ is: edits }]

- program: [git difftool, git mergetool]
  values: [-x, --extcmd, -t, --tool]
  abbreviates: true

- program: git merge-file
  uses: [{ changes: first, unless: [{ flag: [-p, --stdout] }] }]

- program: git fetch
  values: &fetching [--upload-pack, --depth, --deepen, --shallow-since, -j, --jobs, -o, --server-option, --refmap, --filter]
  abbreviates: [--prune, --force]

- program: git pull
  values: *fetching
  abbreviates: [--prune]
  uses: [{ is: edits }]

- program: git clone
  values: [-u, --upload-pack, -b, --branch, -o, --origin, -c, --config, --depth, --template, --reference, --filter, -j,
           --jobs, --separate-git-dir, --shallow-since]
  abbreviates: true
  uses: [{ changes: second }]

- program: [git push, git send-pack, git http-push]
  values: [-o, --push-option, --repo, --receive-pack, --exec, --recurse-submodules]
  abbreviates:
    [--force, --force-with-lease, --force-if-includes, --delete, --all, --branches, --mirror, --tags, --follow-tags,
     --no-follow-tags, --prune, --no-verify, --set-upstream]
  uses: [{ is: changes-remote, unless: [{ flag: [-n, --dry-run] }] }]

- program: git subtree
  values: [-P, --prefix, -m, --message, -b, --branch, --onto, --annotate]
  uses: [{ is: edits, subcommand: add|merge|pull }, { is: changes-remote, subcommand: push }]

- program: [git send-email, git imap-send]
  uses: [{ is: changes-remote, unless: [{ flag: --dry-run }] }]

- program: [git svn, git p4]
  uses: [{ is: changes-remote, subcommand: dcommit|submit }]

- program: git update-ref
  values: [-m]
  abbreviates: [--stdin]

- program: git for-each-repo
  values: [--config]
  optionsFirst: true

- program: git gc
  abbreviates: true
  uses: [{ flag: "--prune=now|all|0*|*second*|*minute*|*hour*", destroys: git-recovery }]

- program: git prune
  values: [--expire]
  abbreviates: true
  uses: [{ destroys: git-recovery, unless: [{ flag: [-n, --dry-run] }] }]

- program: git filter-branch
  values: [--setup, --env-filter, --tree-filter, --index-filter, --parent-filter, --msg-filter, --commit-filter,
           --tag-name-filter, --subdirectory-filter, --original, -d]
  uses: [{ is: edits, destroys: git-history }]

- program: git filter-repo
  values: [--path, --path-glob, --path-regex, --replace-text, --replace-message, --mailmap, --refs]
  uses: [{ is: edits, destroys: git-history, unless: [{ flag: [--analyze, --dry-run, --version] }] }]

# Named so that they are not looked up as aliases.
- program:
    [git init, git update-index, git write-tree, git commit-tree, git mktree, git mktag, git merge-tree, git repack,
     git pack-refs, git pack-objects, git index-pack, git unpack-objects, git prune-packed, git commit-graph,
     git multi-pack-index, git maintenance, git fast-export, git fast-import, git interpret-trailers, git request-pull,
     git update-server-info, git hook, git daemon, git instaweb, git bugreport, git diagnose]
