# `hosted` hands a program to the grammar that vendors' CLIs share (src/effects/services/hosted.ts). A program that is not
# named here is read by it too, but only where its words leave little doubt (unlisted.ts), as with `delete` and `destroy`.
- program:
    [render, amplify, oci, ibmcloud, aliyun, openstack, cf, dokku, koyeb, modal, fastly, flarectl, neon, neonctl, pscale,
     turso, atlas, upstash, convex, databricks, stripe, twilio, auth0, okta, algolia, sentry-cli, datadog-ci,
     newrelic, pd, splunk, ldcli, flipt, unleash, circleci, jenkins-cli, buildkite, bk, tea, jira, apigeecli, deck, nats, rpk,
     confluent, pulsar-admin, rabbitmqctl, rabbitmqadmin, temporal, prefect, airflow, consul, etcdctl, cscli, drone, woodpecker-cli,
     travis, sendgrid, mailgun, postmark, resend, square, braintree, paddle, shopify, contentful, sanity, akamai, cloudflared, pdnsutil,
     amtool, grafanactl, dog, kcctl, kaf, kafkactl, rq, celery, doveadm, ceph, rbd, rados, radosgw-admin, gluster, linstor, juicefs,
     exo, civo, yc, tccli, ovhai, sf, sfdx, dbt-cloud, astra, ccloud, typesense, meilisearch, gitea, harbor, jf, jfrog]
  values: &values [-a, --app, -c, --command, --file, --config, --project, --profile, -e, --env, --token, --scope, -s, -H, -u, -V]
  uses:
    - is: hosted
    - &token { is: prints-credentials, subcommand: [auth:token|pg:credentials:url|redis:credentials, auth token, tokens create, config:get|env:get *_URL|*KEY*|*SECRET*|*TOKEN*|*PASSWORD*,
                                                    "*:secrets:access|functions:config:get|login:ci"] }
    - &variables { is: prints-credentials, subcommand: config|variables, maxOperands: 1, only: [-a, --app, -s, --shell, --json, --kv] }
    - &unsets { destroys: hosted, subcommand: [unset|config:unset, secrets unset, hosting:disable, apps:destroy] }
    - { destroys: hosted, subcommand: [refunds create, "* cancel"], flag: --live }
    - { destroys: hosted, subcommand: [leave|force-leave|stop_app] }
    # A restore replaces all that is there.
    - &restores { destroys: database, subcommand: [pg:backups:restore|pg:copy|pg:push, "** snapshot|backup|backups|time-travel restore"] }
    - &rebuilds { destroys: cloud, subcommand: "** server|linodes|instance|droplet-action rebuild|reinstall" }

# These load none of the project's code. Only lists that hold no passwords are named: one of databases may.
- program: [netlify, ntl, fly, flyctl, railway, heroku, wrangler, firebase, doctl, hcloud, linode-cli, vultr-cli, scw]
  values: *values
  uses:
    - is: hosted
    - is: read-only
      subcommand:
        - whoami|auth:whoami|version|sites:list|projects:list|apps:list|apps:info
        - auth whoami
        - apps|projects|deployments|domains|regions|machine|machines|volume|volumes|server|linodes list|ls
        - compute droplet|volume|domain|region|size|image list|ls
      only: &plain [-a, --app]
    - { is: read-only, subcommand: status|ps|apps|releases|logs|list, maxOperands: 1, only: *plain }
    - *token
    - *variables
    - *unsets
    - *restores
    - *rebuilds
  examples:
    readOnly: [fly status -a shop, heroku ps, wrangler whoami, doctl compute droplet list]
    not: [fly apps destroy shop, heroku ps restart, doctl databases list, fly status --json]

# It takes a command that it does not have for a folder to deploy.
- program: vercel
  values: *values
  uses:
    - is: hosted
    - { is: read-only, subcommand: [ls|list|whoami|inspect|logs, project|projects|domains|alias|teams ls|list], only: --scope }
  examples: { readOnly: [vercel ls], not: [vercel, vercel status, vercel env pull] }

- program: eas
  values: *values
  uses:
    - is: hosted
    - { is: publishes, subcommand: submit|build:submit|update|update:republish|update:roll-back-to-embedded }
    - { is: publishes, subcommand: build, flag: --auto-submit* }
    - { is: prints-credentials, flag: --include-sensitive }

