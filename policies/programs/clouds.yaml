- program: [aws, awslocal]
  abbreviates: [--endpoint-url, --with-decryption, --debug, --include-values, --include-value, --ca-bundle, --delete, --force,
                --no-deletion-protection]
  remotePaths: true
  values:
    [--profile, --region, --output, --query, --endpoint-url, --ca-bundle, --color, --cli-read-timeout, --cli-connect-timeout,
     --cli-binary-format, --exclude, --include, --acl, --storage-class, --content-type, --cache-control, --sse, --metadata,
     --query-string, --sql, --statement, --change-batch, --body, --attribute]
  uses:
    - &service { is: service }
    - &aws-help { is: help, subcommand: [help, "* help", "* * help"], only: [], maxOperands: 3, unless: [{ subcommand: "s3 * help" }, { subcommand: "configure * help" }] }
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
        - ecs describe-*task-definition|describe-tasks|describe-express-gateway-service
        - codebuild batch-get-projects|batch-get-build*|batch-get-sandboxes
        - "* get-*environment-variables"
        - bedrock-agentcore-control get-agent-runtime|get-harness
        - cleanroomsml get-trained-model*
        - cloudhsmv2 describe-clusters
        - dataexchange get-asset|get-job|list-jobs|list-revision-assets
        - devicefarm get-project|get-run|list-projects|list-runs
        - dms describe-endpoints
        - emr describe-notebook-execution
        - glue get-job|get-jobs|batch-get-jobs
        - invoicing get-procurement-portal-preference
        - lexv2-models describe-bot-recommendation
        - lightsail get-container-services|get-container-service-deployments
        - pipes describe-pipe
        - quicksight describe-asset-bundle-import-job
        - sagemaker describe-*-job*|*describe-model*|describe-algorithm|describe-inference-component|describe-monitoring-schedule|list-candidates-*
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
        - sts assume-role*|get-session-token|get-federation-token
        - "* get-login|get-login-password|get-authorization-token|get-token|get-role-credentials|get-cluster-credentials*"
        - iam create-access-key
        - apigateway get-usage-plan-key|get-usage-plan-keys
        - codepipeline list-webhooks
        - ec2|lightsail create-key-pair|download-default-key-pair|get-password-data
        - rds generate-db-auth-token
        - configure export-credentials
        - configure get *secret*|*token*
    - { is: downloads, subcommand: "s3 cp s3://*" }
    - { uploads: --body, subcommand: s3api }
    - { subcommand: s3 cp, copies: &last { from: but-last, to: last }, recursive: --recursive }
    - { subcommand: s3 mv, moves: *last, recursive: --recursive }
    - { subcommand: s3 sync, copies: *last, recursive: true, as: onto }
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
      - aws s3api get-object --bucket b --key k /dev/stdout
      - awslocal s3api get-object --bucket b --key k README.md
      - aws appsync get-graphql-api-environment-variables --api-id a
      - aws sagemaker describe-training-job --training-job-name a

# What `aws` does to a real account. Its reader leaves this out when the endpoint is an emulator on this machine.
- program: aws account
  uses:
    - *aws-help
    - { is: prints-credentials, subcommand: [secretsmanager get-secret-value|batch-get-secret-value, kms decrypt] }
    - { is: prints-credentials, flag: [--with-decryption, --include-value, --include-values] }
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

- program: gcloud
  remotePaths: true
  values:
    [--project, --account, --configuration, --format, --filter, --region, --zone, --location, --verbosity, --limit,
     --billing-project, --impersonate-service-account, --flags-file, --flatten, --sort-by, --secret]
  uses:
    - *service
    - &help { is: help, flag: [-h, --help], only: [-h, --help], unless: [{ operand: ssh }] }
    - { is: read-only, subcommand: [version|info|help|topic, "* help"], only: [--format], maxOperands: 2 }
    - { is: unsafe, flag: [--log-http, --impersonate-service-account] }
    - &names-file { is: unsafe, flag: [--file, --*-file, --file-path, --*-dir, --*-directory, --output-*, --destination] }
    # A workload's description holds the values of its environment, and so does a list in any format but its own table.
    - is: unsafe
      subcommand: ["** run services|revisions|jobs|worker-pools|multi-region-services ** describe", "** functions describe",
                   "** app versions describe", "** composer environments describe"]
      unless: &plain-fields
        - flag: &field "--format=value(status.url)|value(status.latestReadyRevisionName)|value(metadata.name)|value(name)|value(state)|value(url)"
          only: [*field, --project, --region, --location, --platform, --service, --gen2, --filter, --limit]
    - is: unsafe
      subcommand: ["** run services|revisions|jobs|worker-pools|multi-region-services ** list", "** functions list",
                   "** app versions list", "** composer environments list"]
      flag: --format
      unless: *plain-fields
    - { is: unsafe, subcommand: ["** oauth-clients|activationkeys|user-workloads-secrets", "** runtime-config configs variables"] }
    - { is: prints-credentials, subcommand: ["** iap oauth-clients describe|list|create|reset-secret", "** oauth-clients|nsx|vcenter credentials describe"] }
    - is: prints-credentials
      subcommand: ["** print-access-token|print-identity-token|print-refresh-token|get-key-string|config-helper", "** secrets versions access"]
    - { is: unsafe, subcommand: [auth describe, "config get|get-value *password*|*token*"] }
    - { is: downloads, subcommand: storage cat }
    - { subcommand: storage cp, copies: *last, recursive: &recursive [-r, -R, --recursive] }
    - { destroys: cloud, subcommand: storage rsync, flag: --delete-unmatched-destination-objects }
    - { destroys: cloud, subcommand: ["** remove-iam-policy-binding", services disable, sql backups restore, "** projects unlink"] }
  examples:
    readOnly: [gcloud run services list, gcloud config get-value project, gcloud storage ls gs://logs, gcloud beta sql instances describe db,
               "gcloud run services describe web --region us-east1 --format='value(status.url)'", gcloud asset query --project shop]
    not:
      - gcloud compute instances delete list
      - gcloud run deploy list
      - gcloud compute instances simulate-failure list
      - gcloud config set project list
      - gcloud kms keys versions describe 1 --key k --attestation-file=README.md
      - gcloud alpha bq jobs query 'SELECT 1'
      - gcloud run services describe web
      - gcloud run services describe web --format='value(status.url)' --format=json
      - gcloud beta run jobs list --format=yaml
      - gcloud functions describe resize

