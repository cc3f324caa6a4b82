- id: push.force-protected
  decision: deny
  reason: Overwrites the history of a protected or default branch.
  instead: Push to another branch and open a pull request, or undo the commits with `git revert`.
  match:
    - { effect: push, with: forces-protected }
  examples:
    match: [git push -f origin main, "git push origin +HEAD:main", git push --force-with-lease origin main, git push --all -f]
    miss: [git push -f origin feature, git push -nf origin main]

- id: push.delete-protected
  decision: deny
  reason: Deletes a protected or default branch on the remote.
  instead: Leave that to the user.
  match:
    - { effect: push, with: deletes-protected }
  examples:
    match: ["git push origin :main", git push -d origin main]
    miss: [git push -d origin feature]

- id: push.mirror
  decision: deny
  reason: Makes the remote a copy of this repository, overwriting or deleting every ref that differs.
  instead: Push the branches that you mean by name.
  match:
    - { effect: push, with: mirror }
  examples:
    match: [git push --mirror, git -c remote.origin.mirror=true push]
    miss: [git push --mirror --dry-run]

- id: push.secret
  decision: deny
  reason: Publishes a secret. Removing it in a later commit does not take it out of the history.
  instead: Take it out of the commit that added it (`git reset --soft` to before it, then commit again without it).
  match:
    - { effect: push, with: secret }
  examples:
    match: [git add -f .env && git commit -m Configure && git push]
    miss: [git add -A && git commit -m Save && git push]

- id: push.protected
  decision: ask
  reason: Pushes straight to a protected branch.
  instead: Push to another branch and open a pull request.
  match:
    - { effect: push, with: protected }
  examples:
    match: [git push origin main, "git push origin HEAD:master", git checkout main && git push, git push --all]
    miss: [git push, git push -u origin HEAD, git push --dry-run origin main]

- id: push.forced
  decision: ask
  reason: Overwrites the remote branch, with any commits that others have pushed to it.
  instead: Use --force-with-lease, which refuses if the remote has moved.
  match:
    - { effect: push, with: forced }
  examples:
    match: [git push -uf origin feature, git push origin +feature, git push --force-with-lease --force]
    miss: [git push --force-with-lease, git push -o -f]

- id: push.delete
  decision: ask
  reason: Deletes a branch or tag on the remote.
  instead: Leave it, or let the forge delete it when its pull request is merged.
  match:
    - { effect: push, with: deleting }
  examples:
    match: [git push origin --delete feature, "git push origin :feature", git push --prune --all]
    miss: [git push origin feature]

- id: push.tags
  decision: ask
  reason: Publishes tags, which often start a release and are hard to take back.
  instead: Push the branch alone, and leave tags to the user.
  match:
    - { effect: push, with: tags, without: deleting }
  examples:
    match: [git push --tags, git push --follow-tags, git tag next && git push origin next]
    miss: [git tag next && git push]

- id: push.no-verify
  decision: ask
  reason: Skips the repository's pre-push checks.
  instead: Mend what the checks report, and push with them on.
  match:
    - { effect: push, with: no-verify }
  examples:
    match: [git push --no-verify, git -c core.hooksPath=/dev/null push]
    miss: [git commit --no-verify -m Save]

- id: push.unknown-destination
  decision: ask
  reason: Where this push goes cannot be worked out.
  instead: Name the remote and the branch, as in `git push origin my-branch`.
  match:
    - { effect: push, with: unknown-destination }
  examples:
    match: ['git push origin "$BRANCH"', 'cd "$DIR" && git push', git checkout --detach main && git push]
    miss: ['git push -u origin "$(git branch --show-current)"']

- id: push.unscanned
  decision: ask
  reason: The outgoing commits could not be searched for secrets, as the repository was not found, or git failed or took too long.
  instead: Push from an existing checkout in a command of its own, with fewer commits at a time.
  match:
    - { effect: push, with: unscanned }
  examples:
    match: [git -C ../elsewhere push origin topic]
    miss: [git push origin feature]
