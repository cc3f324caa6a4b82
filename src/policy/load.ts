import { resolve } from 'node:path';
import { LRUCache } from 'lru-cache';
import { settingsFilesAt } from '../claude/permissions.ts';
import { type Files, fromFiles } from '../core/file-cache.ts';
import type { Site } from '../core/locations.ts';
import { describeProblem } from '../core/problem.ts';
import { realPath } from '../core/real-path.ts';
import { parseJson, parseYaml } from './document.ts';
import { layerOf } from './layer.ts';
import { merge } from './merge.ts';
import type { Anchors } from './path-pattern.ts';
import type { Policy } from './policy.ts';
import { policySchema, settingsSchema } from './schema.ts';
import { readSource } from './source-file.ts';
import { isTrusted, projectPolicyFile, trustFile } from './trust.ts';

export interface LoadOptions {
  /** Keep no copy of the files as their last good version. */
  readonly readOnly?: boolean;
  /** A file to read in place of the user's policy. */
  readonly draft?: string;
}

const POLICY = { parse: parseYaml, schema: policySchema };
const SETTINGS = { parse: parseJson, schema: settingsSchema };
const loaders = new LRUCache<string, () => Policy>({ max: 64 });

/** The policy in force at a site. A file that was saved counts from the next call on. */
export function loadPolicy(site: Site, options: LoadOptions = {}): Policy {
  const { locations, project } = site;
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
  return load();
}

/** The anchors of the paths in a rule. `root` is what a single leading `/` means. */
export function anchorsAt({ locations, project }: Site, root = project): Anchors {
  const both = (folder: string) => [...new Set([folder, realPath(folder)])];
  return { project: both(project), home: both(locations.home), source: both(root) };
}

function read(site: Site, { readOnly = false, draft }: LoadOptions, files: Files): Policy {
  const { locations, project } = site;
  const shelf = { files, state: locations.state, readOnly: readOnly || draft !== undefined };
  const own = (
    [
      ['managed', locations.managedPolicy],
      ['user', draft ? resolve(draft) : locations.userPolicy],
      ['project', projectPolicyFile(project)],
    ] as const
  ).flatMap(([layer, file]) => {
    const source = readSource(file, POLICY, shelf);
    if (!source) return [];
    const trusted = layer !== 'project' || (files.text(trustFile(site)) !== undefined && isTrusted(site, source.text));
    return [{ source, standing: { layer, mayLoosen: trusted && !source.broken, anchors: anchorsAt(site) } }];
  });
  const settings = settingsFilesAt(site, files).flatMap((each) => {
    const source = readSource(each.file, SETTINGS, shelf);
    return source ? [{ ...each, source }] : [];
  });

  const managedOnly = settings.some(
    ({ scope, source }) => scope === 'managed' && source.content.allowManagedPermissionRulesOnly,
  );
  const broken = [...own, ...settings].find(({ source }) => source.broken)?.source.problems[0];
  const build = (loosening: readonly string[]): Policy => {
    const policy = merge([
      ...own.map(({ source, standing }) => layerOf(source, standing)),
      ...settings.map(({ source, scope, root }) =>
        layerOf(source, {
          layer: scope === 'managed' ? 'managed' : 'claude',
          mayLoosen: loosening.includes(scope),
          anchors: anchorsAt(site, root),
          fromClient: true,
        }),
      ),
    ]);
    const added = settings.flatMap(
      ({ scope, source }) => (loosening.includes(scope) && source.content.permissions?.additionalDirectories) || [],
    );
    return {
      ...policy,
      project,
      permissions: policy.permissions.filter(
        ({ decision, layer }) => !managedOnly || decision !== 'allow' || layer === 'managed',
      ),
      addedFolders: added.map((folder) =>
        resolve(
          project,
          folder.replace(/^~(?=\/|$)/, () => locations.home),
        ),
      ),
      degraded: broken && {
        rule: 'policy.broken',
        decision: 'ask',
        layer: own.some(({ source, standing }) => source.broken && standing.layer === 'managed')
          ? 'managed'
          : 'built-in',
        reason: describeProblem(broken),
      },
    };
  };

  const policy = build(['managed', 'user']);
  const local = settings.find(({ scope }) => scope === 'local')?.source;
  const loosens =
    local?.content.permissions?.allow?.length || local?.content.permissions?.additionalDirectories?.length;
  return local && loosens
    ? { ...policy, personal: { file: local.file, policy: build(['managed', 'user', 'local']) } }
    : policy;
}
