# A team of four subagents. Save this as .claude/hookgate.yaml, then run `hookgate trust` and `hookgate test`.
# The names are those in your .claude/agents/*.md files.

agents:
  # Only the main agent publishes work.
  "*":
    deny:
      - { rule: Bash(git push*), reason: The main agent pushes. }
      - { rule: Bash(gh pr merge*), reason: A person merges. }

  # Reads and runs what it likes, changes nothing, and has to say what it found.
  reviewer:
    access: no-edit
    report: { mustInclude: [Findings, Verdict] }

  test-runner:
    only: [Read, Grep, Glob, Bash(npm test*), Bash(npx vitest*)]
    allow: [Bash(npm test*)]

  # Mends the code, and cannot make a test pass by changing it.
  fixer:
    deny:
      - { rule: Edit(test/**), reason: Change the code and not its tests. }
    ask: [Bash(npm install*)]
    report: { mustInclude: [Cause, Fix] }

  researcher:
    access: read-only
    report: { mustInclude: [Sources] }

limits: { agentDepth: 1, repeatedFailures: 3 }

tested:
  - { agent: reviewer, run: git diff main | head -50, expect: allow }
  - { agent: reviewer, run: sed -i s/1/2/ src/app.ts, expect: deny }
  - { agent: reviewer, run: git commit -am Review, expect: deny }
  - { agent: test-runner, run: npm run test 2>&1 | tail -20, expect: allow }
  - { agent: test-runner, run: npm test && git stash, expect: deny }
  - { agent: fixer, run: sed -i s/1/2/ src/app.ts, expect: none }
  - { agent: fixer, run: echo > test/app.test.ts, expect: deny }
  - { agent: fixer, run: npm install left-pad, expect: ask }
  - { agent: fixer, run: git -C . push, expect: deny }
  - { agent: researcher, run: git log --oneline -20, expect: allow }
  - { agent: researcher, run: npm install, expect: deny }
