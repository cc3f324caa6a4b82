# `hosted` hands a program to the grammar that vendors' CLIs share (src/effects/services/hosted.ts). A program that is not
# named here is read by it too, but only for verbs that leave no doubt, such as `delete` and `destroy`.
- program:
    [vercel, netlify, ntl, fly, flyctl, railway, render, heroku, wrangler, firebase, amplify, doctl, hcloud, linode-cli,
     vultr-cli, scw, oci, ibmcloud, aliyun, openstack, cf, dokku, koyeb, modal, fastly, flarectl, neon, neonctl, pscale,
     turso, atlas, upstash, convex, databricks, snow, stripe, twilio, auth0, okta, algolia, sentry-cli, datadog-ci,
     newrelic, pd, splunk, ldcli, flipt, unleash, circleci, jenkins-cli, buildkite, bk, tea, jira, apigeecli, deck, nats, rpk,
     confluent, pulsar-admin, rabbitmqctl, rabbitmqadmin, temporal, prefect, airflow, consul, etcdctl, influx, cscli, eas]
  values: [-a, --app, -c, --command, --file, --config, --project, --profile, -e, --env, --token, --scope, -s, -H, -u, -V]
  uses:
    - is: hosted
    - { is: prints-credentials, subcommand: [auth:token|pg:credentials:url|redis:credentials, auth token, tokens create] }
    - { is: prints-credentials, subcommand: config|variables, maxOperands: 1, only: [-a, --app, -s, --shell, --json, --kv] }
    - { destroys: hosted, subcommand: [unset|config:unset, secrets unset, hosting:disable, apps:destroy] }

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
