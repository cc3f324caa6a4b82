- program: [aws, awslocal]
  abbreviates: [--endpoint-url, --with-decryption, --debug, --include-values, --include-value, --ca-bundle, --delete]
  remotePaths: true
  values:
    [--profile, --region, --output, --query, --endpoint-url, --ca-bundle, --color, --cli-read-timeout, --cli-connect-timeout,
     --cli-binary-format, --exclude, --include, --acl, --storage-class, --content-type, --cache-control, --sse, --metadata,
     --query-string, --sql, --statement, --change-batch, --body, --attribute]
  uses:
    - &service { is: service }
    - { is: help, subcommand: [help, "* help", "* * help"], only: [], maxOperands: 3, unless: [{ subcommand: "s3 * help" }, { subcommand: "configure * help" }] }
    - is: read-only
      subcommand: &aws-looks
        - "* describe-*|list-*|get-*|head-*|batch-get-*|batch-describe-*|admin-get-*|admin-list-*|lookup-*|search-*|wait"
        - "* validate-*|estimate-*|simulate-*|test-dns-answer|test-event-pattern"
        - s3 ls
        - dynamodb query|scan
        - logs tail|filter-log-events|start-query
        - configure list|list-profiles
    - { is: changes-remote, subcommand: "* *", unless: [{ subcommand: *aws-looks }, { subcommand: [configure|sso|history, s3 cp|sync|presign, "* update-kubeconfig|start-query-execution|execute-statement"] }] }
    - { is: changes-remote, subcommand: ["s3 cp|sync * s3://*"] }
    # These may show keys and environment variables among other things.
    - is: unsafe
      subcommand:
        - "* get-*token*|get-*credential*|get-*password*|get-login*|get-*-url|get-*secret*|get-*access-details|get-*key-pair*"
        - "* get-*api-key|list-api-keys|get-*access-keys|get-*-auth|get-*connection-string|get-session-endpoint|get-*job-details"
        - gamelift|s3control get-*-access
        - lambda get-function|get-function-configuration|list-functions|list-versions-by-function|get-layer-version*
        - datazone get-connection|list-connections
        - ds describe-directories
        - ivs|ivs-realtime|wickr|kinesis-video-signaling get-*|batch-get-*
        - mediapackage describe-channel|list-channels
        - apprunner describe-service
        - batch describe-job-definitions|describe-jobs
        - cognito-idp describe-user-pool-client|describe-identity-provider
        - ec2 describe-vpn-connections|get-launch-template-data|describe-launch-template-versions
        - "* describe-*credentials|get-*stream-key|describe-launch-configurations|describe-configuration-settings"
        - ecs describe-task-definition
        - codebuild batch-get-projects|batch-get-builds
        - directconnect describe-virtual-interfaces
        - cognito-identity get-id
        - cognito-idp get-user-attribute-verification-code
        - glue get-connection|get-connections
        - amplify get-*|list-apps|list-branches
      unless:
        - subcommand: [iam get-credential-report|get-account-password-policy|get-login-profile, sqs get-queue-url]
    # A switch of theirs cannot be told from an option whose value is the file to write.
    - { is: unsafe, subcommand: geo-maps|sagemaker-geospatial get-* }
    - { is: unsafe, flag: [--debug, --no-verify-ssl, --cli-input-*, --cli-auto-prompt] }
    - { is: unsafe, subcommand: ec2 describe-instance-attribute, flag: --attribute=userData }
    - is: prints-credentials
      subcommand:
        - secretsmanager get-secret-value|batch-get-secret-value
        - sts assume-role*|get-session-token|get-federation-token
        - "* get-login|get-login-password|get-authorization-token|get-token|get-role-credentials|get-cluster-credentials*"
        - iam create-access-key
        - ec2|lightsail create-key-pair|download-default-key-pair|get-password-data
        - kms decrypt
        - rds generate-db-auth-token
        - configure export-credentials
        - configure get *secret*|*token*
    - { is: prints-credentials, flag: [--with-decryption, --include-value, --include-values] }
    - { is: downloads, subcommand: "s3 cp s3://*" }
    - { uploads: --body, subcommand: s3api }
    - { subcommand: s3 cp, copies: &last { from: but-last, to: last }, recursive: --recursive }
    - { subcommand: s3 mv, moves: *last, recursive: --recursive }
    - { subcommand: s3 sync, copies: *last, recursive: true, as: onto }
    - destroys: cloud
      subcommand:
        - "* delete-*|batch-delete-*|admin-delete-*|force-delete-*|terminate-*|purge-*|schedule-key-deletion|close-account"
        - "* deregister-*|leave-organization|remove-account-*|disable-key|stop-logging|stop-configuration-recorder"
        - ec2 release-address|revoke-security-group-*
        - iam remove-*|detach-*|deactivate-*
        - secretsmanager remove-*
        - s3 rm|rb
      # Deleting a message is how a consumer acknowledges it.
      unless: [{ subcommand: "sqs delete-message*" }, { subcommand: "* terminate-session|delete-change-set|delete-tags" }]
    - { destroys: cloud, subcommand: s3 sync, flag: --delete }
    - { destroys: cloud, flag: "--change-batch=*DELETE*" }
    - { destroys: cloud, subcommand: "s3 mv s3://*", flag: --recursive }
    - { destroys: cloud, subcommand: ec2 detach-volume, flag: --force }
    - { destroys: cloud, subcommand: "* modify-*|update-*", flag: [--no-deletion-protection*, --no-*-termination*] }
  examples:
    readOnly: [aws s3 ls, aws --profile prod ec2 describe-instances, AWS_PROFILE=dev aws sts get-caller-identity, aws ec2 help,
               aws ssm get-parameters --names a b, aws iam get-role --role-name a --no-cli-pager]
    not:
      - aws --endpoint-url https://other s3 ls
      - aws --endp https://other s3 ls
      - aws ssm get-parameter --name db --with-decrypt
      - aws s3api get-object --bucket b --key k out.txt
      - aws ec2 describe-instances --filters file:///etc/hosts
      - aws ec2 run-instances --image-id help
      - aws ec2 describe-instance-attribute --attribute userData
      - aws unheard-of get-thing --id 1 out.bin
      - aws unheard-of get-thing out.bin --id 1
      - aws unheard-of get-thing --id=1 out.bin
      - aws appsync get-introspection-schema --api-id a --include-directives out.json
      - aws lightsail get-bucket-access-keys --bucket-name a
      - aws storagegateway describe-chap-credentials

