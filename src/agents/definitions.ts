import { LRUCache } from 'lru-cache';
import { type AgentFile, readAgentFile, type ToolList } from '../claude/agent-file.ts';
import { type AgentSource, agentSources, disabledPlugins, misnamedFolders } from '../claude/agent-folders.ts';
import type { Agent } from '../core/call.ts';
import { fromFiles } from '../core/file-cache.ts';
import type { Site } from '../core/locations.ts';
import { shortPath } from '../core/paths.ts';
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

/** A file, and what it says now. */
interface Entry extends AgentSource {
  read(): Reading;
}

const catalogues = new LRUCache<string, () => Entry[]>({ max: 50 });

function entriesAt(site: Site): Entry[] {
  const key = [site.project, site.locations.claude, site.locations.claudeManaged].join('\0');
  const load =
    catalogues.get(key) ??
    fromFiles((files) => agentSources(site, files).map((source) => ({ ...source, read: readerOf(source, site) })));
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

/** The file that each running subagent was found in, and the files that there were to choose from. */
const origins = new LRUCache<string, { entry: Entry; among: readonly Entry[] }>({ max: 1000 });

/**
 * The definition in force for an agent. Any file may have been given its name, so a search costs a stat for each.
 * A running subagent keeps to its own file for as long as that has the name and no file comes or goes.
 */
export function definitionOf({ id, type }: Agent, site: Site): Definition | undefined {
  if (type === undefined) return undefined;
  const among = entriesAt(site);
  const origin = id === undefined ? undefined : origins.get(id);
  const kept = origin?.among === among ? origin.entry.read().definition : undefined;
  if (kept?.type === type) return kept;

  const wanted = type.toLowerCase();
  let inOtherCase: Definition | undefined;
  for (const entry of among.toReversed()) {
    const definition = wanted.startsWith(entry.prefix.toLowerCase()) ? entry.read().definition : undefined;
    if (definition?.type === type) {
      if (id !== undefined) origins.set(id, { entry, among });
      return definition;
    }
    if (definition?.type.toLowerCase() === wanted) inOtherCase ??= definition;
  }
  return inOtherCase;
}

/** What the client offers. A plugin that the settings turn off keeps its limits, as a flag can turn it on again. */
function offeredAt(site: Site): Entry[] {
  const disabled = fromFiles((files) => disabledPlugins(site, files))();
  return entriesAt(site).filter(({ plugin }) => !plugin || !disabled.includes(plugin));
}

/** Every definition in force. */
export function definitionsOf(site: Site): Definition[] {
  const all = offeredAt(site).flatMap(({ read }) => read().definition ?? []);
  return [...new Map(all.map((definition) => [definition.type, definition])).values()];
}

/** The files that define agents, or would if they loaded. */
export function definitionFiles(site: Site): string[] {
  return entriesAt(site).map(({ file }) => file);
}

/** Why definitions do not load, or do not mean what they seem to. */
export function definitionProblems(site: Site): Problem[] {
  const winners = new Map(definitionsOf(site).map((definition) => [definition.type, definition]));
  const inFiles = offeredAt(site).flatMap(({ file, read }) => {
    const { definition, problems } = read();
    const winner = definition && winners.get(definition.type);
    if (!winner || winner.file === file) return problems;
    const message = `Not used: ${shortPath(winner.file, site.project, site.locations.home)} has the name "${winner.name}" too, and wins.`;
    return [...problems, { file, line: definition.nameLine, message }];
  });
  return [...inFiles, ...fromFiles((files) => misnamedFolders(site, files))()];
}
