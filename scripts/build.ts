import { copyFileSync, rmSync } from 'node:fs';
import { build } from 'esbuild';
import { compileKnowledge } from './compile-knowledge.ts';
import { compileReport } from './compile-report.ts';

compileKnowledge();
await compileReport();
rmSync('dist', { recursive: true, force: true });
await build({
  entryPoints: { hookgate: 'src/cli/main.ts', daemon: 'src/daemon/main.ts', relay: 'src/daemon/relay.ts' },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  // node-notifier finds its programs relative to its own folder.
  external: ['node-notifier'],
  // write-file-atomic makes its temporary names from this.
  define: { __filename: 'import.meta.url' },
  banner: {
    js: "import { createRequire as bundleRequire } from 'node:module'; const require = bundleRequire(import.meta.url);",
  },
  logLevel: 'warning',
});
for (const relay of ['relay.sh', 'relay.pl']) copyFileSync(`scripts/${relay}`, `dist/${relay}`);
