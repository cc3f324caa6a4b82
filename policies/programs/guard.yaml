- program: [hookgate, hookgate.js]
  values: [--agent, --cwd, --out]
  uses:
    - subcommand: [check|rules|test|agents|sessions|show|log|verify|suggest|help, daemon status]
      is: read-only
    - { subcommand: audit, is: read-only, maxOperands: 1, only: [--all, --json] }
    - { bare: true, is: help }
    - { flag: [--help, -h], only: [--help, -h], is: help, unless: [{ subcommand: run }] }
    - { writes: --out }
  examples: { readOnly: [hookgate check 'rm -rf /', hookgate daemon status --json, hookgate trust --help], not: [hookgate undo 1, hookgate report --out a.html] }

- program: [claude, claude-code]
  values: [--settings, --setting-sources, --permission-mode, --model, --agent]
  uses: [{ flag: [-v, -h], only: [-v, -h], maxOperands: 0, is: help }]
  examples: { readOnly: [claude -v], not: [claude -p hello] }
