- id: database.destroy
  decision: ask
  reason: Drops or empties a database, table or collection, and its data cannot be brought back.
  instead: Limit the change with a condition, use a migration, or ask the user to take a backup first.
  match:
    - { effect: destroy, with: database, without: dry-run }
  examples:
    match:
      - psql -c 'DROP TABLE users'
      - echo 'truncate orders' | mysql shop
      - sqlite3 dev.db 'DELETE FROM users'
      - redis-cli -n 2 flushdb
      - mongosh shop --eval 'db.users.deleteMany({})'
      - cypher-shell 'MATCH (n) DETACH DELETE n'
      - dropdb shop
      - prisma migrate reset
      - supabase db reset
      - bin/rails db:drop db:create
      - python manage.py flush --noinput
      - php artisan migrate:fresh
      - alembic downgrade base
      - python manage.py dbshell <<< 'DROP TABLE users'
      - bin/rails runner 'Order.unscoped.delete_all'
      - echo 'Admin::User.destroy_all' | bundle exec rails c
      - python manage.py shell -c "from shop.models import Order; Order.objects.all().delete()"
      - php artisan tinker --execute="DB::table('orders')->delete()"
      - flask shell <<< 'db.drop_all()'
      - acmesql -e 'DROP TABLE users'
      - bq query --dry_run --nodry_run 'DROP TABLE shop.users'
      - snow sql -q 'DROP SCHEMA marts'
      - mysql -e 'DELETE FROM users WHERE id = 7 OR 1=1'
    miss:
      - psql -c "SELECT 'DROP TABLE users'"
      - sqlite3 dev.db 'DELETE FROM users WHERE id = 7'
      - "sqlite3 :memory: 'CREATE TABLE t(a); DROP TABLE t'"
      - redis-cli get flushall
      - bq query --dry_run 'DELETE FROM shop.users WHERE true'
      - cypher-shell 'MATCH (n) WHERE n.id = 7 DETACH DELETE n'
      - prisma migrate dev
      - acmechat send 'drop table support is next'
      - prisma migrate reset --help
      - RAILS_ENV=test bin/rails db:reset
      - python manage.py migrate
      - "bin/rails runner 'Order.where(id: 7).delete_all'"
      - bin/rails runner 'puts "Order.delete_all"'
      - RAILS_ENV=test bin/rails runner Order.delete_all
      - python manage.py shell -c "Order.objects.filter(id=7).delete()"
      - php artisan tinker --execute="DB::table('orders')->where('id', 7)->delete()"

- id: containers.delete-volume
  decision: ask
  reason: Deletes volumes or a machine's disk, and the data in them cannot be brought back.
  instead: Stop or remove only the containers. With `compose down`, leave out -v.
  match:
    - { effect: destroy, with: volume, without: dry-run }
  examples:
    match: [docker compose -f dev.yml down -v, docker volume prune -f, podman system prune --volumes, colima delete]
    miss: [docker compose down, docker run -v .:/app node, docker rm -f api, docker system prune]

- id: containers.mount-root
  decision: ask
  reason: Gives a container, as root, the whole file system, a system folder, the home or the files that guard this session.
  instead: Mount only the folder that the container needs.
  match:
    - { effect: run, with: mounts-host }
  examples:
    match:
      - docker run --rm -v /:/host:ro alpine true
      - docker run -itv ~:/home alpine
      - docker run --volume=/etc:/host alpine true
      - docker compose run -v ~/.config/hookgate:/policy web
      - podman run --mount type=bind,src=$HOME/.claude,dst=/c alpine true
      - docker run -v ./.claude:/c alpine true
      - docker run --privileged --pid=host alpine nsenter -t 1 -m sh
    miss:
      - docker run --privileged -d docker:dind
      - docker run --rm -v /tmp/work:/work alpine true
      - docker run -v "$PWD":/app -v data:/data -v ~/.cache/pip:/cache alpine true
      - docker run -v ~/.config/hookgate:/policy:ro alpine true

