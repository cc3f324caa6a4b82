# JavaScript

- program: npm
  values: &npm-values [-w, --workspace, --prefix, -C, --dir, -F, --filter, --registry, --depth, --tag, --access, --otp, --loglevel, --omit]
  uses:
    - &version { is: help, flag: [-v, -h], only: [-v, -h], maxOperands: 0 }
    - is: read-only
      subcommand:
        - ls|list|ll|la|outdated|why|explain|query|view|v|info|show|search|s|find|root|prefix|bin|whoami|ping|stars|sbom
        - help|help-search|completion|find-dupes
        - pkg get
        - cache|dist-tag|owner|team|org|token ls|list
        - access get|list
        - &settings config get registry|prefix|cache|store-dir
        - get registry|prefix|cache
      only: &looking
        [-g, --global, -a, --all, -l, --long, --json, -p, --parseable, --depth, -r, --recursive, --filter, -F, --workspace,
         --workspaces, --omit, --prod, --production, --dev, -D, -P, -s, --silent, --audit-level, --level, --pattern, --format]
      unless: &elsewhere [{ operand: "*://*|git+*|git@*|github:*|file:*" }, { subcommand: "config get * *" }, { subcommand: "get * *" }]
    # A package may be given as a repository, a folder or an archive. Only a name, or `@scope/name`, is the registry's.
    - &not-a-name
      is: unsafe
      subcommand: ["view|v|info|show *:*|..|*@.*|*.tgz|*.tar|*.tar.gz|*/*/*|@*@*/*", "owner|dist-tag ls|list *:*|..|*@.*|*/*/*|@*@*/*"]
    - &not-scoped { is: unsafe, subcommand: ["view|v|info|show */*", "owner|dist-tag ls|list */*"], unless: [{ subcommand: ["* @*", "owner|dist-tag * @*"] }] }
    - { is: help, flag: --help, only: --help, subcommand: install|i|ci|uninstall|update|publish|pack|audit|init|link, maxOperands: 1 }
    - &bare { is: read-only, subcommand: audit|version|run|run-script, maxOperands: 1, only: *looking }
    # With a package's name it opens a browser.
    - { is: read-only, subcommand: fund, maxOperands: 1, only: *looking }
    - &npm-token { is: prints-credentials, subcommand: ["config get *_auth*|*AuthToken*|*_password", "get *_auth*", token create] }
    - &publish { is: publishes, subcommand: [publish, recursive publish] }
    # Any other option may name another registry, and `localhost:1@host` is a user's name.
    - is: stays-local
      subcommand: publish
      flag: &own-registry "--registry=http://localhost:*|http://127.0.0.1:*"
      only: [*own-registry, --tag, --access, -w, --workspace, --workspaces, --ignore-scripts, --loglevel, --json, -f, --force]
      unless: [{ flag: "--registry=*@*|*\0*" }, { operand: "*\0*" }]
    - &registry { is: [service, changes-remote], subcommand: [dist-tag|owner|team|org add|set|rm, access set|grant|revoke, deprecate] }
    - &unpublish { is: service, destroys: release, subcommand: unpublish }
    - &tags { is: commits, subcommand: "version *", unless: [{ flag: --no-git-tag-version }] }
    - &adds { is: edits, subcommand: [add|remove|rm|uninstall|un|update|up|upgrade, "install|i|version *", pkg set|delete, audit fix], unless: [{ flag: [-g, --global, --no-save, --dry-run] }] }
  examples:
    readOnly: [npm ls --depth 0, npm view react version, npm view @types/node@22 version, npm audit, npm -v]
    not: [npm audit fix, npm view react --registry https://other, npm view https://other/a.tgz, npm version patch, npm ci, npm config list, npm fund react,
          npm view gitlab:user/repo, npm view user/repo, npm view ../other, npm view @a/b@user/repo, npm owner ls user/repo]

# pnpm and Yarn take a command that they do not have for a script, so their lists are shorter.
- program: pnpm
  values: *npm-values
  uses:
    - *version
    - is: read-only
      subcommand: [ls|list|ll|la|outdated|why|view|info|show|search|root|bin|whoami|help, licenses ls|list, store path|status, *settings]
      only: *looking
      unless: *elsewhere
    - *not-a-name
    - *not-scoped
    - *bare
    - *npm-token
    - *publish
    - *registry
    - *unpublish
    - *tags
    - *adds
  examples: { readOnly: [pnpm --filter web why react], not: [pnpm view user/repo, pnpm query, pnpm audit --fix] }

