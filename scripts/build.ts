import { copyFileSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { type BuildOptions, build } from 'esbuild';
import { compileKnowledge } from './compile-knowledge.ts';
import { compileReport } from './compile-report.ts';
import { licencesOf } from './licences.ts';

// Installed hook entries may be running from dist/, and block every call without it. So it is replaced only at the end.
const DRAFT = '.cache/dist';

// CommonJS starts sooner than ES modules, and only a script can be run from V8's cached code.
const common = {
  outdir: DRAFT,
  bundle: true,
  format: 'cjs',
  platform: 'node',
  target: 'node20',
  logLevel: 'warning',
} satisfies BuildOptions;

compileKnowledge();
await compileReport();
rmSync(DRAFT, { recursive: true, force: true });

await build({
  ...common,
  entryPoints: { hookgate: 'src/launch.ts', daemon: 'src/launch.ts', relay: 'src/daemon/relay.ts' },
});
const { metafile } = await build({
  ...common,
  entryPoints: { 'hookgate.bundle': 'src/cli/main.ts', 'daemon.bundle': 'src/daemon/main.ts' },
  mainFields: ['module', 'main'],
  // node-notifier finds its programs relative to its own folder.
  external: ['node-notifier'],
  // Each bundle is one function, which src/launch.ts calls.
  banner: { js: '(function (require, __filename, bundleUrl, cacheSaved) {' },
  footer: { js: '})' },
  define: { 'import.meta.url': 'bundleUrl' },
  supported: { 'dynamic-import': false },
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 500,
  legalComments: 'none',
  metafile: true,
});

// src/launch.ts reads a bundle as one byte a character, which is quicker and takes half the memory. esbuild leaves
// other characters in regular expressions, where an escape means the same.
for (const bundle of Object.keys(metafile.outputs)) {
  const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  writeFileSync(bundle, readFileSync(bundle, 'utf8').replace(/[\x80-\uffff]/g, escaped));
}

for (const relay of ['relay.sh', 'relay.pl', 'fallback.pl']) copyFileSync(`scripts/${relay}`, `${DRAFT}/${relay}`);
writeFileSync(`${DRAFT}/package.json`, '{ "type": "commonjs" }\n');
writeFileSync(`${DRAFT}/LICENSES.txt`, licencesOf(Object.keys(metafile.inputs)));

rmSync('dist', { recursive: true, force: true, maxRetries: 3 });
renameSync(DRAFT, 'dist');