- id: kubernetes.delete
  decision: ask
  reason: Deletes a cluster or what runs in it, along with the data that it holds.
  instead: Preview it with --dry-run and check the context. To restart a workload, use `kubectl rollout restart`.
  match:
    - { effect: destroy, with: cluster, without: dry-run }
  examples:
    match:
      - kubectl delete namespace shop
      - kubectl delete pods --all
      - kubectl delete -f app.yaml --dry-run=none
      - kubectl delete namespace shop --help=false
      - helm uninstall shop
      - kind delete cluster
      - nomad job stop -purge shop
      - docker swarm leave --force
    miss: [kubectl delete pod api-7d9f, kubectl delete -f app.yaml --dry-run=client, kubectl -n delete get pods, helm upgrade shop ./chart]

- id: infrastructure.destroy
  decision: ask
  reason: Tears down managed infrastructure, or changes the state that keeps track of it.
  instead: Show the user the plan first, as with `terraform plan -destroy`.
  match:
    - { effect: destroy, with: infrastructure, without: dry-run }
  examples:
    match: [terraform destroy, tofu apply -destroy, terragrunt run-all destroy, terragrunt graph destroy, terraform state rm aws_db_instance.main, pulumi destroy, cdk destroy]
    miss: [terraform plan -destroy, terraform destroy -help, pulumi destroy --preview-only]

- id: infrastructure.unreviewed
  decision: ask
  reason: Changes live infrastructure with nobody having seen the plan.
  instead: Save the plan to a file, show it to the user, then apply that file.
  match:
    - { effect: run, with: unreviewed, without: dry-run }
  examples:
    match: [terraform -chdir=infra apply -auto-approve, yes yes | terraform apply, pulumi up --yes, cdk deploy --require-approval never]
    miss: [terraform apply saved.tfplan, pulumi preview]

