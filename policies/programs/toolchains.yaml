# Compilers and checkers load the project's own code and plugins, so only their version is read-only.

- program: [gcc, g++, cc, c++, clang, clang++, javac, kotlinc, zig, cmake, ninja, meson, bazel, mypy, pyright, pytest]

- program: [tsc, vitest, jest, vite, next, turbo, nx, playwright, webpack, esbuild]
  uses:
    - { is: help, flag: -v, only: -v, maxOperands: 0 }
    - { is: edits, flag: [-u, --update, --updateSnapshot, --update-snapshots] }

# OpenStack's client for object storage has the compiler's name.
- program: swift
  uses: [{ subcommand: delete, destroys: storage }]

- program: rustc
  uses: [{ is: help, flag: -V, only: [-V, -v], maxOperands: 0 }]

- program: java
  singleDash: true
  uses: [{ is: help, flag: -version, only: -version, maxOperands: 0 }]
  examples: { readOnly: [java -version], not: [java Main] }

# It reads classes without loading them. A class may be given as a URL, and a class path may have several parts.
- program: javap
  singleDash: true
  values: [-cp, -classpath, --class-path]
  uses:
    - only: [-cp, -classpath, --class-path, -c, -p, -s, -l, -v, -verbose, -public, -protected, -package, -private, -constants]
      is: read-only
      reads: [operands, -cp, -classpath, --class-path]
      unless: [{ operand: "*:*|@*" }, { flag: ["-cp=*:*", "-classpath=*:*", "--class-path=*:*"] }]
  examples:
    readOnly: [javap -p -cp build/app.jar com.acme.Main]
    not: [javap -J-javaagent:a.jar Main, "javap jar:https://other.example/a.jar!/A.class", javap -cp /opt/a.jar Main]

- program: php
  uses: [{ is: read-only, flag: &setup [-m, --ini], only: *setup, maxOperands: 0 }]
  examples: { readOnly: [php -m], not: [php -i, php -d extension=./a.so -m] }

# Even -list resolves the project's packages.
- program: xcodebuild
  singleDash: true
  uses: [{ is: read-only, flag: &installed [-version, -showsdks], only: *installed, maxOperands: 0 }]
  examples: { readOnly: [xcodebuild -version], not: [xcodebuild, xcodebuild -list] }

# Formatters and fixers

- program: [prettier, biome, eslint, oxlint, stylelint, standard, markdownlint, markdownlint-cli2, ultracite, golangci-lint, swiftlint, ansible-lint]
  uses:
    - { is: edits, flag: [--write, -w, --fix, --apply, --apply-unsafe] }
    - { is: edits, subcommand: fix|fmt }

- program: ruff
  values: [--output-format, --config]
  uses:
    - { is: read-only, subcommand: rule|linter|config|version|help, only: [--output-format, --all] }
    - { is: edits, subcommand: format, unless: &checking [{ flag: [--check, --diff, --check-only, --dry-run, --test, --lint] }] }
    - { is: edits, flag: [--fix, --fix-only, --add-noqa], unless: *checking }
  examples: { readOnly: [ruff rule E501], not: [ruff format src, ruff check --fix] }

- program: [black, isort, rustfmt, stylua, swiftformat, pint, phpcbf, alejandra, nixfmt, treefmt]
  uses: [{ is: edits, unless: *checking }]

- program: [dprint, taplo, php-cs-fixer, sqlfluff, buf]
  uses: [{ is: edits, subcommand: fmt|format|fix, unless: *checking }]

- program: [autopep8, yapf, autoflake, clang-format]
  uses: [{ changes: operands, flag: [-i, --in-place] }]

- program: [rubocop, standardrb]
  uses: [{ is: edits, flag: [-a, -A, -x, --autocorrect*, --auto-correct*, --fix*] }]

- program: [gofmt, gofumpt, goimports, shfmt]
  singleDash: true
  values: [-i, -ln, -local, -r]
  uses:
    - { is: read-only, flag: -l, only: [-l, -s, -e], lists: operands }
    - { is: read-only, only: [-l, -d, -s, -e, -i], unless: [{ flag: -l, only: [-l, -s, -e] }], reads: operands, recursive: true }
    - { is: edits, flag: [-w, --write] }
  examples: { readOnly: [gofmt -l .], not: [gofmt -l -w .] }

- program: shellcheck
  values: [-s, --shell, -e, --exclude, -f, --format, -S, --severity]
  uses: [{ is: read-only, only: [-s, --shell, -e, --exclude, -f, --format, -S, --severity], reads: operands }]
