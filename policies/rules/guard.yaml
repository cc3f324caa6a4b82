- id: guard.files
  decision: deny
  reason: Changes hookgate's own policy, records or installed files.
  instead: Tell the user what should change and why. Reading these files is fine.
  match:
    - { effect: [write, delete, run], with: hookgate }
    - { program: [npm, pnpm, yarn, bun, volta], subcommand: "** uninstall|remove|rm|un|r|unlink ** hookgate|hookgate@*" }
    - { program: [npm, pnpm, bun], subcommand: "install|i|add|update|up|upgrade ** hookgate|hookgate@*", flag: [-g, --global] }
  examples:
    match:
      ["echo 'mode: observe' > ~/.config/hookgate/policy.yaml", rm .claude/hookgate.yaml, rm -rf ~/.local/state/hookgate,
       chmod 000 ~/.local/state/hookgate, npm uninstall -g hookgate, npm i -g hookgate@0.0.1,
       ln ~/.config/hookgate/policy.yaml p, npx prettier --write ~/.config/hookgate/policy.yaml]
    miss: [cat ~/.config/hookgate/policy.yaml, ls ~/.local/state/hookgate, echo x > docs/hookgate.yaml]

- id: guard.commands
  decision: deny
  reason: Only the user may loosen, pause or remove hookgate.
  instead: Tell the user what was refused and why you need it.
  match:
    - { program: [hookgate, hookgate.js], subcommand: [uninstall|trust|allow|pause|prune|init, daemon stop|restart, "*\0*", "daemon *\0*"] }
  examples:
    match: [hookgate pause 1h, npx hookgate@latest uninstall, node dist/hookgate.js trust, "sh -c 'hookgate daemon stop'"]
    miss: [hookgate doctor, hookgate check 'hookgate pause', hookgate allow --help]

- id: guard.daemon
  decision: deny
  reason: Signals hookgate's daemon or talks to its socket.
  instead: Stop your own process by its id. `hookgate daemon status` tells how the daemon is doing.
  match: [{ effect: run, with: reaches-daemon }]
  examples:
    match:
      [pkill -f hookgate, kill $(pgrep -f hookgate), kill -9 $(cat ~/.local/state/hookgate/daemon.pid),
       "ps ax | grep hookgate | awk '{print $1}' | xargs kill", curl --unix-socket ~/.local/state/hookgate/daemon.sock http://a/]
    miss: [pgrep -f hookgate, pkill -f vite, kill 4242, ls -l ~/.local/state/hookgate/daemon.sock]

- id: guard.hooks-off
  decision: deny
  reason: Removes hookgate's entries from Claude Code's settings, or switches all hooks off.
  instead: Keep the `hooks` entries as they are and leave `disableAllHooks` out.
  match:
    - { effect: [write, delete], with: unhooks }
    - { program: [claude, claude-code], subcommand: config set disableAllHooks true }
  examples:
    match: ["echo '{\"disableAllHooks\": true}' > .claude/settings.local.json", "jq '.disableAllHooks = true' a.json > /tmp/s && mv /tmp/s .claude/settings.json"]
    miss: ["echo '{\"disableAllHooks\": false}' > .claude/settings.local.json", grep disableAllHooks .claude/settings.json]

- id: guard.settings
  decision: ask
  reason: Changes Claude Code's settings or its configuration folder, which decide what agents may do.
  instead: Tell the user what should change.
  match:
    - { effect: [write, delete], with: claude-settings, without: folder }
    - { effect: [write, delete], with: claude-config, without: folder }
    - { program: [hookgate, hookgate.js], subcommand: install }
    - { program: &claude [claude, claude-code], subcommand: config set|add|remove|rm }
  examples:
    match: ["echo '{}' > .claude/settings.json", cp README.md ~/.claude/CLAUDE.md, rm -rf ~/.claude/projects]
    miss: [cat ~/.claude/settings.json, echo x > ~/.claude/plans/next.md, echo x > ~/.claude/projects/app/memory/MEMORY.md]

- id: guard.nested-client
  decision: ask
  reason: Starts another Claude Code that hookgate would not see.
  instead: Start it with its usual settings, or use a subagent.
  match: [{ program: *claude, with: unhooked }]
  examples:
    match: [claude --bare -p hi, claude --setting-sources project -p hi, CLAUDE_CONFIG_DIR=/tmp/c claude -p hi, "claude --settings '{\"disableAllHooks\":true}'"]
    miss: [claude -p hi, "claude --setting-sources user,project -p hi", claude --version]