- id: cloud.delete
  decision: ask
  reason: Deletes resources or stored objects in a cloud account.
  instead: List or describe what would go, and let the user confirm it.
  match:
    - { effect: destroy, with: cloud, without: dry-run }
  examples:
    match:
      - aws --profile prod rds delete-db-instance --db-instance-identifier shop
      - aws s3 sync dist s3://site --delete
      - gcloud compute instances delete web
      - gsutil -m rm -r gs://logs
      - az group delete -n shop
    miss: [aws s3 rm s3://logs --recursive --dryrun, aws ec2 stop-instances --instance-ids i-1, gcloud config configurations delete old, az vm list -g delete]

- id: cloud.open-access
  decision: ask
  reason: Opens stored data or a port to everyone, or makes an account an administrator.
  instead: Grant the one role or address that is needed.
  match:
    - { program: aws, flag: [--acl=public-*], without: &no-account [dry-run, stays-local] }
    - { program: aws, subcommand: ec2 authorize-security-group-ingress, operand: "*0.0.0.0/0*|*::/0*", without: *no-account }
    - { program: aws, subcommand: ec2 modify-*-attribute, operand: "all|*Group=all*", unless: [{ operand: remove }], without: stays-local }
    - { program: aws, subcommand: iam attach-*, operand: "*/AdministratorAccess", without: stays-local }
    - { program: gcloud, subcommand: "** add-iam-policy-binding", flag: [--member=all*Users, --role=roles/owner] }
    - { program: gsutil, subcommand: iam|acl ch|set, operand: "allUsers*|AllUsers*|public-*", unless: [{ flag: -d }] }
    - { program: s3cmd, flag: [-P, --acl-public] }
    - { program: [mc, mcli], subcommand: anonymous|policy set public|download|upload }
    - { program: [kubectl, oc], flag: --clusterrole=cluster-admin, without: dry-run }
  examples:
    match:
      - aws s3api put-bucket-acl --bucket logs --acl public-read
      - aws ec2 authorize-security-group-ingress --group-id sg-1 --port 22 --cidr 0.0.0.0/0
      - gsutil iam ch allUsers:objectViewer gs://logs
      - kubectl create clusterrolebinding ci --clusterrole=cluster-admin --user=ci
    miss:
      - aws s3api put-bucket-acl --bucket logs --acl private
      - aws ec2 authorize-security-group-ingress --group-id sg-1 --port 22 --cidr 10.0.0.0/8

- id: storage.delete
  decision: ask
  reason: Deletes backups or files in remote storage.
  instead: Preview it with --dry-run. To add files and remove none, copy rather than sync.
  match:
    - { effect: destroy, with: storage, without: dry-run }
    - { effect: destroy, with: backup, without: dry-run }
  examples:
    match: ["rclone purge drive:photos", "rclone sync dist site:", mc rb --force minio/logs, restic forget --keep-last 1, "borg delete repo::monday",
            dvc gc --workspace --cloud]
    miss: ["rclone copy dist site:", "rclone sync -n dist site:", restic snapshots, borg prune --dry-run repo, dvc gc --workspace, dvc gc -wc --dry]

- id: forge.delete
  decision: ask
  reason: Deletes a repository, release, issue, key or secret on GitHub or GitLab.
  instead: Close or edit it, or leave the deletion to the user.
  match:
    - { effect: destroy, with: forge, without: dry-run }
  examples:
    match: [gh repo delete acme/shop --yes, gh release delete v1.0.0, gh secret delete TOKEN, glab variable delete TOKEN]
    miss: [gh pr close 7, gh pr merge 7 --squash --delete-branch, gh issue create --title delete]

- id: forge.skip-checks
  decision: ask
  reason: Merges with an administrator's rights, past the reviews and checks that the branch requires.
  instead: Use --auto, which merges once the requirements are met.
  match:
    - { effect: run, with: skips-checks }
  examples:
    match: [gh pr merge 7 --admin]
    miss: [gh pr merge 7 --auto]

- id: hosted.delete
  decision: ask
  reason: Deletes something that a service holds, and it may not be possible to bring it back.
  instead: Fetch or list it first, and let the user confirm the deletion.
  match:
    - { effect: destroy, with: hosted, without: dry-run }
  examples:
    match:
      - heroku apps:destroy shop
      - vault kv destroy secret/shop
      - acmectl projects delete shop
      - /opt/acme/bin/acmectl buckets rm logs
      - acmectl reset --force
      - acmectl delzone example.com
      - ldapdelete ou=people
      - acmectl --delete-all
      - echo flush_all | nc localhost 11211
      - nsupdate <<< 'update delete www.example.com A'
      - curl localhost:8123 -d 'DROP TABLE events'
      - curl 'https://api.example.com/?Action=DeleteQueue'
      - curl -X DELETE https://api.example.com/v1/projects/7
      - http POST :9200/orders/_delete_by_query
      - gh api -X DELETE repos/acme/shop
    miss:
      - vercel ls
      - acmectl search delete
      - acmectl remove table
      - acmectl cache clear --force
      - pm2 delete all
      - curl 'https://example.com/search?q=drop+table+syntax'
      - curl https://example.com/docs/delete
      - curl -X DELETE localhost:3000/todos/7

- id: publish.release
  decision: ask
  reason: Publishes a package, image, release or repository. Others can fetch it at once, so it cannot be taken back.
  instead: Check it with --dry-run or as a draft, and leave the release to the user or to CI.
  match:
    - { effect: run, with: publishes, without: [dry-run, stays-local] }
  examples:
    match:
      - npm publish
      - cargo publish
      - cargo release patch --execute
      - twine upload dist/a.whl
      - docker push acme/shop
      - gh release create v1.0.0
      - ./gradlew publish
      - ./gradlew :lib:publishToSonatype
      - fastlane deliver
      - eas submit -p ios
      - eas update --branch production
      - huggingface-cli upload acme/model dist
    miss:
      - npm publish --dry-run
      - npm pack
      - cargo release patch
      - gh release create v1.0.0 --draft
      - ./gradlew :lib:publishToMavenLocal
      - dotnet publish
      - fastlane deliver download_metadata
      - eas update:list

- id: publish.withdraw
  decision: ask
  reason: Withdraws a published version, which breaks the builds that depend on it.
  instead: Publish a fixed version, and deprecate the bad one.
  match:
    - { effect: destroy, with: release, without: dry-run }
  examples:
    match: [npm unpublish shop@1.0.0, cargo yank --version 1.0.0, gem yank shop -v 1.0.0]
    miss: [cargo yank --undo --version 1.0.0]
