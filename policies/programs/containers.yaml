- program: [docker, podman, nerdctl, finch]
  values:
    [-H, --host, -c, --context, --config, -l, --log-level, --tlscacert, --tlscert, --tlskey, --url, --connection, --root,
     --runtime, --format, --filter, --since, --until, --tail, --file, --project-name, --project-directory, --profile,
     --env-file, --progress, --ansi, --parallel, --builder, -o, --output, --mount, --volume, --name, -p, -f]
  uses:
    - &service { is: service }
    - &help
      is: help
      flag: --help
      only: --help
      maxOperands: 2
      subcommand: run|exec|build|buildx|compose|container|image|volume|network|system|rm|rmi|pull|push|ps|logs|up|down
      unless: [{ subcommand: "run|exec *" }]
    - &version { is: help, flag: -v, only: -v, maxOperands: 0 }
    - is: read-only
      subcommand:
        - ps|images|logs|top|port|stats|history|events|diff|info|version|search|help
        - container ls|list|ps|logs|top|port|stats|diff
        - image ls|list|history|tree
        - volume|network|context|node|secret|pod|builder|buildx ls|list|inspect
        - config|plugin ls|list
        - service|stack|node|pod ls|list|ps|services|logs
        - system info|df|events
        - context show
        - machine ls|list|info
        - builder|buildx du|version
        - buildx imagetools inspect
        - manifest|trust inspect
        - compose ps|ls|logs|top|port|images|events|version|stats
    - { is: read-only, subcommand: compose config, flag: &names [--services, --volumes, --images, --profiles, -q, --quiet], unless: [{ flag: [--environment, --variables, --lock-*] }] }
    - { loads: [-f, --file], subcommand: compose }
    # Further words go to ps, which can show environments.
    - { is: unsafe, subcommand: ["top * ** *e*", "container top * ** *e*"] }
    # The whole description of a container holds its environment, and so its passwords.
    - is: read-only
      subcommand: [inspect, container|service inspect]
      flag: &parts ["-f=*.State*|*.NetworkSettings*|*.Mounts*", "--format=*.State*|*.NetworkSettings*|*.Mounts*"]
      only: *parts
      unless: &whole [{ flag: ['-f=*Config*|*Spec*|*History*|*.}*|*. *|*.)*|*.\|*|*$*', '--format=*Config*|*Spec*|*History*|*.}*|*. *|*.)*|*.\|*|*$*'] }]
    # So does an image's, and its history in full holds the arguments of its build.
    - is: read-only
      subcommand: image inspect
      flag: &facts ["-f=*.Id*|*.Size*|*.Repo*|*.Created*|*.Architecture*|*.Os*", "--format=*.Id*|*.Size*|*.Repo*|*.Created*|*.Architecture*|*.Os*"]
      only: *facts
      unless: *whole
    - { is: unsafe, subcommand: [history, image history], flag: [--no-trunc, --format=*json*] }
    - { is: unsafe, subcommand: buildx imagetools inspect, flag: --format }
    # A name that starts with a host is looked up there.
    - is: unsafe
      subcommand: [search, manifest|trust inspect, buildx imagetools inspect]
      operand: "*.*/*|*:*/*|localhost/*"
      unless:
        - { subcommand: "manifest inspect docker.io/*|ghcr.io/*|quay.io/*", maxOperands: 3 }
        - { subcommand: "buildx imagetools inspect docker.io/*|ghcr.io/*|quay.io/*", maxOperands: 4 }
    - is: unsafe
      flag: [-H, --config, --tls*, --url, --connection, --root, --runtime*, --bootstrap, --showsecret, --conmon, --module, --ssh,
             --*-profile, --*dir, --*-path, --runroot, --imagestore, --storage-*, --out, "-f=*://*|git@*", "--file=*://*|git@*"]
    - { is: prints-credentials, subcommand: swarm join-token|unlock-key }
    - { is: prints-credentials, subcommand: secret inspect, flag: --showsecret }
    - { is: changes-remote, subcommand: [swarm, stack deploy|up, service create|update|scale|rollback, node rm|update] }
    - { is: publishes, subcommand: [push, image|manifest|plugin|compose push, compose publish] }
    # With a second name, podman pushes the first to it.
    - { is: stays-local, subcommand: "push localhost:*/*|127.0.0.1:*/*", maxOperands: 2, only: &pushing [-a, -q, --all-tags, --quiet, --tls-verify], unless: &as-user [{ operand: "*@*" }] }
    - { is: stays-local, subcommand: "image push localhost:*/*|127.0.0.1:*/*", maxOperands: 3, only: *pushing, unless: *as-user }
    - { is: publishes, subcommand: [build, buildx build|bake], flag: --push }
    - { reads: first, as: copied, subcommand: cp, unless: [{ subcommand: "cp *:*" }] }
    - { changes: second, subcommand: cp, unless: [{ subcommand: "cp * *:*" }] }
    - { writes: [-o, --output], subcommand: [save|export, image|container save|export, compose config] }
    - { destroys: volume, subcommand: [volume rm|remove|prune, system reset, machine rm|reset] }
    - { destroys: volume, subcommand: system prune, flag: [--volumes, -f=--volumes] }
    - { destroys: volume, subcommand: compose down, flag: &volumes [-v, --volumes, --volume] }
    - { destroys: volume, subcommand: [rm, container rm], flag: [-v, --volumes, -f=v], operand: "*\0*" }
    - { destroys: cluster, subcommand: swarm leave, flag: [-f, --force] }
    - { destroys: cluster, subcommand: [stack rm|remove|down, service|secret|node rm|remove] }
  examples:
    readOnly:
      - docker ps -a
      - docker logs -f api
      - docker logs api --tail 50
      - docker compose -f dev.yml ps
      - podman volume ls
      - docker inspect -f '{{.State.Status}}' api
      - docker image inspect -f '{{.Size}}' shop
      - docker history shop
      - docker manifest inspect node:22.1
      - docker manifest inspect ghcr.io/acme/shop:1
    not:
      - docker -H tcp://other:2375 ps
      - DOCKER_HOST=tcp://other:2375 docker ps
      - docker inspect api
      - docker image inspect shop
      - docker image inspect -f '{{.Id}} {{.Config.Env}}' shop
      - docker history --no-trunc shop
      - docker config inspect site
      - docker manifest inspect other.example/x:1
      - docker search other.example/x
      - docker inspect -f '{{.State}} {{json .}}' api
      - docker inspect -f '{{.State}} {{.|json}}' api
      - docker compose config
      - docker compose config --services --environment
      - docker inspect -f '{{.State}}' -f '' api
      - docker top api eww
      - docker compose -f oci://other/app ps
      - docker rm api
      - podman --conmon=./monitor ps
      - docker run alpine --help

