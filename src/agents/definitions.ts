import { basename } from 'node:path';
import { LRUCache } from 'lru-cache';
import { type AgentFile, readAgentFile, type ToolList } from '../claude/agent-file.ts';
import { type AgentSource, agentSources, misnamedFolders } from '../claude/agent-folders.ts';
import { fromFiles } from '../core/file-cache.ts';
import type { Site } from '../core/locations.ts';
import { causeOf, type Problem } from '../core/problem.ts';
import { anchorsAt } from '../policy/load.ts';
import type { Anchors } from '../policy/path-pattern.ts';
import { type Pattern, parsePattern } from '../policy/pattern.ts';

/** An agent's file, read. */
export interface Definition extends Omit<AgentFile, 'only' | 'denied'>, AgentSource {
  readonly type: string;
  readonly only: readonly (readonly Pattern[])[];
  readonly denied: readonly Pattern[];
}

interface Reading {
  readonly definition?: Definition;
  readonly problems: readonly Problem[];
}

interface Catalogue {
  readonly entries: readonly { readonly file: string; read(): Reading }[];
  /** For each type that was asked for, the files that define it or that could once they are mended. */
  readonly candidates: LRUCache<string, (() => Reading)[]>;
}

/** How soon it is noticed that a file was given another agent's name. Every other change shows at once. */
const RENAME_NOTICED_MS = 1000;

const catalogues = new LRUCache<string, () => Catalogue>({ max: 50 });

function catalogueOf(site: Site): Catalogue {
  const key = [site.project, site.locations.claude, site.locations.claudeManaged].join('\0');
  const load =
    catalogues.get(key) ??
    fromFiles((files) => ({
      entries: agentSources(site, files).map((source) => ({ file: source.file, read: readerOf(source, site) })),
      candidates: new LRUCache<string, (() => Reading)[]>({ max: 500, ttl: RENAME_NOTICED_MS, ttlResolution: 0 }),
    }));
  catalogues.set(key, load);
  return load();
}

function readerOf(source: AgentSource, site: Site): () => Reading {
  return fromFiles((files) => {
    try {
      return readDefinition(files.text(source.file) ?? '', source, anchorsAt(site));
    } catch (error) {
      return { problems: [{ file: source.file, message: `Not loaded: ${causeOf(error)}.` }] };
    }
  });
}

function readDefinition(text: string, source: AgentSource, anchors: Anchors): Reading {
  const { agent, problems } = readAgentFile(text, source.file, source.origin === 'plugin');
  if (!agent) return { problems };
  const patternsOf = ({ rules, line }: ToolList) =>
    rules.flatMap((rule) => {
      try {
        return [parsePattern(rule, anchors)];
      } catch (error) {
        problems.push({ file: source.file, line, message: causeOf(error) });
        return [];
      }
    });
  const [only, denied] = [agent.only.map(patternsOf), agent.denied.flatMap(patternsOf)];
  return { definition: { ...agent, ...source, type: source.prefix + agent.name, only, denied }, problems };
}

/** The definition in force for a type. The cost does not grow with the number of agents. */
export function definitionOf(type: string, site: Site): Definition | undefined {
  const { entries, candidates } = catalogueOf(site);
  const wanted = type.toLowerCase();
  const defines = ({ definition }: Reading) => definition?.type.toLowerCase() === wanted;
  let reads = candidates.get(wanted);
  if (!reads) {
    reads = entries
      .filter(({ file, read }) =>
        [read()].some((it) => defines(it) || !it.definition || basename(file, '.md') === type),
      )
      .map(({ read }) => read);
    candidates.set(wanted, reads);
  }
  const found = reads.map((read) => read()).filter(defines);
  return (found.findLast(({ definition }) => definition?.type === type) ?? found.at(-1))?.definition;
}

/** Every definition in force. */
export function definitionsOf(site: Site): Definition[] {
  const all = catalogueOf(site).entries.flatMap(({ read }) => read().definition ?? []);
  return [...new Map(all.map((definition) => [definition.type, definition])).values()];
}

/** The files that define agents, or would if they loaded. */
export function definitionFiles(site: Site): string[] {
  return catalogueOf(site).entries.map(({ file }) => file);
}

/** Why definitions do not load, or do not mean what they seem to. */
export function definitionProblems(site: Site): Problem[] {
  const winners = new Map(definitionsOf(site).map((definition) => [definition.type, definition]));
  const inFiles = catalogueOf(site).entries.flatMap(({ file, read }) => {
    const { definition, problems } = read();
    const winner = definition && winners.get(definition.type);
    if (!winner || winner.file === file) return problems;
    const message = `Not used: ${winner.file} has the name "${winner.name}" too, and wins.`;
    return [...problems, { file, line: definition.nameLine, message }];
  });
  return [...inFiles, ...fromFiles((files) => misnamedFolders(site, files))()];
}