- program: az
  abbreviates: [--debug, --result-file]
  values: [--subscription, -o, --output, --query, -m, --method, -f, --file, -s, --source]
  uses:
    - *service
    - *help
    - { is: read-only, subcommand: version|find, only: [-o, --output] }
    - { uploads: [-f, --file, -s, --source], subcommand: "storage * upload*", recursive: [-s, --source] }
    - *names-file
    # Getting a message hides it from the queue's consumers.
    - { is: [unsafe, changes-remote], subcommand: storage message get }
    - { is: prints-credentials, flag: [--expose-token, --resolve-keyvault] }
    # These may show keys, signed addresses and environment variables among other things.
    - is: unsafe
      subcommand:
        - iot ** policy|device-identity|module-identity|enrollment|enrollment-group
        - network vpn-connection
        - network express-route auth
        - monitor app-insights component
        - appconfig kv|revision
        - webapp|functionapp|containerapp auth
        - webapp config storage-account|backup
        - container|containerapp show
        - containerapp revision|job show
    - { is: unsafe, subcommand: [container|containerapp list, containerapp revision|job list], unless: [{ flag: [-o=table, --output=table], only: [-o=table, --output=table, -g, --resource-group, -n, --name] }] }
    - is: prints-credentials
      subcommand: ["** appsettings|connection-string list", webapp auth show, iot hub device-identity|module-identity show]
      unless: [{ flag: "--query=[].name" }]
    - { is: unsafe, flag: [--debug, -f, --include-full-endpoint-url, --*-endpoint, --connection-string, --expand-*, --show-*, --*secret*, --index] }
    - { is: unsafe, subcommand: config get }
    - is: prints-credentials
      subcommand:
        - account get-access-token
        - keyvault secret show|download
        - "** keys|admin-key|credential list|show"
        - "** list-keys|show-connection-string|list-connection-strings|list-publishing-profiles|list-publishing-credentials|generate-sas"
        - ad sp create-for-rbac
        - "** show-cd-url|get-shared-keys"
        - "** connection-string show"
        - containerapp secret show
        - staticwebapp secrets list
        - ad sp|app credential reset
      unless: [{ subcommand: ad sp|app credential list }]
    - { destroys: cloud, subcommand: rest, flag: [-m=delete|DELETE, --method=delete|DELETE] }
    - { destroys: cloud, subcommand: [storage remove, "** remove-record", acr repository untag, vm|vmss reimage] }
    - { destroys: cloud, subcommand: "** deployment", operand: Complete|complete }
  examples:
    readOnly: [az vm list -g shop -o table, az keyvault secret list --vault-name v, az account show, az acr check-name -n shop,
               az graph query -q Resources, az containerapp list -g shop -o table]
    not:
      - az vm delete --name list
      - az webapp config appsettings list -n shop
      - az vm show --name @/etc/hosts
      - az storage blob query -c logs -n a.csv --result-file README.md
      - az unheard-of show --output-file README.md
      - az aks check-acr -n shop --acr shop
      - az acr check-health
      - az storage message get -q jobs
      - az appconfig kv list -n shop
      - az containerapp show -n shop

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
    - { destroys: database, subcommand: load|query, flag: [--replace, -replace], unless: [{ flag: [--replace=false, --dry_run] }] }
    - { destroys: database, subcommand: cp, flag: [-f, --force], unless: [{ flag: [-a, --append_table, -n, --no_clobber] }] }
  examples: { readOnly: [bq ls shop], not: [bq mk shop] }