- program: [docker-compose, podman-compose]
  values: [-f, --file, -p, --project-name, --project-directory, --profile, --env-file, -H, --host, -c, --context, --tail]
  uses:
    - *service
    - *help
    - *version
    - { is: read-only, subcommand: ps|ls|logs|top|port|images|events|version|stats|help }
    - { is: read-only, subcommand: config, flag: *names, only: [-f, --file, --services, --volumes, --images, -q, --quiet] }
    - { is: unsafe, flag: [-H, --tls*, --podman-*, "-f=*://*|git@*", "--file=*://*|git@*"] }
    - { is: publishes, subcommand: push|publish }
    - { destroys: volume, subcommand: down, flag: *volumes }
  examples: { readOnly: [docker-compose -p shop logs -f], not: [docker-compose up -d] }

- program: [skopeo, crane, oras, regctl, buildah]
  uses:
    - *service
    - { is: publishes, subcommand: push }
    - { destroys: hosted, subcommand: [delete, manifest|blob|tag|image delete|rm] }

- program: [colima, limactl, orb, orbctl, multipass, lxc, incus]
  uses:
    - *service
    - { is: read-only, subcommand: list|ls|status|version, only: [--json], maxOperands: 1 }
    - { destroys: volume, subcommand: [delete|destroy|purge|reset|factory-reset, storage volume delete] }
  examples: { readOnly: [colima status], not: [colima start] }

- program: [virsh, VBoxManage, vboxmanage, vmrun, prlctl, qm, pct, xe, tart, utmctl]
  uses:
    - *service
    - { destroys: volume, subcommand: ["** *delete*|*destroy|undefine|vol-wipe|*-uninstall|snapshot-revert|rollback", "snapshot * restore*"] }
    - { destroys: volume, flag: --delete* }

- program: [wsl, wslconfig]
  uses: [{ destroys: volume, flag: --unregister }]

# Even `vagrant status` runs the project's Vagrantfile.
- program: vagrant
  uses: [*service, { destroys: volume, subcommand: [destroy, snapshot delete] }]
  examples: { not: [vagrant status] }