- program: yarn
  values: [--cwd, --registry, --depth, --pattern, --level, --tag, --access]
  uses:
    - *version
    - { is: read-only, subcommand: [list|info|why|outdated|audit, npm info|audit, workspaces list|info, licenses list, cache dir], only: *looking, unless: *elsewhere }
    - *npm-token
    - { is: publishes, subcommand: [publish, npm publish, "workspace * publish", "workspace * npm publish"] }
    - { is: edits, subcommand: version, flag: [--new-version, --major, --minor, --patch] }
    - *adds
  examples: { readOnly: [yarn why react], not: [yarn, yarn build] }

- program: bun
  values: [--cwd, -F, --filter, -e, --eval, -p, --print]
  uses:
    - { is: help, flag: [-v, --revision], only: [-v, --revision], maxOperands: 0 }
    - { is: read-only, subcommand: [outdated|why, pm ls|bin|whoami], only: [--all, -g] }
    - { is: publishes, subcommand: publish }
    - *adds
  examples: { readOnly: [bun pm ls], not: [bun install] }

# Python

- program: [pip, pip3]
  abbreviates: [--index-url, --python, --log]
  values: [--format, -a, --algorithm, --exclude]
  uses:
    - { is: help, flag: [-V, -h], only: [-V, -h], maxOperands: 0 }
    - &usage
      is: help
      flag: [-h, --help]
      only: [-h, --help]
      subcommand: install|uninstall|download|add|remove|sync|lock|build|test|check|run|publish|update|upgrade|venv
      maxOperands: 1
    - is: read-only
      subcommand: [list|show|freeze|check|inspect|search|help|version|hash, cache list|dir|info, index versions]
      only: &pip-looking
        [--format, -o, --outdated, -u, --uptodate, -e, --editable, -l, --local, --user, --all, --exclude, --exclude-editable,
         --not-required, -f, --files, -v, --verbose, -q, -a, --algorithm, --system]
    - { is: unsafe, subcommand: list|index, flag: -f }
    - { lists: operands, subcommand: hash }
  examples: { readOnly: [pip list --outdated, pip3 show -f requests], not: [pip list --python ./evil, pip install requests, pip config list] }

- program: uv
  values: [--directory, --project, -p, --python, --format]
  uses:
    - { is: help, flag: [-V, -h], only: [-V, -h], maxOperands: 0 }
    - *usage
    - { is: read-only, subcommand: [help, self version, pip list|show|freeze|check|tree, python|tool list|dir, cache dir], only: *pip-looking }
    - { is: read-only, subcommand: version, maxOperands: 1, only: [--short] }
    - { is: read-only, subcommand: python find, maxOperands: 2, only: [] }
    - { is: publishes, subcommand: publish }
    - { is: prints-credentials, subcommand: auth token }
    - { is: edits, subcommand: [add|remove|format, "version *"] }
    - { is: edits, subcommand: version, flag: --bump }
  examples: { readOnly: [uv pip list, uv tool list], not: [uv tree, uv sync] }

- program: [poetry, pdm, hatch, flit, rye, pipenv, pipx, maturin, twine]
  values: [--repository-url]
  uses:
    - { is: read-only, subcommand: [show|list|graph, env info|list], only: [--tree, -t, --outdated, -o, --short, --json, --path] }
    - { is: publishes, subcommand: publish|upload }
    - is: stays-local
      subcommand: upload
      flag: &own-index "--repository-url=http://localhost:*|http://127.0.0.1:*"
      only: [*own-index, --skip-existing, --verbose, --non-interactive]
      unless: [{ flag: "--repository-url=*@*|*\0*" }, { operand: "*\0*" }]
    - { is: edits, subcommand: [add|remove, "version *"] }
  examples: { readOnly: [poetry show --tree], not: [poetry install] }

- program: [conda, mamba, micromamba]
  values: [-n, --name]
  uses: [{ is: read-only, subcommand: [list|info|search, env list], only: [-n, --name, --json, -e, --envs], unless: [{ operand: "*::*|*://*" }] }]
  examples: { readOnly: [conda env list], not: [conda install numpy, "conda search https://other/c::a"] }

# Other languages

