import { dirname } from 'node:path';
import { quote } from '../../core/quote.ts';
import { fitsWildcard } from '../../core/wildcard.ts';
import { derive, type Word } from '../../shell/word.ts';
import { absolute } from '../frame.ts';
import { type Arguments, hasOption, parseArguments, valuesOf } from '../programs/arguments.ts';
import type { Running } from '../running.ts';
import { runScript, scriptAt } from './files.ts';
import { type Manifest, nearestManifest, parseManifest, workspaceManifests } from './manifests.ts';

const FOLDER = ['--prefix', '-C', '--dir', '--cwd'];
const SELECTOR = ['--workspace', '--filter', '-F'];
const VALUES = [
  ...FOLDER,
  ...SELECTOR,
  '--loglevel',
  '--reporter',
  '--registry',
  '--script-shell',
  '--workspace-concurrency',
];

const RUN = new Set(['run', 'run-script', 'rum', 'urn']);
const SHORTHANDS = new Map([
  ...['test', 't', 'tst'].map((command) => [command, 'test'] as const),
  ...['start', 'stop', 'restart'].map((command) => [command, command] as const),
]);
const INSTALL = ['preinstall', 'install', 'postinstall', 'prepare'];
/** The project's own scripts that other commands run on the way. */
const LIFECYCLES = new Map([
  ...['install', 'i', 'ci'].map((command) => [command, INSTALL] as const),
  ['publish', ['prepublishOnly', 'prepack', 'prepare', 'postpack', 'publish', 'postpublish']],
  ['pack', ['prepack', 'prepare', 'postpack']],
]);

/** What pnpm, yarn and bun take for their own commands. Any other word is a script or an installed program. */
const OWN_COMMANDS = new Set(
  `access add approve-builds audit autoclean bin c cache cat-file check ci config constraints create dedupe deploy dlx doctor
  env exec explain fetch get global help i import info init install la licenses link list ll ln login logout ls npm outdated
  owner pack patch patch-commit plugin pm policies prune publish rb rebuild remove rm root s search self-update set setup show
  store tag team un uninstall unlink unplug unpublish up update upgrade upgrade-interactive v version versions view whoami why
  workspace workspaces x`.split(/\s+/),
);

/** Follows npm, pnpm, yarn and bun into the scripts of package.json. */
export function readPackageManager(step: Running): void {
  const { run } = step;
  const { args, command, name, rest, selectors } = parseInvocation(run.program, run.words.slice(1));
  if (hasOption(args, '--help', '-h', '--version', '-v', '-g', '--global')) return;
  const [given] = valuesOf(args, ...FOLDER);
  const folder = given ? absolute(given, run.cwd) : run.cwd;
  const manifests = folder === undefined ? [] : manifestsFor(step, folder, selectors);
  const skipsHooks = hasOption(args, '--ignore-scripts');

  if (name === undefined) {
    const hooks = skipsHooks || rest.length > 0 ? [] : (LIFECYCLES.get(command) ?? []);
    for (const manifest of manifests) for (const hook of hooks) runEntry(step, manifest, hook, [], false);
    return;
  }
  const spelled = (...start: string[]) => [...[run.program, ...start].map((text) => ({ text })), name, ...rest];
  const owners = manifests.filter(({ scripts }) => scripts.has(name.text));
  if (RUN.has(command) || owners.length > 0 || SHORTHANDS.has(name.text)) run.spellings.push(spelled('run'));
  if (run.program === 'npm' ? SHORTHANDS.has(name.text) : !OWN_COMMANDS.has(name.text)) run.spellings.push(spelled());

  const passed = run.program === 'npm' || rest[0]?.text !== '--' ? rest : rest.slice(1);
  for (const manifest of owners) {
    if (!skipsHooks) runEntry(step, manifest, `pre${name.text}`, []);
    runEntry(step, manifest, name.text, passed);
    if (!skipsHooks) runEntry(step, manifest, `post${name.text}`, []);
  }
  const isProgram =
    run.program !== 'npm' && !SHORTHANDS.has(name.text) && !(run.program === 'bun' && /[./]/.test(name.text));
  if (owners.length === 0 && isProgram) step.start([name, ...passed], { cwd: given, transparent: true });
}

