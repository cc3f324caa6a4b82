# Other version control systems. Nothing is known of their state, so what may lose work always asks.

- program: [hg, sl]
  values: [-R, --repository, --cwd, -r, --rev, -m, --message]
  uses:
    - { destroys: git-untracked, subcommand: purge|clean, unless: [{ flag: [-p, --print] }] }
    - { destroys: git-changes, subcommand: revert, flag: [-C, --no-backup] }
    - { destroys: git-changes, subcommand: update|up|checkout|co|goto, flag: [-C, --clean] }
    - { destroys: git-commits, subcommand: strip|rollback }

- program: svn
  uses:
    - { destroys: git-changes, subcommand: revert }
    - { destroys: git-untracked, subcommand: cleanup, flag: --remove-* }
    - { destroys: hosted, subcommand: delete|del|remove|rm, operand: "*://*|^/*" }

- program: bfg
  uses: [{ destroys: git-history, unless: [{ bare: true }] }]