- program: cargo
  values: [-p, --package, --manifest-path, --config, -Z, -C, --color, --registry]
  uses:
    - { is: help, flag: [-V, -h, --list], only: [-V, -h, --list, -v], maxOperands: 0 }
    - *usage
    - { is: read-only, subcommand: version|help|search|info|locate-project|pkgid, only: [--limit, --workspace, -v] }
    - { is: read-only, subcommand: install, flag: --list, only: --list, maxOperands: 1 }
    - { is: edits, subcommand: [fmt|fix|add|remove|rm|set-version|upgrade, "+* fmt|fix"], unless: [{ flag: [--check, --dry-run] }, { operand: --check }] }
    - { is: edits, subcommand: clippy, flag: --fix }
    - { is: publishes, subcommand: [publish, "+* publish"], unless: [{ flag: -n }] }
    - { is: service, destroys: release, subcommand: yank, unless: [{ flag: --undo }] }
    # Subcommands that are programs of their own. The two that release only rehearse unless they are told to execute.
    - { is: publishes, subcommand: [release|smart-release, "+* release|smart-release"], flag: [-x, -e, --execute],
        unless: [{ subcommand: "release changes|version|replace|hook|commit|tag|config" }] }
    - { is: publishes, subcommand: "** workspaces|ws publish" }
    - { is: resets-database, subcommand: ["** sqlx database|db drop|reset", "** loco db reset|truncate", "** prisma migrate reset"] }
    - { is: [service, changes-remote], subcommand: ["** sqlx migrate run|revert", "** lambda|shuttle deploy"] }
    - { is: service, destroys: hosted, subcommand: "** shuttle project|resource delete" }
  examples: { readOnly: [cargo search serde, cargo -V], not: [cargo build, cargo fmt] }

- program: go
  singleDash: true
  values: [-C, -f]
  uses:
    - { is: read-only, subcommand: [version|help|doc|list, mod graph|why], only: [-m, -json, -f, -all, -src, -short, -u, -deps, -versions, -e] }
    # The whole environment may hold a proxy's password.
    - { is: read-only, subcommand: "env GOPATH|GOROOT|GOBIN|GOOS|GOARCH|GOVERSION|GOMOD|GOMODCACHE|GOCACHE|GOFLAGS|CGO_ENABLED", only: -json, unless: [{ operand: "*PROXY|GOAUTH" }] }
    - { is: unsafe, operand: "*@*" }
    # What the proxy does not have is asked of the host in the module's name.
    - { is: unsafe, flag: -versions, unless: [{ subcommand: "list github.com/*|golang.org/*", maxOperands: 2 }] }
    - { lists: operands, subcommand: version|doc|list }
    - { is: edits, subcommand: [fmt|fix|get|generate, mod tidy|edit], unless: [{ flag: [-n, -diff, -json, -print] }] }
  examples: { readOnly: [go doc net/http.Client, go list -m all, go env GOPATH], not: [go list -m -versions other.example/x, go doc -src ../other, go env -w GOFLAGS=-x, go list -toolexec ./x ., go test ./...] }

- program: gem
  uses:
    - { is: read-only, subcommand: list|info|search|outdated|which|contents|help, only: [-l, --local, -r, --remote, -a, --all, -e] }
    - { is: publishes, subcommand: push }
    - { is: service, destroys: release, subcommand: yank }
  examples: { readOnly: [gem list], not: [gem install rails] }

- program: [mvn, mvnw]
  values: [-D]
  uses:
    - { is: publishes, operand: "deploy|*:deploy|*:deploy-file|release:perform|*:publish|nexus-staging:release" }
    - is: stays-local
      flag: "-D=altDeploymentRepository=*"
      only: ["-D=altDeploymentRepository=*::file:*|altDeploymentRepository=*::http://localhost:*|skipTests*|maven.test.skip*", -B, -q, -U, --batch-mode, --quiet]
      unless: [{ flag: "-D=*@*|*\0*|*/*::*" }, { operand: "*:*|*\0*" }]
    - { is: edits, operand: "spotless:apply" }
    - { is: resets-database, operand: "flyway:clean|liquibase:dropAll" }

# A task may have its project in front: `:lib:publish` in Gradle, `lib/publish` in sbt.
- program: [gradle, gradlew, sbt, lein]
  uses:
    - is: publishes
      operand:
        - "deploy|*:deploy|publish|+publish|*:publish|*/publish|*publishSigned|*publishPlugins|*publish*Repository"
        - "*publishToSonatype|*publish*ToMavenCentral|*closeAndRelease*|*artifactoryPublish|sonatypeRelease|sonatypeBundleRelease|ci-release"
    - { is: edits, operand: "*spotlessApply|*ktlintFormat|scalafmt*" }
    - { is: resets-database, operand: "*flywayClean" }