interface PackageCommand {
  readonly args: Arguments;
  readonly command: string;
  /** The script or program to run. */
  readonly name?: Word;
  readonly rest: readonly Word[];
  readonly selectors: readonly string[];
}

function parseInvocation(program: string, words: readonly Word[]): PackageCommand {
  // npm takes its options anywhere before `--`. The others leave all that follows the script's name to the script.
  const grammar = program === 'npm' ? { values: [...VALUES, '-w'] } : { values: VALUES, optionsFirst: true };
  let args = parseArguments(words, grammar);
  const selectors: string[] = [];
  const take = () => {
    const [word, ...rest] = args.operands;
    const next = program === 'npm' ? { options: [], operands: rest } : parseArguments(rest, grammar);
    args = { options: [...args.options, ...next.options], operands: next.operands };
    return word?.text ?? '';
  };
  if (program === 'yarn' && args.operands[0]?.text === 'workspace' && take()) selectors.push(take());
  if (
    program === 'yarn' &&
    args.operands[0]?.text === 'workspaces' &&
    /^(run|foreach)$/.test(args.operands[1]?.text ?? '')
  ) {
    take();
    if (args.operands[0]?.text.startsWith('foreach')) take();
    selectors.push('*');
  }
  const command = args.operands[0]?.text ?? (program === 'yarn' ? 'install' : '');
  if (RUN.has(command)) take();
  selectors.push(...valuesOf(args, ...SELECTOR, '-w').map(({ text }) => text));
  if (selectors.length === 0 && hasOption(args, '-r', '--recursive', '--workspaces')) selectors.push('*');

  const [first, ...rest] = args.operands;
  const isOwn =
    program === 'npm' || OWN_COMMANDS.has(command) || (program === 'bun' && /^(test|build|repl)$/.test(command));
  const shorthand = program === 'bun' ? undefined : SHORTHANDS.get(command);
  const name = shorthand ? { text: shorthand } : RUN.has(command) || !isOwn ? first : undefined;
  return { args, command, name, rest, selectors };
}

function manifestsFor(step: Running, folder: string, selectors: readonly string[]): Manifest[] {
  if (selectors.length > 0) return workspaceManifests(step, folder, selectors);
  const manifest = nearestManifest(step, folder);
  return manifest ? [manifest] : [];
}

function runEntry(
  step: Running,
  { file, text: source, scripts }: Manifest,
  name: string,
  args: readonly Word[],
  transparent = true,
): void {
  const text = scripts.get(name);
  if (text === undefined) return;
  const script = scriptAt(step, file, source, name, (whole) => parseManifest(file, whole).scripts.get(name));
  const line = [text, ...args.map((word) => (word.glob ? word.text : quote(word.text)))].join(' ');
  runScript(step, derive(line, args), script, {
    cwd: { text: dirname(file) },
    via: `package.json (${name})`,
    transparent,
  });
}

/** `npm-run-all`, `run-s` and `run-p` run the scripts that fit their patterns. */
export function readScriptRunner(step: Running): void {
  const manifest = step.run.cwd === undefined ? undefined : nearestManifest(step, step.run.cwd);
  const running = step.frame.scripts.map(({ entry }) => entry);
  for (const { text } of step.run.args.operands) {
    const [pattern = ''] = text.split(' ', 1);
    for (const name of manifest?.scripts.keys() ?? []) {
      if (!fitsWildcard(pattern, name) || running.includes(name)) continue;
      step.start(
        ['npm', 'run', name].map((word) => ({ text: word })),
        { transparent: true },
      );
    }
  }
}
