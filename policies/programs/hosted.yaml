# `hosted` hands a program to the grammar that vendors' CLIs share (src/effects/services/hosted.ts). A program that is not
# named here is read by it too, but only for verbs that leave no doubt, such as `delete` and `destroy`.
- program:
    [render, amplify, oci, ibmcloud, aliyun, openstack, cf, dokku, koyeb, modal, fastly, flarectl, neon, neonctl, pscale,
     turso, atlas, upstash, convex, databricks, snow, stripe, twilio, auth0, okta, algolia, sentry-cli, datadog-ci,
     newrelic, pd, splunk, ldcli, flipt, unleash, circleci, jenkins-cli, buildkite, bk, tea, jira, apigeecli, deck, nats, rpk,
     confluent, pulsar-admin, rabbitmqctl, rabbitmqadmin, temporal, prefect, airflow, consul, etcdctl, influx, cscli, eas]
  values: &values [-a, --app, -c, --command, --file, --config, --project, --profile, -e, --env, --token, --scope, -s, -H, -u, -V]
  uses:
    - is: hosted
    - &token { is: prints-credentials, subcommand: [auth:token|pg:credentials:url|redis:credentials, auth token, tokens create] }
    - &variables { is: prints-credentials, subcommand: config|variables, maxOperands: 1, only: [-a, --app, -s, --shell, --json, --kv] }
    - &unsets { destroys: hosted, subcommand: [unset|config:unset, secrets unset, hosting:disable, apps:destroy] }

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

- program:
    [kafka-topics, kafka-topics.sh, kafka-consumer-groups, kafka-consumer-groups.sh, kafka-acls, kafka-acls.sh,
     kafka-configs, kafka-configs.sh]
  uses:
    - is: service
    - { is: changes-remote, flag: [--create, --alter, --add] }
    - { destroys: hosted, flag: [--delete, --delete-offsets, --delete-config, --remove, --reset-offsets] }

- program: [kafka-delete-records, kafka-delete-records.sh]
  uses: [{ is: service, destroys: hosted }]

- program: gitlab-runner
  uses: [{ is: service }, { destroys: hosted, subcommand: unregister }]

# Secret stores

- program: [vault, bao]
  singleDash: true
  values: [-namespace, --namespace, -address, -mount, -format, -field]
  uses:
    - is: hosted
    - { is: prints-credentials, subcommand: [kv get, read, unwrap, print token, token create], unless: [{ operand: "sys/*" }] }
    - { destroys: hosted, subcommand: [secrets|auth|audit disable] }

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

- program: [bw, bws, lpass, chamber]
  uses:
    - is: hosted
    - { is: prints-credentials, subcommand: [get|show|read|export|env, list items, secret get|list] }

- program: sops
  uses:
    - { is: prints-credentials, flag: [-d, --decrypt], unless: &to-file [{ flag: [-i, --in-place, --output] }] }
    - { is: prints-credentials, subcommand: decrypt, unless: *to-file }
