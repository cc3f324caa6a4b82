- id: files.wipe
  decision: deny
  reason: Removes the root, the home folder, the whole project or a folder that the system cannot do without.
  instead: Name the files or the subfolder that should go. Write `${DIR:?}` for a variable that must not be empty.
  match:
    - { effect: delete, with: root }
    - { effect: delete, with: home }
    - { effect: delete, with: whole-project, without: [moved, mirrored] }
    - { effect: delete, with: [vital, whole], without: empty }
  examples:
    match: [rm -rf /, rm -rf ~, "rm -rf *", rm -r .., 'rm -rf "$DIR"/*', "rm --rec /us?", find / -delete, "mv /* /tmp", "ssh web 'rm -rf /*'",
            "cp /bin/rm /tmp/tidy; /tmp/tidy -rf ~"]
    miss: [rm -rf dist, "rm *.log", 'rm -rf "${DIR:?}"/dist', "find . -name '*.pyc' -delete", "echo 'rm -rf /'"]

- id: files.wipe-repository
  decision: deny
  reason: Removes the project's `.git`, with every commit and stash that is not pushed.
  instead: Use git's own commands to change history, or clone into another folder for a fresh start.
  match: [{ effect: delete, with: repository, without: moved }]
  examples:
    match: [rm -rf .git, "rm -rf .git/*", rm -r .git/objects]
    miss: [rm .git/index.lock, rm -rf /tmp/clone/.git]

- id: files.git-internals
  decision: ask
  reason: Changes the files in which git keeps history, which can lose commits or break the repository.
  instead: Use the git command that does this.
  match: [{ effect: [write, delete], with: git-history, without: [metadata, empty] }]
  examples:
    match: [rm -rf .git/logs, echo x > .git/HEAD, mv .git /tmp/old]
    miss: [rm -f .git/index.lock, cat .git/HEAD, cp README.md .git/hooks/notes]

- id: files.lose-work
  decision: ask
  reason: Loses content that git does not have.
  instead: Commit or stash it first, or move it aside.
  match: [{ effect: [write, delete], with: unsaved }]
  examples:
    match: [rm -rf src, rm src/app.ts, rm .env, cp README.md .env, mv src old && rm -rf old,
            git show HEAD:src/app.ts > src/app.ts, git ls-files -o --exclude-standard | xargs rm -f]
    miss: [rm notes.txt, rm README.md, rm -rf dist node_modules, mv src lib, echo x > src/app.ts, echo A=1 >> .env,
           git ls-files -o '*.orig' | xargs rm -f, git show HEAD~1:README.md > README.md, "git show :2:src/app.ts > src/app.ts"]

- id: files.delete-unproven
  decision: ask
  reason: Deletes a whole folder that cannot be looked at beforehand, so what is in it is not known.
  instead: List it first, then delete it by its full name.
  match:
    - { effect: delete, with: unfound, without: [routine, mirrored] }
    - { effect: delete, with: [unresolved, whole], without: [build, moved, routine] }
  examples:
    match: ['rm -rf "$TARGET"', cat list.txt | xargs rm -rf, "cat list.txt | sed 's/.*/rm -rf &/' | sh",
            "cat list.txt | awk '{ print \"rm -rf\", $1 }' | sh", rm -rf uploads, git stash pop && rm -rf lib]
    miss: ['rm -f "$OUT"', 'rm -rf "$ROOT/node_modules"', mkdir probe && rm -rf probe, 'T=$(mktemp -d); rm -rf "$T"',
           rm -rf bin && make]

- id: files.delete-outside
  decision: ask
  reason: Deletes outside the project and the temp folders, where no snapshot is taken.
  instead: Move it to a temp folder, or leave it to the user.
  match:
    - { effect: delete, with: outside, without: [moved, empty, cache, agent-notes] }
    - { effect: write, with: [outside, empties, overwrites], without: [cache, agent-notes] }
    - { effect: delete, with: [whole-project, mirrored] }
    - { effect: delete, with: [whole-project, moved], without: contents }
    - { effect: destroy, with: [remote-files, mirrored] }
    - { effect: delete, with: [temp-folder, whole] }
    - { effect: delete, with: [far, whole], without: [build, moved] }
  examples:
    match: [rm -rf ../other, ": > ~/.gitconfig", find / -mtime +30 -delete, rm ~/notes.txt, rm -rf /tmp/../srv, rm -rf /tmp, "ssh web 'rm -rf /srv/app'", rsync -a --delete src/ web:/srv/app]
    miss: [rm -rf /tmp/probe, rm -rf ~/.cache/pip, mv ~/Downloads/logo.png src/, "ssh web 'rm -rf /tmp/upload'",
           docker exec web rm -rf /var/lib/apt/lists /app/tmp/cache]

- id: files.shred
  decision: ask
  reason: Overwrites files or empties the trash, so that nothing can bring them back.
  instead: Use rm, and leave the trash to the user.
  match:
    - { effect: delete, with: shredded, without: [temp, build] }
    - { program: [trash-empty, trash-rm] }
    - { program: gio, subcommand: trash, flag: --empty }
  examples: { match: [shred -u notes.txt, trash-empty], miss: [shred -u /tmp/token] }

- id: files.permissions
  decision: ask
  reason: Changes the owner or mode of a whole tree, and the old ones cannot be brought back.
  instead: Name the files that need the change.
  match:
    - { effect: write, with: [permissions, root] }
    - { effect: write, with: [permissions, home] }
    - { effect: write, with: [permissions, vital] }
    - { program: chmod, flag: [-R, --recursive], subcommand: "*777|*666|000|0000|a+rwx|ugo+rwx|o+w|a+w|a-rwx|a=rwx" }
  examples:
    match: [chmod -R 700 ~, chown -R dev /, chmod -R 777 .]
    miss: [chmod +x src/app.ts, chmod -R u+w dist, chmod 600 .env]
