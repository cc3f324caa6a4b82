import { resolve } from 'node:path';
import type { Settings } from '../core/git-questions.ts';
import type { Environment } from '../core/locations.ts';
import { findCheckout, type Layout } from './layout.ts';
import { spawnGit } from './process.ts';
import { settingsOf } from './settings.ts';

// Before 2.36, git takes `core.fsmonitor=false` for a command. An empty value is off in every version.
const INERT_SETTINGS = [
  'core.fsmonitor=',
  'core.hooksPath=/dev/null',
  'log.showSignature=false',
  'core.quotePath=false',
];

const DIFF_FLAGS = ['--no-ext-diff', '--no-textconv', '--ignore-submodules=dirty', '--submodule=short'];

/** Flags that keep a subcommand from running diff drivers, and from starting a git that obeys a submodule's settings. */
const INERT_FLAGS: Readonly<Record<string, readonly string[]>> = {
  status: ['--ignore-submodules=dirty'],
  ...Object.fromEntries(
    ['diff', 'diff-files', 'diff-index', 'diff-tree', 'log', 'show'].map((name) => [name, DIFF_FLAGS]),
  ),
};

/** A checkout that git can be run in. It reads the configuration once, so open it anew for each job. */
export interface Repository extends Layout {
  readonly settings: Settings;
  /** What git prints. It rejects if git is missing, fails, or passes the limit on time or output. */
  bytes(args: readonly string[], input?: string | Buffer): Promise<Buffer>;
  /** The same as text, without the last newline. */
  text(args: readonly string[], input?: string | Buffer): Promise<string>;
  /** The submodule or other repository whose root is at this path from the root. */
  open(name: string): Promise<Repository | undefined>;
}

/**
 * The one way that hookgate runs git: nothing that the repository configures is run, and no remote is contacted.
 * Gives nothing for a path outside any checkout.
 */
export async function openRepository(path: string, env: Environment): Promise<Repository | undefined> {
  const layout = findCheckout(path);
  if (!layout) return undefined;
  const settings = await settingsOf(layout, env);
  const overrides = [...INERT_SETTINGS, ...disarm(settings)].flatMap((setting) => ['-c', setting]);
  const bytes: Repository['bytes'] = ([name = '', ...args], input) =>
    spawnGit([`--work-tree=${layout.root}`, ...overrides, name, ...(INERT_FLAGS[name] ?? []), ...args], {
      cwd: layout.root,
      env,
      input,
    });
  const text: Repository['text'] = async (args, input) => (await bytes(args, input)).toString().replace(/\n$/, '');
  const open: Repository['open'] = async (name) => {
    const root = resolve(layout.root, name);
    return root.startsWith(`${layout.root}/`) && findCheckout(root)?.root === root
      ? openRepository(root, env)
      : undefined;
  };
  return { ...layout, settings, bytes, text, open };
}

/** Filters and configured hooks have no common switch, so each is switched off by its name. */
function disarm(settings: Settings): string[] {
  const sections = new Set(Object.keys(settings).flatMap((key) => /^(?:filter|hook)\..*(?=\.)/s.exec(key) ?? []));
  return [...sections].flatMap((section) => {
    if (/[=\uFFFD]/.test(section)) throw new Error(`git's setting ${section} cannot be switched off`);
    return ['clean=', 'smudge=', 'process=', 'required=false', 'enabled=false'].map((off) => `${section}.${off}`);
  });
}
