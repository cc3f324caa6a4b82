import { basename, dirname, join, resolve } from 'node:path';
import { fitsWildcard } from '../../core/wildcard.ts';
import type { Step } from '../step.ts';
import { plainText } from './files.ts';

/** The parts of a package.json that say what runs. */
export interface Manifest {
  readonly file: string;
  readonly text: string;
  readonly name: string;
  readonly scripts: ReadonlyMap<string, string>;
  readonly workspaces: readonly string[];
}

/** A file that is not valid JSON has no scripts: the package manager refuses it too. */
export function parseManifest(file: string, text: string): Manifest {
  let json: { name?: unknown; scripts?: object; workspaces?: { packages?: unknown } } | undefined;
  try {
    json = JSON.parse(plainText(text));
  } catch {}
  const workspaces = json?.workspaces?.packages ?? json?.workspaces;
  return {
    file,
    text,
    name: String(json?.name ?? ''),
    scripts: new Map(Object.entries(json?.scripts ?? {}).filter(([, script]) => typeof script === 'string')),
    workspaces: Array.isArray(workspaces) ? workspaces.map(String) : [],
  };
}

function manifestIn(step: Step, folder: string): Manifest | undefined {
  const file = join(folder, 'package.json');
  const text = step.contents({ text: file })?.text;
  return text === undefined ? undefined : parseManifest(file, text);
}

/** The package that a folder belongs to. */
export function nearestManifest(step: Step, folder: string): Manifest | undefined {
  return manifestIn(step, folder) ?? (folder === '/' ? undefined : nearestManifest(step, dirname(folder)));
}

/** The packages of the workspace around a folder that fit any selector: a name, a folder or a pattern for either. */
export function workspaceManifests(step: Step, folder: string, selectors: readonly string[]): Manifest[] {
  const listed = step.contents({ text: join(folder, 'pnpm-workspace.yaml') })?.text;
  const patterns = listed
    ? [...listed.matchAll(/^[ \t]*-[ \t]*["']?([^"'\s]+)/gm)].map(([, pattern = '']) => pattern)
    : (manifestIn(step, folder)?.workspaces ?? []);
  if (patterns.length === 0) return folder === '/' ? [] : workspaceManifests(step, dirname(folder), selectors);

  const fits = ({ name, file }: Manifest, selector: string) => {
    const pattern = selector.replace(/^\.{3}\^?|\^?\.{3}$|[{}]/g, '');
    return (
      [name, basename(name)].some((each) => fitsWildcard(pattern, each)) ||
      fitsWildcard(resolve(folder, pattern), dirname(file))
    );
  };
  return patterns
    .flatMap((pattern) => foldersFitting(step, folder, pattern))
    .flatMap((each) => manifestIn(step, each) ?? [])
    .filter((manifest) => selectors.some((selector) => fits(manifest, selector)));
}

function foldersFitting({ scene }: Step, root: string, pattern: string): string[] {
  const within = (folder: string, name: string) =>
    name.includes('*') ? scene.world.list(folder).filter((each) => fitsWildcard(name, each)) : [name];
  return pattern
    .split('/')
    .reduce(
      (folders, name) => folders.flatMap((folder) => within(folder, name).map((each) => join(folder, each))),
      [root],
    );
}
