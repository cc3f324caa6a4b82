- program: rclone
  remotePaths: true
  values: [--config, --include, --exclude, --filter, --transfers, --max-age, --min-age, --backup-dir, --log-file, --bwlimit]
  uses:
    - &service { is: service }
    - { is: read-only, subcommand: version|listremotes, only: [] }
    - { is: dry-run, flag: -n }
    - &cat { is: downloads, subcommand: cat }
    - { is: prints-credentials, subcommand: [config show|dump, reveal] }
    - { is: changes-remote, subcommand: ["copy|copyto|move|moveto|sync * *:*", mkdir|rmdir|touch|rcat] }
    - { subcommand: copy|copyto|sync, copies: &last { from: but-last, to: last }, recursive: true, as: onto }
    - { subcommand: move|moveto, moves: *last, recursive: true }
    - { destroys: storage, subcommand: delete|deletefile|purge|cleanup|dedupe|bisync }
    - { destroys: storage, subcommand: sync, unless: [{ flag: --backup-dir }] }
    - { destroys: storage, subcommand: "move *:*" }
  examples: { readOnly: [rclone listremotes], not: [rclone config show] }

- program: [s3cmd, s5cmd, b2, azcopy]
  remotePaths: true
  uses:
    - *service
    - { is: changes-remote, subcommand: [put|mb|make|upload-file, "cp|copy|sync|mv * *://*"] }
    - { subcommand: put|cp|copy|sync, copies: *last, recursive: [-r, --recursive] }
    - { destroys: storage, subcommand: [rm|del|rb|remove|delete-*, bucket|file delete] }
    - { destroys: storage, subcommand: sync, flag: [--delete, --delete-removed, --delete-destination], unless: [{ flag: --delete-destination=false }] }

- program: [mc, mcli]
  uses:
    - *service
    - { is: changes-remote, subcommand: [cp|mv|mb|mirror|pipe, "admin * add|create|attach|detach|enable|disable"] }
    - *cat
    - { uploads: but-last, subcommand: cp|mv|put }
    - { destroys: storage, subcommand: [rm|rb, "admin * rm|remove|delete"] }
    - { destroys: storage, subcommand: mirror, flag: --remove }

- program: [restic, rustic, borg, borgmatic, kopia, duplicity, duplicacy, bup, pgbackrest, barman, wal-g, snapper, timeshift,
            tarsnap, rdiff-backup, proxmox-backup-client]
  values: [-r, --repo, --password-file, --password-command, -o, --option, -t, --target, -c, -f]
  uses:
    - *service
    - { is: dry-run, flag: -n }
    - destroys: backup
      subcommand: [forget|prune|*delete|remove*|rm|expire|compact|recreate|cleanup, key remove, snapshot|blob delete|expire|forget]
    - { destroys: backup, flag: [-d, --delete*, --nuke, --remove-older-than, --safety=none], unless: [{ subcommand: "*", flag: -d }] }
    - { subcommand: restore, changes: [-t, --target], recursive: true }
    - { destroys: backup, subcommand: rewrite, flag: --forget }

- program: dvc
  values: [-r, --remote, -j, --jobs, --cd]
  uses:
    - *service
    - { is: dry-run, flag: --dry }
    - { is: changes-remote, subcommand: push }
    - { destroys: storage, subcommand: gc, flag: [-c, --cloud] }
    - { destroys: storage, subcommand: destroy|purge }

- program: [hdfs, hadoop]
  singleDash: true
  uses: [*service, { destroys: storage, flag: [-rm, -rmr, -expunge, -format, -deleteSnapshot] }]
