# Programs that run a command in a project's environment. Most may install something first, so none is read-only.

- program: [npx, pnpx, bunx]
  values: -p -w --package --workspace --registry --cache --prefix --node-options
  code: -c --call
  takes: package
  examples: [npx -y probe@5 one, npx -p pkg probe one, npx -c 'probe one', bunx --bun @scope/probe one]
- program: npm
  subcommand: [exec, x]
  values: -p -w --package --workspace --registry --prefix --loglevel
  code: -c --call
  takes: package
  examples: [npm exec -- probe one, npm exec probe -- one, npm --prefix web exec --yes probe one]
- program: [pnpm, yarn]
  subcommand: [exec, dlx]
  values: -p -F --package --filter --reporter --workspace-concurrency
  folder: -C --dir --cwd
  lineWith: -c --shell-mode
  takes: package
  examples: [pnpm --filter api exec probe one, pnpm dlx probe@latest one, pnpm exec -c 'true; probe one']
- program: bun
  subcommand: x
  values: -p --package
  takes: package
  examples: [bun x probe one]
- program: bun
  subcommand: exec
  takes: line
  examples: [bun exec 'probe one']
- program: corepack
  takes: package
  examples: [corepack probe@9 one]
- program: lerna
  subcommand: exec
  values: --scope --ignore --concurrency
  takes: line
  examples: [lerna exec --scope api -- probe one]
- program: uv
  subcommand: [run, tool run]
  values: &uv -p -w -i --python --with --with-editable --with-requirements --from --extra --group --only-group --no-group --package --project --env-file --index --index-url --default-index --config-file --cache-dir
  folder: --directory
  takes: package
  examples: [uv run --with rich --python 3.12 probe one, uv tool run probe==1.0 one]
- program: uvx
  values: *uv
  takes: package
  examples: [uvx --from pkg probe one]
- program: [poetry, pipenv, pdm, hatch, rye, pixi, pipx, devbox, mint]
  subcommand: run
  values: -e -P --environment --env --project --spec --python --manifest-path
  folder: -C --directory
  examples: [poetry run probe one, pipx run --spec pkg probe one]
- program: [conda, mamba, micromamba]
  subcommand: run
  values: -n -p -r --name --prefix --root-prefix
  folder: --cwd
  examples: [conda run -n base probe one]
- program: [bundle, bundler, rbenv, pyenv, nodenv, goenv, jenv, asdf, composer, opam, cabal, stack, carton, fnm]
  subcommand: exec
  values: --gemfile --using --switch
  examples: [bundle exec probe one, fnm exec --using 20 -- probe one]
- program: volta
  subcommand: run
  values: --node --npm --yarn --pnpm
  env: --env
  examples: [volta run --node 20 probe one]
- program: [nvm, direnv, rustup]
  subcommand: [exec, run]
  skip: 1
  examples: [nvm exec 20 probe one, direnv exec . probe one, rustup run nightly probe one]
- program: [mise, rtx]
  subcommand: [exec, x]
  values: -j -E --jobs --env
  folder: -C --cd
  code: -c --command
  after: --
  examples: [mise exec node@20 -- probe one, mise x -c 'probe one']
- program: nix
  subcommand: [develop, shell]
  after: -c --command
  examples: ["nix develop .#ci -c probe one"]
- program: nix
  subcommand: run
  takes: package
  examples: ["nix run nixpkgs#probe -- one"]
- program: nix-shell
  code: --run --command
  after: --
  examples: [nix-shell -p jq --run 'probe one']
- program: [guix, devenv, flox]
  subcommand: [shell, environment, activate]
  after: --
  examples: [guix shell jq -- probe one]
- program: [dotenv, env-cmd]
  values: -e -f -c -v --file --environments
  examples: [dotenv -e .env.test -- probe one]
- program: [dotenvx, doppler, infisical, op, railway, bws, teller]
  subcommand: run
  values: -f -e -p -c -s --env-file --env --environment --project --config --service --path
  code: --command
  examples: [doppler run -p app -- probe one, op run --env-file .env -- probe one]
- program: [aws-vault, chamber]
  subcommand: exec
  values: -d --duration --region
  after: --
  skip: 1
  examples: [aws-vault exec prod -- probe one]
- program: [coverage, c8, nyc]
  values: -r -o --reporter --source --rcfile --include --exclude --omit
  subcommand: [run, ""]
  takes: package
  examples: [coverage run -m probe one, c8 -r text probe one]
- program: hookgate
  subcommand: run
  takes: program-or-line
  examples: [hookgate run -- probe one, hookgate run 'true && probe one']
