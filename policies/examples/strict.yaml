# yaml-language-server: $schema=../policy.schema.json
# For work where a mistake is expensive: what cannot be undone is refused, and only tested work is pushed.

permissions:
  ask:
    - Bash(npm install *)
    - Bash(pip install *)
    - Bash(curl *)
    - Bash(wget *)
    - Bash(git push *)
    - Edit(.github/workflows/**)
  deny:
    - { rule: Bash(sudo *), reason: Nothing here needs root. }

agents:
  "*":
    deny:
      - { rule: Bash(git push *), reason: Only the main agent pushes. }

limits: { agentDepth: 1 }

rules:
  secrets.*: deny
  git.discard-changes: deny

push:
  require: [tests, clean-tree]

tested:
  - { run: cat .env, expect: deny }
  - { run: sh -c 'sudo make install', expect: deny }
  - { run: npm install left-pad, expect: ask }
  - { run: git -C . push, agent: general-purpose, expect: deny }
  - { run: git status, expect: allow }
