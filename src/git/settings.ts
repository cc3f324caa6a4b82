import { dirname, isAbsolute } from 'node:path';
import { LRUCache } from 'lru-cache';
import { isUnchanged, statOf, TICK_MS } from '../core/file-cache.ts';
import type { Settings } from '../core/git-questions.ts';
import type { Environment } from '../core/locations.ts';
import { fromHome } from '../core/paths.ts';
import type { Layout } from './layout.ts';
import { fields, spawnGit } from './process.ts';

/** Reading the configuration is no work, so a git that is slow at it is given up on early. */
const TIME_LIMIT_MS = 3000;
/** Where the system's file is depends on how git was built, so a new one may be noticed only after this long. */
const KEPT_MS = 10 * 60_000;

interface Entry {
  readonly file: string;
  readonly key: string;
  readonly value: string;
}

const kept = new LRUCache<string, { settings: Settings; holds(): boolean }>({ max: 64, ttl: KEPT_MS });

/** The configuration in force in a folder, which need not be in a checkout. */
export async function readSettings(folder: string, env: Environment): Promise<Settings> {
  return byKey(await listEntries(folder, env));
}

/** A checkout's configuration. Git is started for it only when a file that it may come from has changed. */
export async function settingsOf(layout: Layout, env: Environment): Promise<Settings> {
  const key = JSON.stringify([layout, env.PATH, env.HOME, env.XDG_CONFIG_HOME]);
  const known = kept.get(key);
  if (known?.holds()) return known.settings;
  const start = Date.now();
  const entries = await listEntries(layout.root, env);
  const settings = byKey(entries);
  const seen = sourcesOf(entries, layout, env)?.map((file) => ({ file, stats: statOf(file) }));
  // A file that changed or went while git was reading may have been read as it was before.
  const isSettled = seen?.every(({ file, stats }) =>
    stats ? stats.ctimeMs < start - TICK_MS : !entries.some((entry) => entry.file === file),
  );
  if (seen && isSettled)
    kept.set(key, { settings, holds: () => seen.every(({ file, stats }) => isUnchanged(stats, statOf(file))) });
  return settings;
}

async function listEntries(folder: string, env: Environment): Promise<Entry[]> {
  const args = ['config', '--list', '--show-origin', '-z'];
  const listing = fields((await spawnGit(args, { cwd: folder, env, limitMs: TIME_LIMIT_MS })).toString());
  const entries: Entry[] = [];
  for (let at = 0; at < listing.length; at += 2) {
    const [key = '', ...lines] = listing[at + 1]?.split('\n') ?? [];
    const file = from(folder, listing[at]?.slice('file:'.length) ?? '');
    entries.push({ file, key, value: lines.length > 0 ? lines.join('\n') : 'true' });
  }
  return entries;
}

function byKey(entries: readonly Entry[]): Settings {
  const settings: Record<string, string[]> = {};
  for (const { key, value } of entries) {
    settings[key] ??= [];
    settings[key].push(value);
  }
  return settings;
}

/** Every file that git read, or would read if it were there. Nothing, if the settings hang on more than those. */
function sourcesOf(entries: readonly Entry[], { gitDir, commonDir }: Layout, env: Environment): string[] | undefined {
  const { HOME: home = '/' } = env;
  const includes = entries.filter(({ key }) => /^include(if\..*)?\.path$/s.test(key));
  const isPlain = ({ key, value }: Entry) => !key.startsWith('includeif.onbranch:') && !/^~[^/]|^%|\uFFFD/.test(value);
  // Git passes over the settings of a repository that another user owns, until it is handed over.
  const isObeyed = entries.some(({ file }) => file === `${commonDir}/config`);
  if (!isObeyed || !includes.every(isPlain)) return undefined;
  return [
    ...new Set(entries.map(({ file }) => file)),
    ...includes.map(({ file, value }) => from(dirname(file), fromHome(value, home))),
    '/etc/gitconfig',
    `${home}/.gitconfig`,
    `${env.XDG_CONFIG_HOME || `${home}/.config`}/git/config`,
    `${gitDir}/config.worktree`,
  ];
}

/** Unlike `resolve`, this leaves `..` to the system, which follows links first. */
function from(folder: string, path: string): string {
  return isAbsolute(path) ? path : `${folder}/${path}`;
}
