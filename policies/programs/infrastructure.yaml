# `confirms` marks a call that shows its plan and waits for a yes, which piped input gives unseen.
- program: [terraform, tofu, tf]
  singleDash: true
  values: &values [-var, -var-file, -target, -replace, -state, -out, -backend-config, --working-dir, --terragrunt-working-dir]
  uses:
    - &service { is: service }
    - { is: help, flag: [-h, -help, --help, -v, -version], only: [-h, -help, --help, -v, -version] }
    - is: read-only
      subcommand: [version|graph|modules, state list, workspace list|show, providers schema, metadata functions]
      only: [-json, -no-color, -type, -draw-cycles, -id]
    - { is: read-only, subcommand: [state list, workspace list|show], flag: -chdir, only: -chdir, lists: -chdir }
    # Without -json, sensitive values are masked.
    - { is: read-only, subcommand: [show, output, providers], only: -no-color, maxOperands: 1 }
    - { is: read-only, subcommand: state show, only: -no-color }
    - { is: read-only, subcommand: fmt, flag: &checks [-check, -write=false], unless: [{ flag: "-check=*" }], only: [-check, -write=false, -diff, -recursive, -no-color], reads: operands }
    - { subcommand: fmt, flag: -diff, reads: operands, otherwise: ., recursive: true }
    - &formats { is: edits, subcommand: fmt, unless: [{ flag: *checks }] }
    - &changes { is: changes-remote, subcommand: [apply|import|refresh|taint|untaint, run-all|run|graph apply, state mv|replace-provider] }
    - &state { is: prints-credentials, subcommand: state pull }
    - &confirms { is: confirms, subcommand: apply, maxOperands: 1 }
    - &unreviewed { is: unreviewed, subcommand: &applies [apply, run-all|run|graph apply], flag: [-auto-approve, --auto-approve, "*-non-interactive"], unless: [{ flag: [-auto-approve=false, -refresh-only] }] }
    - &destroys { destroys: infrastructure, subcommand: [destroy|destroy-all|force-unlock, run-all|run|stack|graph destroy, state rm|push, workspace delete] }
    - &applies-destroy { destroys: infrastructure, subcommand: *applies, flag: [-destroy, --destroy] }
  examples:
    readOnly: [terraform state list, terraform -chdir=src state list, terraform fmt -check -recursive, tofu workspace show, terraform plan -help]
    not: [terraform plan, terraform fmt, terraform show -json, terraform output db_password, terraform state pull, terraform plan -help=false]

# Every command runs the hooks in the project's terragrunt.hcl.
- program: terragrunt
  singleDash: true
  values: *values
  uses: [*service, *formats, *changes, *state, *confirms, *unreviewed, *destroys, *applies-destroy]
  examples: { not: [terragrunt state list, terragrunt graph apply] }

- program: pulumi
  values: [-s, --stack, -C, --cwd]
  uses:
    - *service
    - { is: read-only, subcommand: [version|whoami, stack|plugin ls], only: [--json, -a, --all] }
    - { is: prints-credentials, flag: --show-secrets }
    - { is: prints-credentials, subcommand: config get *assword*|*ecret*|*oken*|*Key }
    - { is: changes-remote, subcommand: up|update|refresh|import }
    - { is: unreviewed, subcommand: up|update, flag: [-y, --yes, -f, --skip-preview] }
    - { destroys: infrastructure, subcommand: [destroy|down|dn, stack|env rm, state delete] }
  examples: { readOnly: [pulumi stack ls], not: [pulumi preview] }

- program: [cdk, aws-cdk, cdktf, cdklocal]
  values: [-a, --app, -c, --context, --profile, -o, --output, --require-approval]
  uses:
    - *service
    - { is: read-only, subcommand: version|context, only: [-j, --json] }
    - { is: changes-remote, subcommand: deploy|apply|bootstrap|watch|import|rollback|gc }
    - { is: unreviewed, subcommand: deploy|apply, flag: [--require-approval=never, --auto-approve] }
    - { destroys: infrastructure, subcommand: destroy }
  examples: { readOnly: [cdk context --json], not: [cdk context --clear, cdk synth] }

- program: [sam, serverless, sls, sst, azd, copilot, eb, chalice, zappa]
  values: [-s, --stage, -r, --region, --profile, -c, --config]
  uses:
    - *service
    - { is: changes-remote, subcommand: [deploy|sync|up|provision|rollback, "* deploy"] }
    - { is: unreviewed, subcommand: deploy, flag: --no-confirm-changeset }
    - { destroys: infrastructure, subcommand: [delete|remove|down|terminate|undeploy, app|env|svc|job delete] }

- program: [ansible, ansible-playbook, ansible-pull]
  values: [-i, --inventory, -m, --module-name, -a, --args, -e, --extra-vars, -l, --limit, -t, --tags, -u, --user]
  uses:
    - *service
    - &help { is: help, flag: -h, only: -h, maxOperands: 0 }
    - { is: dry-run, flag: [-C, --check, --syntax-check, --list-*] }
    - { is: changes-remote, unless: [{ flag: ["-m=ping|setup|debug"] }] }
    - { destroys: infrastructure, flag: ["-a=*state=absent*|rm -*|* rm -*|mkfs*", "--args=*state=absent*|rm -*|* rm -*|mkfs*"] }

- program: ansible-doc
  values: [-t, --type]
  uses: [*help, { is: read-only, only: [-t, --type, -l, --list, -s, --snippet, -j, --json, -F] }]
  examples: { readOnly: [ansible-doc -s copy], not: [ansible-doc -M ./plugins mine] }

- program: [ansible-galaxy, ansible-config]
  uses:
    - *help
    - { is: read-only, subcommand: [list|search|info|validate, role|collection list|search|info], only: [-v, --author, --platforms] }
    - { is: publishes, subcommand: [collection publish, role import] }
    - { destroys: hosted, subcommand: role delete }
  examples: { readOnly: [ansible-galaxy collection list], not: [ansible-galaxy role install nginx] }

- program: ansible-vault
  values: [--output]
  uses: [*help, { is: prints-credentials, subcommand: view }, { is: prints-credentials, subcommand: decrypt, flag: --output=- },
         { changes: operands, subcommand: encrypt|decrypt|rekey }]