- program: gcloud
  remotePaths: true
  values:
    [--project, --account, --configuration, --format, --filter, --region, --zone, --location, --verbosity, --limit,
     --billing-project, --impersonate-service-account, --flags-file, --flatten, --sort-by, --secret]
  uses:
    - *service
    - &help { is: help, flag: [-h, --help], only: [-h, --help], unless: [{ operand: ssh }] }
    - { is: read-only, subcommand: [version|info|help|topic, "* help"], only: [--format], maxOperands: 2 }
    - { is: unsafe, flag: [--flags-file, --log-http, --impersonate-service-account, --access-token-file] }
    - is: prints-credentials
      subcommand: ["** print-access-token|print-identity-token|print-refresh-token|get-key-string|config-helper", "** secrets versions access"]
    - { is: unsafe, subcommand: [auth describe, "config get|get-value *password*|*token*"] }
    - { is: downloads, subcommand: storage cat }
    - { subcommand: storage cp, copies: *last, recursive: &recursive [-r, -R, --recursive] }
    - { destroys: cloud, subcommand: storage rsync, flag: --delete-unmatched-destination-objects }
    - { destroys: cloud, subcommand: ["** remove-iam-policy-binding", services disable, sql backups restore, "** projects unlink"] }
  examples:
    readOnly: [gcloud run services list, gcloud config get-value project, gcloud storage ls gs://logs, gcloud beta sql instances describe db]
    not: [gcloud compute instances delete list, gcloud run deploy list, gcloud compute instances simulate-failure list, gcloud config set project list]

- program: az
  abbreviates: [--debug]
  values: [--subscription, -o, --output, --query, -m, --method, -f, --file, -s, --source]
  uses:
    - *service
    - *help
    - { is: read-only, subcommand: version|find, only: [-o, --output] }
    - { uploads: [-f, --file, -s, --source], subcommand: "storage * upload*", recursive: [-s, --source] }
    - { is: prints-credentials, flag: --expose-token }
    - { is: unsafe, subcommand: ["iot ** policy", "network vpn-connection", "monitor app-insights component"] }
    - { is: unsafe, flag: [--debug, -f, --file, --*-endpoint, --connection-string, --expand-*, --show-*, --*secret*, --index] }
    - { is: unsafe, subcommand: config get }
    - is: prints-credentials
      subcommand:
        - account get-access-token
        - keyvault secret show|download
        - "** keys|admin-key|credential list|show"
        - "** list-keys|show-connection-string|list-connection-strings|list-publishing-profiles|list-publishing-credentials|generate-sas"
        - ad sp create-for-rbac
        - ad sp|app credential reset
      unless: [{ subcommand: ad sp|app credential list }]
    - { destroys: cloud, subcommand: rest, flag: [-m=delete|DELETE, --method=delete|DELETE] }
    - { destroys: cloud, subcommand: [storage remove, "** remove-record", acr repository untag, vm|vmss reimage] }
    - { destroys: cloud, subcommand: "** deployment", operand: Complete|complete }
  examples:
    readOnly: [az vm list -g shop -o table, az keyvault secret list --vault-name v, az account show]
    not: [az vm delete --name list, az webapp config appsettings list -n shop, az vm show --name @/etc/hosts]

- program: gsutil
  remotePaths: true
  values: [-o, -h, -x]
  uses:
    - *service
    - { is: read-only, subcommand: [ls|stat|du|version|help, acl|iam|cors|lifecycle|versioning|label get], unless: [{ flag: [-o, -h, -i, -D] }] }
    - { is: changes-remote, subcommand: [mb|mv|setmeta, "* set|ch", "cp|rsync * gs://*"] }
    - { subcommand: cp|rsync, copies: *last, recursive: *recursive }
    - { is: downloads, subcommand: cat }
    - { is: dry-run, subcommand: rsync, flag: -n }
    - { destroys: cloud, subcommand: rm|rb|del|delete|remove }
    - { destroys: cloud, subcommand: rsync, flag: -d }
  examples: { readOnly: [gsutil ls -l gs://logs], not: [gsutil -o Credentials:gs_host=other ls] }

- program: bq
  singleDash: true
  values: [--project_id, --location, --format, --dataset_id]
  uses:
    - *service
    - { is: read-only, subcommand: ls|show|version, only: [--project_id, --location, --format, --schema] }
    - { is: changes-remote, subcommand: mk|load|cp|update|insert }
    - { destroys: database, subcommand: rm|truncate }
  examples: { readOnly: [bq ls shop], not: [bq mk shop] }
