- id: push.tests-failed
  decision: ask
  reason: Tests failed in this repository, and those tests have not passed since.
  instead: Fix the failure and run the tests again before pushing.
  match:
    - { effect: push, with: tests-failed }

- id: push.untested
  decision: deny
  reason: The policy requires passing tests (`push.require`), and no full run has passed on what this would push.
  instead: Run all the tests in a command of their own with no pipe, then push. `TESTS && git push` does both.
  match:
    - { effect: push, with: untested }

- id: push.unclean-tree
  decision: deny
  reason: The policy requires a clean working tree (`push.require`), and there are changes that are not committed.
  instead: Run `git status`, commit what belongs to this work, then push.
  match:
    - { effect: push, with: unclean }
