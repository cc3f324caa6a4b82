- is: git-history
  paths: [.git, .git/objects/, .git/refs/, .git/logs/, .git/modules/, .git/worktrees, .git/packed-refs, .git/head, .git/index]
  except: ["*.lock", tmp_*]
  examples:
    match: [.git, .git/objects/ab, vendor/lib/.git]
    miss: [.git/index.lock, .git/refs/heads/main.lock, .git/hooks/pre-commit, .github]

# Only tools make these.
- is: generated
  paths:
    [node_modules/, bower_components/, __pycache__/, .pytest_cache/, .mypy_cache/, .ruff_cache/, .hypothesis/, .tox/, .nox/,
     "*.egg-info/", .eggs/, .venv/, .next/, .nuxt/, .svelte-kit/, .astro/, .docusaurus/, .turbo/, .vite/, .parcel-cache/,
     .angular/, .expo/, .nyc_output/, .sass-cache/, .gradle/, .dart_tool/, .stack-work/, .zig-cache/, .cxx/, dist-newstyle/,
     deriveddata/, cmakefiles/, cmakecache.txt, htmlcov/, playwright-report/, storybook-static/, .ipynb_checkpoints/, tmp/cache/,
     "*.pyc", "*.o", "*.class", "*.tsbuildinfo", .eslintcache, .coverage, .ds_store, thumbs.db]
  examples: { match: [node_modules/a/index.js, src/__pycache__, main.o], miss: [src/modules] }

# Build output if git ignores it, or if there is none yet.
- is: output
  paths:
    [dist/, dist-*/, build/, _build/, .build/, cmake-build-*/, out/, .output/, target/, coverage/, _site/, .cache/, venv/,
     tmp/, .tmp/, temp/, test-results/, testresults/, test-output/, .nx/, .wrangler/tmp/, obj/, .vercel/, .netlify/,
     .terraform/, cdk.out/, .serverless/, pods/, "*.log", "*.tmp", "*.out", "*.pid"]
  examples: { match: [dist, packages/ui/build/index.js, debug.log], miss: [src/build.ts, dev.db] }

# As often written by hand, so build output only if it is there and git ignores it.
- is: output-if-ignored
  paths:
    [lib/, bin/, es/, esm/, cjs/, types/, gen/, generated/, vendor/, deps/, site/, public/, pkg/, release/, logs/,
     reports/, artifacts/, cache/, "*.map", "*.js", "*.d.ts", "*.so", "*.a", "*.dylib", "*.exe", "*.wasm", "*.jar", "*.whl",
     "*.tgz", "*.vsix"]
  examples: { match: [lib/index.js], miss: [data/users.csv] }

- is: database
  paths: ["*.db", "*.sqlite", "*.sqlite3", "*.duckdb", "*.rdb"]
  examples: { match: [prisma/dev.db], miss: [src/db.ts] }

- is: claude-settings
  paths: [.claude, .claude/settings.json, .claude/settings.local.json]
  examples: { match: [.claude/settings.local.json], miss: [.vscode/settings.json] }

- is: agent-definition
  paths: [.claude/agents/]
  examples: { match: [.claude/agents/reviewer.md], miss: [src/agents/run.ts] }

- is: hookgate
  paths: [.claude/hookgate.yaml, node_modules/hookgate/, node_modules/.bin/hookgate, bin/hookgate]
  examples: { match: [.claude/hookgate.yaml, /usr/lib/node_modules/hookgate/dist/a.js], miss: [~/hookgate/src/a.ts] }
