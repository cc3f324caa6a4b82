import { basename, dirname, join, resolve } from 'node:path';
import * as z from 'zod';
import { type Files, statOf } from '../core/file-cache.ts';
import type { Site } from '../core/locations.ts';
import { isWithin } from '../core/paths.ts';
import type { Problem } from '../core/problem.ts';
import { nearest } from '../core/suggestion.ts';
import { settingsFilesAt } from './permissions.ts';

/** A file that may define an agent. */
export interface AgentSource {
  readonly file: string;
  readonly origin: 'plugin' | 'user' | 'project' | 'managed';
  /** What stands before the name in the agent's type: `plugin:` or `plugin:subfolder:`. */
  readonly prefix: string;
  /** The plugin's id, as the settings name it. */
  readonly plugin?: string;
}

const MAX_DEPTH = 8;
const WORKTREE = /^(.*?)\/\.claude\/worktrees\/[^/]+(?:\/\.claude\/worktrees\/[^/]+)*/;

const install = z.object({ installPath: z.string(), projectPath: z.string().optional() });
const installedSchema = z.object({ plugins: z.record(z.string(), z.union([z.array(install), install]).catch([])) });
const settingsSchema = z.object({ enabledPlugins: z.record(z.string(), z.unknown()) });
const manifestSchema = z.object({
  name: z.string().optional(),
  agents: z.union([z.string(), z.array(z.string())]).default([]),
});

/** Every file that may define an agent. Of two that give the same type, the later wins. */
export function agentSources(site: Site, files: Files): AgentSource[] {
  const { claude, claudeManaged } = site.locations;
  const from = (origin: AgentSource['origin'], folder: string) =>
    markdownUnder(join(folder, 'agents'), files).map((file) => ({ file, origin, prefix: '' }));
  return [
    ...pluginSources(site, files),
    ...from('user', claude),
    ...projectFolders(site).flatMap((folder) => from('project', folder)),
    ...from('managed', join(claudeManaged, '.claude')),
  ];
}

/** The `.claude` folders from the root of the checkout down to the project. */
function projectFolders({ project, locations }: Site): string[] {
  const folders: string[] = [];
  for (let folder = project; folder !== locations.home; folder = dirname(folder)) {
    folders.unshift(join(folder, '.claude'));
    if (folder === '/' || statOf(join(folder, '.git'))) break;
  }
  return folders.filter((folder) => folder !== locations.claude);
}

function markdownUnder(path: string, files: Files, depth = 0): string[] {
  if (path.endsWith('.md')) return [path];
  if (depth > MAX_DEPTH) return [];
  return files.list(path).flatMap((name) => markdownUnder(join(path, name), files, depth + 1));
}

function readJson<Shape>(file: string, schema: z.ZodType<Shape>, files: Files): Shape | undefined {
  try {
    return schema.parse(JSON.parse(files.text(file) ?? ''));
  } catch {
    // The client loads no plugin from a file that it cannot read either.
    return undefined;
  }
}

function pluginSources({ locations, project }: Site, files: Files): AgentSource[] {
  const installed = readJson(join(locations.claude, 'plugins/installed_plugins.json'), installedSchema, files);
  return Object.entries(installed?.plugins ?? {}).flatMap(([id, installs]) =>
    [installs]
      .flat()
      .filter(({ projectPath }) => !projectPath || isWithin(project, projectPath))
      .flatMap(({ installPath }) => {
        const manifest = readJson(join(installPath, '.claude-plugin/plugin.json'), manifestSchema, files);
        const plugin = manifest?.name ?? id.replace(/@.*/, '');
        const roots = ['agents', ...[manifest?.agents ?? []].flat()].map((path) => resolve(installPath, path));
        const prefixes = new Map<string, string>();
        for (const root of roots.reverse())
          for (const file of markdownUnder(root, files))
            prefixes.set(file, `${plugin}${dirname(file).slice(root.length).replaceAll('/', ':')}:`);
        return [...prefixes].map(([file, prefix]): AgentSource => ({ file, origin: 'plugin', prefix, plugin: id }));
      }),
  );
}

/** The ids of the plugins that the settings turn off. */
export function disabledPlugins(site: Site, files: Files): string[] {
  const settings = settingsFilesAt(site, files);
  const inOrder = ['user', 'project', 'local', 'managed'].flatMap((each) =>
    settings.filter(({ scope }) => scope === each),
  );
  const enabled = Object.assign(
    {},
    ...inOrder.map(({ file }) => readJson(file, settingsSchema, files)?.enabledPlugins),
  );
  return Object.keys(enabled).filter((id) => enabled[id] === false);
}

/** Folders that look as if they were meant to hold agents, and that the client does not read. */
export function misnamedFolders(site: Site, files: Files): Problem[] {
  return [site.locations.claude, ...projectFolders(site)].flatMap((parent) =>
    files
      .list(parent)
      .filter((name) => name !== 'agents' && (nearest(name, ['agents']) || /^sub[-_]?agents?$/i.test(name)))
      .map((name) => join(parent, name))
      .filter((folder) => statOf(folder)?.ino !== statOf(join(parent, 'agents'))?.ino)
      .filter((folder) => files.isFolder(folder) && markdownUnder(folder, files).some((file) => isAgent(file, files)))
      .map((file) => ({ file, message: `Not loaded: the folder must be named "agents", not "${basename(file)}".` })),
  );
}

function isAgent(file: string, files: Files): boolean {
  return !files.isFolder(file) && /^name:/m.test(files.text(file) ?? '');
}

/** The folders in which the client lets an agent keep its notes. */
export function memoryFolders(type: string, { locations, project }: Site): string[] {
  const parents = [join(locations.claude, 'agent-memory'), join(project, '.claude/agent-memory')];
  return [...parents, join(project, '.claude/agent-memory-local')].map((parent) =>
    join(parent, type.replace(/[:/]/g, '-')),
  );
}

/** The worktree that the client made around a folder, and the checkout that it was made from. */
export function clientWorktree(folder: string): { own: string; main: string } | undefined {
  const [own, main] = WORKTREE.exec(folder) ?? [];
  return own ? { own, main: main || '/' } : undefined;
}
