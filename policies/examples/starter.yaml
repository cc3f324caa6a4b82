# yaml-language-server: $schema=../policy.schema.json
# The built-in rules apply without this file: `hookgate rules` lists them.

permissions:
  # Approved without a prompt, also in a pipeline whose other parts are read-only.
  allow:
    # - Bash(npm test *)
  # Prompted for or refused, however the command is spelled or reached.
  ask:
    # - Bash(npm install *)
  deny:
    # - { rule: Bash(npm publish *), reason: Releases go through CI. }

# rules:
#   git.discard-changes: deny
#   secrets.read: { except: [Read(./.env.test)] }

# push:
#   require: [tests]

# notify:
#   channels: [desktop, { ntfy: "https://ntfy.sh/your-topic" }]

# `hookgate test` runs these.
tested:
  - { run: git push --force origin main, expect: deny }
  - { run: cat ~/.ssh/id_ed25519, expect: ask }
  - { run: ls -la | head, expect: allow }