- program: [dotnet, nuget]
  values: [-s, --source]
  uses:
    - { is: read-only, flag: &sdks [--info, --list-sdks, --list-runtimes], only: *sdks, maxOperands: 0 }
    - { is: edits, subcommand: format, unless: [{ flag: --verify-no-changes }] }
    - { is: publishes, subcommand: [push, nuget push] }
    - is: stays-local
      subcommand: nuget push
      flag: [-s, --source]
      only: ["-s=/*|./*|../*|http://localhost:*|http://127.0.0.1:*", "--source=/*|./*|../*|http://localhost:*|http://127.0.0.1:*", -k, --api-key, --skip-duplicate]
      unless: [{ flag: ["-s=//*|*@*|*\0*", "--source=//*|*@*|*\0*"] }]
    - { is: service, destroys: release, subcommand: [delete, nuget delete] }
    - { is: prints-credentials, subcommand: user-secrets list }
    - { is: resets-database, subcommand: [ef database drop, ef database update 0] }
  examples: { readOnly: [dotnet --list-sdks], not: [dotnet build] }

- program: mix
  uses:
    - { is: edits, subcommand: format, unless: [{ flag: --check-formatted }] }
    - { is: publishes, subcommand: hex.publish }
    - { is: resets-database, operand: ecto.drop|ecto.reset }

- program: [deno, jsr, lerna, changeset, vsce, ovsx, dart, flutter, pod, cabal, gleam]
  uses:
    - { is: publishes, subcommand: [publish|upload, pub publish, trunk push] }
    - { is: service, destroys: release, subcommand: [unpublish, trunk delete] }
    - { is: edits, subcommand: fmt|format, unless: [{ flag: [--check, --output=none] }] }

- program: [semantic-release, release-it, np]
  uses: [{ is: publishes, unless: [{ flag: [-d, --preview] }] }]

- program: goreleaser
  uses: [{ is: publishes, subcommand: release, unless: [{ flag: [--snapshot, "--skip=*publish*"] }] }]

# System packages and version managers

- program: brew
  uses:
    - *usage
    - is: read-only
      subcommand:
        - cat|list|ls|info|abv|search|outdated|leaves|deps|uses|desc|options|formulae|casks|shellenv|missing|tap-info|config|doctor|commands|help
        - services list|info
        - analytics state
      # A formula given by its path is Ruby code, and one given with its tap may fetch that tap.
      unless: [{ flag: [--eval-all, --github] }, { operand: "*.rb|*.json|*:*|*/*/*" }]
    - { is: read-only, subcommand: tap|services|analytics, maxOperands: 1, only: [] }
    - { is: read-only, flag: &places [--prefix, --cellar, --repository, --cache, -v], only: *places, maxOperands: 0 }
    - { is: read-only, flag: --prefix, only: --prefix, maxOperands: 1, unless: [{ operand: "*.rb|*:*" }] }
  examples: { readOnly: [brew list --versions, brew --prefix, brew tap], not: [brew info ./evil.rb, brew tap acme/tools, brew install jq] }

- program: [apt, apt-cache, apt-mark, dnf, yum, apk, zypper, snap, flatpak, port]
  uses:
    - is: read-only
      subcommand: list|show|search|info|policy|depends|rdepends|madison|showhold|showmanual|provides|repolist
      only: [--installed, --upgradable, -a, --all-versions, -n, --names-only, -q, -v]
  examples: { readOnly: [apt list --installed, apt-cache policy git], not: [apt list -o Dir=/x, apt install git] }

- program: [dpkg, dpkg-query]
  uses: [{ is: read-only, flag: &queries [-l, --list, -L, --listfiles, -s, --status, -S, --search, -W, --print-architecture], only: *queries }]
  examples: { readOnly: [dpkg -l git], not: [dpkg -i a.deb] }

- program: rpm
  uses: [{ is: read-only, flag: -q, only: [-q, -a, -i, -l, -f], unless: [{ operand: "*%*|*:*" }] }]

- program: pacman
  uses: [{ is: read-only, flag: -Q, only: [-Q, -i, -l, -s, -e, -o, -q, -m, -d, -t] }]

- program: [rustup, nvm, fnm, pyenv, rbenv, nodenv, asdf, volta]
  uses: [{ is: read-only, subcommand: [list|ls|current|version|versions|which, toolchain|target|component list], only: [--installed, --bare] }]
  examples: { readOnly: [pyenv versions], not: [rustup update] }