# A lane is the project's own code, so only the built-in tools and actions are known.
- program: fastlane
  uses:
    - is: publishes
      subcommand: [deliver|supply, pilot upload|distribute, run deliver|supply|pilot|appstore|testflight|upload_to_app_store|upload_to_play_store|upload_to_testflight]
      unless: [{ subcommand: "* init|download_*|generate_summary" }]
    - { is: service, destroys: hosted, subcommand: [match nuke, run match_nuke] }

- program: [huggingface-cli, hf]
  values: [--repo-type, --revision, --token, --include, --exclude, --commit-message]
  uses:
    - { is: hosted, unless: [{ subcommand: delete-cache }] }
    - { is: publishes, subcommand: upload|upload-large-folder, uploads: second, recursive: true }

- program:
    [kafka-topics, kafka-topics.sh, kafka-consumer-groups, kafka-consumer-groups.sh, kafka-acls, kafka-acls.sh,
     kafka-configs, kafka-configs.sh]
  uses:
    - is: service
    - { is: changes-remote, flag: [--create, --alter, --add] }
    - { destroys: hosted, flag: [--delete, --delete-offsets, --delete-config, --remove, --reset-offsets] }

- program: [kafka-delete-records, kafka-delete-records.sh, kafka-streams-application-reset, kafka-streams-application-reset.sh]
  uses: [{ is: service, destroys: hosted }]

- program: gitlab-runner
  uses: [{ is: service }, { destroys: hosted, subcommand: unregister }]

- program: [kafka-storage, kafka-storage.sh]
  uses: [{ is: service, destroys: hosted, subcommand: format }]

- program: postsuper
  uses: [{ destroys: hosted, flag: -d }]

- program: [exim, exim4]
  singleDash: true
  uses: [{ destroys: hosted, flag: -Mrm }]

- program: [certbot, acme.sh]
  uses: [{ is: service }, { destroys: hosted, subcommand: revoke|delete|unregister }, { destroys: hosted, flag: [--revoke, --remove] }]

- { program: nsupdate, values: [-k, -y, -p, -t] }

- program: cli53
  uses: [{ is: hosted }, { destroys: hosted, subcommand: rrdelete|rrpurge }, { destroys: hosted, flag: --replace }]

- program: [dnscontrol, octodns-sync]
  uses: [{ is: service }, { is: unreviewed, subcommand: push, unless: [{ flag: -i }] }, { is: unreviewed, flag: --doit }]

# Their `delete` takes away nothing but a process or a simulator of this machine.
- program: [pm2, simctl]

# Secret stores

- program: [vault, bao]
  singleDash: true
  values: [-namespace, --namespace, -address, -mount, -format, -field]
  uses:
    - is: hosted
    - { is: prints-credentials, subcommand: [kv get, read, unwrap, print token, token create], unless: [{ operand: "sys/*" }] }
    - { destroys: hosted, subcommand: [secrets|auth|audit disable, operator seal|rekey|step-down] }

- program: op
  values: [--vault, --account, --format, --fields]
  uses:
    - is: hosted
    - { is: prints-credentials, subcommand: [read|inject, document get], unless: [{ flag: [-o, --out-file] }] }
    - { is: prints-credentials, subcommand: item get, flag: [--reveal, --otp, --fields, --format=json] }

- program: [doppler, infisical]
  values: [-p, --project, -c, --config, --env]
  uses:
    - { is: hosted, unless: [{ subcommand: run }] }
    - { is: prints-credentials, subcommand: [secrets get|download|substitute, export, configure get token] }
    - { is: prints-credentials, subcommand: secrets, maxOperands: 1, unless: [{ flag: --only-names }] }

- program: [bw, bws, rbw, lpass, chamber, keyring, aws-vault, credstash, summon]
  uses:
    - { is: hosted, unless: [{ subcommand: exec }] }
    - { is: prints-credentials, subcommand: [get|show|read|export|env, list items, secret get|list] }

- program: sops
  uses:
    - { is: prints-credentials, flag: [-d, --decrypt], unless: &to-file [{ flag: [-i, --in-place, --output] }] }
    - { is: prints-credentials, subcommand: decrypt, unless: *to-file }

- program: keepassxc-cli
  uses: [{ is: hosted }, { is: prints-credentials, subcommand: export }, { is: prints-credentials, flag: [-s, --show-protected, -a], subcommand: show }]

- program: [docker-credential-desktop, docker-credential-osxkeychain, docker-credential-pass, docker-credential-secretservice,
            docker-credential-ecr-login, docker-credential-gcloud, systemd-creds]
  uses: [{ is: prints-credentials, subcommand: get|decrypt|cat }]
