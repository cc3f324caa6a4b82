import { resolve } from 'node:path';
import { LRUCache } from 'lru-cache';
import { settingsFilesAt } from '../claude/permissions.ts';
import { type Files, fromFiles } from '../core/file-cache.ts';
import type { Site } from '../core/locations.ts';
import { fromHome } from '../core/paths.ts';
import { describeProblem } from '../core/problem.ts';
import { realPath } from '../core/real-path.ts';
import { parseJson, parseYaml } from './document.ts';
import { layerOf, type Standing } from './layer.ts';
import { merge } from './merge.ts';
import type { Anchors } from './path-pattern.ts';
import type { Policy } from './policy.ts';
import { type PolicyFile, policySchema, type Settings, settingsSchema } from './schema.ts';
import { readSource, type Shelf, type SourceFile } from './source-file.ts';
import { isTrusted, projectPolicyFile, trustFile } from './trust.ts';

interface LoadOptions {
  /** Keep no copy of the files as their last good version. */
  readonly readOnly?: boolean;
  /** A file to read in place of the user's policy. */
  readonly draft?: string;
}

const POLICY = { parse: parseYaml, schema: policySchema };
const SETTINGS = { parse: parseJson, schema: settingsSchema, isShared: true };
const loaders = new LRUCache<string, () => Policy>({ max: 64 });
const usualLoaders = new WeakMap<Site, () => Policy>();

/** The policy in force at a site. A file that was saved counts from the next call on. */
export function loadPolicy(site: Site, options?: LoadOptions): Policy {
  if (options) return loaderFor(site, options)();
  const load = usualLoaders.get(site) ?? loaderFor(site, {});
  usualLoaders.set(site, load);
  return load();
}

function loaderFor({ locations, project }: Site, options: LoadOptions): () => Policy {
  const key = [
    project,
    locations.state,
    locations.claude,
    locations.userPolicy,
    locations.managedPolicy,
    options.readOnly,
    options.draft,
  ].join('\0');
  let load = loaders.get(key);
  if (!load) {
    load = fromFiles((files) => read({ locations, project, env: {} }, options, files));
    loaders.set(key, load);
  }
  return load;
}

/** The anchors of the paths in a rule. `root` is what a single leading `/` means. */
export function anchorsAt({ locations, project }: Site, root = project): Anchors {
  const both = (folder: string) => [...new Set([folder, realPath(folder)])];
  return { project: both(project), home: both(locations.home), source: both(root) };
}

/** A file in force, and its place among the layers. */
interface Placed {
  readonly source: SourceFile<PolicyFile & Settings>;
  readonly standing: Standing;
}

function read(site: Site, { readOnly = false, draft }: LoadOptions, files: Files): Policy {
  const shelf = { files, state: site.locations.state, readOnly: readOnly || draft !== undefined };
  const own = readPolicies(site, shelf, draft);
  const settings = settingsFilesAt(site, files).flatMap(({ file, scope, root }) => {
    const source = readSource(file, SETTINGS, shelf);
    const standing: Standing = {
      layer: scope === 'managed' ? 'managed' : 'claude',
      mayLoosen: scope === 'managed' || scope === 'user',
      anchors: anchorsAt(site, root),
      fromClient: true,
    };
    return source ? [{ source, standing, scope }] : [];
  });
  const policy = policyOf([...own, ...settings], site);

  const local = settings.find(({ scope }) => scope === 'local');
  const { allow, additionalDirectories } = local?.source.content.permissions ?? {};
  if (!local || !(allow?.length || additionalDirectories?.length)) return policy;
  const loosened = settings.map((each) =>
    each === local ? { ...each, standing: { ...each.standing, mayLoosen: true } } : each,
  );
  return { ...policy, personal: { file: local.source.file, policy: policyOf([...own, ...loosened], site) } };
}

function readPolicies(site: Site, shelf: Shelf, draft?: string): Placed[] {
  const { locations, project } = site;
  const places = [
    ['managed', locations.managedPolicy],
    ['user', draft ? resolve(draft) : locations.userPolicy],
    ['project', projectPolicyFile(project)],
  ] as const;
  return places.flatMap(([layer, file]) => {
    const source = readSource(file, POLICY, shelf);
    if (!source) return [];
    // The record is looked at through `files`, so that trusting counts from the next call.
    const trusted =
      layer !== 'project' || (shelf.files.text(trustFile(site)) !== undefined && isTrusted(site, source.text));
    return [{ source, standing: { layer, mayLoosen: trusted && !source.broken, anchors: anchorsAt(site) } }];
  });
}

function policyOf(files: readonly Placed[], { project, locations }: Site): Policy {
  const merged = merge(files.map(({ source, standing }) => layerOf(source, standing)));
  const managed = files.filter(({ standing }) => standing.layer === 'managed');
  const managedOnly = managed.some(({ source }) => source.content.allowManagedPermissionRulesOnly);
  const problem = files.find(({ source }) => source.broken)?.source.problems[0];
  return {
    ...merged,
    project,
    permissions: merged.permissions.filter(
      ({ decision, layer }) => !managedOnly || decision !== 'allow' || layer === 'managed',
    ),
    addedFolders: files
      .flatMap(
        ({ source, standing }) => (standing.mayLoosen && source.content.permissions?.additionalDirectories) || [],
      )
      .map((folder) => resolve(project, fromHome(folder, locations.home))),
    degraded: problem && {
      rule: 'policy.broken',
      decision: 'ask',
      layer: managed.some(({ source }) => source.broken) ? 'managed' : 'built-in',
      reason: describeProblem(problem),
    },
  };
}
