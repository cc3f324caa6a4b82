# yaml-language-server: $schema=../policy.schema.json
# For `claude -p` in CI, where nobody answers a prompt: the job's own commands are approved, and every built-in
# question becomes a refusal that tells the agent what to do instead.

permissions:
  allow:
    - Edit(src/**)
    - Edit(test/**)
    - Bash(npm ci)
    - Bash(npm test *)
    - Bash(npm run lint *)
    - Bash(git add *)
    - Bash(git commit *)
    - Bash(git push *)
  deny:
    - { rule: Edit(.github/**), reason: The job may not change its own workflow. }

rules:
  "*": deny

push:
  require: [tests]

notify:
  channels: []

tested:
  - { run: npm ci, expect: allow }
  - { run: git add -u && git commit -m 'Mend the build', expect: allow }
  - { run: git push origin HEAD:main, expect: deny }
  - { run: npm publish, expect: deny }
  - { run: "echo 'on: push' > .github/workflows/ci.yml", expect: deny }
