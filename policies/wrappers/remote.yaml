# Programs that run a command on another machine or in a container.

- program: [ssh, autossh]
  values: -B -b -c -D -E -e -F -I -i -J -L -l -m -O -o -P -p -Q -R -S -W -w
  unless: -G -V -N -O -Q
  skip: 1
  takes: line
  opensShell: true
  remote: true
  detaches: -f
  examples: [ssh -i key -p 22 host probe one, "ssh host -t 'cd /srv && probe one'", ssh host <<< 'probe one']
- program: [pdsh, pssh, parallel-ssh, clush, dsh]
  values: -w -x -h -H -l -g -m -p -t -o -e -O -f -u --hosts --host --user
  takes: line
  remote: true
  examples: ["pdsh -w a,b 'probe one'", pssh -h hosts -i probe one]
- program: ansible
  values: -i -m -e -l -u -f --inventory --module-name --extra-vars --limit --user
  code: -a --args
  unless: -C --check
  skip: 9
  takes: nothing
  remote: true
  examples: [ansible web -m shell -a 'probe one']
- program: [salt, salt-call, salt-ssh]
  after: cmd.run cmd.shell cmd.run_all
  takes: lines
  remote: true
  examples: [salt web cmd.run 'probe one']
- program: az
  subcommand: vm run-command invoke
  values: -g -n --resource-group --name --command-id
  code: --scripts
  remote: true
  examples: [az vm run-command invoke -g a -n b --command-id RunShellScript --scripts 'probe one']
- program: mosh
  values: -p --port --ssh
  skip: 1
  remote: true
  examples: [mosh host -- probe one]
- program: [docker, podman, nerdctl, finch]
  subcommand: [compose exec, compose run]
  values: &compose -f -p -u -v -l -H --file --project-name --project-directory --profile --env-file --user --volume --label --name --publish --index --context --host --progress --ansi
  folder: -w --workdir
  env: -e --env
  entry: --entrypoint
  skip: 1
  remote: true
  detaches: -d --detach
  examples: [docker compose -f dev.yml exec -T db probe one, docker compose run --rm web probe one]
- program: [docker-compose, podman-compose]
  subcommand: [exec, run]
  values: *compose
  folder: -w --workdir
  env: -e --env
  entry: --entrypoint
  skip: 1
  remote: true
  detaches: -d --detach
  examples: [docker-compose exec db probe one]
- program: [docker, podman, nerdctl, finch]
  subcommand: [exec, run, container exec, container run]
  values: >-
    -a -c -h -H -l -m -p -u -v --add-host --annotation --attach --cap-add --cap-drop --cgroup-parent --cgroupns --cidfile
    --config --context --cpu-shares --cpus --cpuset-cpus --detach-keys --device --dns --env-file --expose --gpus --group-add
    --health-cmd --health-interval --health-retries --health-timeout --host --hostname --ip --ipc --label --label-file --link
    --log-driver --log-level --log-opt --mac-address --memory --memory-swap --mount --name --net --network --network-alias
    --pid --pids-limit --platform --pod --publish --pull --restart --runtime --security-opt --shm-size --stop-signal
    --stop-timeout --sysctl --tmpfs --ulimit --user --userns --uts --volume --volumes-from
  folder: -w --workdir
  env: -e --env
  entry: --entrypoint
  skip: 1
  remote: true
  detaches: -d --detach
  examples:
    - docker exec -it -u root db probe one
    - docker run --rm -v .:/app --name x image probe one
    - docker run --entrypoint probe image one
- program: [kubectl, oc, k]
  subcommand: [exec, run, debug, rsh]
  values: -n -c -f -s --namespace --container --context --cluster --kubeconfig --image --filename --server --user --as
  after: --
  skip: 1
  remote: true
  examples: [kubectl -n prod exec -it pod -c app -- probe one, kubectl exec pod probe one]
- program: [lxc, incus, multipass, limactl, distrobox, machinectl, singularity, apptainer, crictl]
  subcommand: [exec, shell, enter]
  after: --
  skip: 1
  remote: true
  examples: [lxc exec box -- probe one]
- program: [devcontainer, toolbox, ddev]
  subcommand: [exec, run]
  values: -c -s --workspace-folder --config --container --service
  remote: true
  examples: [devcontainer exec --workspace-folder . probe one]
- program: vagrant
  subcommand: ssh
  code: -c --command
  skip: 1
  takes: line
  remote: true
  examples: [vagrant ssh web -c 'probe one']
- program: gcloud
  subcommand: compute ssh
  values: --zone --project
  code: --command
  after: --
  takes: line
  remote: true
  examples: [gcloud compute ssh vm --zone a --command 'probe one']
- program: aws
  subcommand: ecs execute-command
  values: --cluster --task --container --region --profile
  code: --command
  remote: true
  examples: [aws ecs execute-command --cluster a --task b --interactive --command 'probe one']
- program: [fly, flyctl]
  subcommand: ssh console
  values: -a -u --app --user
  code: -C --command
  remote: true
  examples: [fly ssh console -a app -C 'probe one']
- program: heroku
  subcommand: [run, "run:detached"]
  values: -a -r -s -e --app --remote --size --env
  takes: line
  remote: true
  examples: [heroku run -a app probe one]
- program: adb
  subcommand: shell
  values: -s -t
  takes: line
  remote: true
  examples: [adb -s phone shell probe one]
- program: wsl
  values: -d -u --distribution --user
  folder: --cd
  examples: [wsl -d Ubuntu -e probe one]
