import { basename } from 'node:path';
import type { Problem } from '../core/problem.ts';
import { didYouMean } from '../core/suggestion.ts';
import { type Field, readFrontmatter } from './agent-frontmatter.ts';
import { readToolList } from './agent-tools.ts';
import { TOOLS } from './tools.ts';

/** A list of tools, as permission rules. */
export interface ToolList {
  readonly rules: readonly string[];
  readonly line: number;
}

/** What an agent's file says about its limits. */
export interface AgentFile {
  readonly name: string;
  readonly nameLine?: number;
  readonly model?: string;
  /** A call must fit each of these lists. */
  readonly only: readonly ToolList[];
  readonly denied: readonly ToolList[];
  readonly access?: 'read-only' | 'no-edit';
  readonly worktree: boolean;
  /** The client lets it keep notes in a folder of its own, whatever its tools. */
  readonly memory: boolean;
}

/** The client's own agents, which have no file. */
export const BUILT_IN_AGENTS: readonly Pick<AgentFile, 'name' | 'access'>[] = [
  { name: 'general-purpose' },
  { name: 'Explore', access: 'no-edit' },
  { name: 'Plan', access: 'no-edit' },
];

const ALLOWING = ['tools', 'allowed-tools', 'allowedTools', 'allowed_tools'];
const DENYING = ['disallowedTools', 'disallowed-tools', 'disallowed_tools'];
const KEYS =
  `name description model permissionMode maxTurns skills mcpServers hooks memory background isolation color effort
  initialPrompt omitClaudeMd`
    .split(/\s+/)
    .concat(ALLOWING, DENYING);
const MODES = ['default', 'manual', 'acceptEdits', 'auto', 'dontAsk', 'bypassPermissions', 'plan', 'readOnly'];
const ACCESS: Record<string, AgentFile['access']> = { plan: 'no-edit', readonly: 'read-only' };
const EVERY_TOOL = /^(?:|\*|all|all tools|inherit|null|~)$/i;

type Report = (line: number | undefined, message: string) => void;

/** Reads an agent's file. There is no agent if the client would not load one. A plugin's is named after its file. */
export function readAgentFile(
  text: string,
  file: string,
  inPlugin = false,
): { agent?: AgentFile; problems: Problem[] } {
  const problems: Problem[] = [];
  const report: Report = (line, message) => problems.push({ file, line, message });
  const fields = readFrontmatter(text);
  if (fields === 'unclosed') report(1, 'Not loaded: the frontmatter is never closed. End it with a line of "---".');
  if (fields === 'missing' && !inPlugin && !/^readme\b/i.test(basename(file)))
    report(
      1,
      'Not loaded: there is no frontmatter. The first line must be "---", followed by a name, a description and "---".',
    );
  if (fields === 'unclosed' || (fields === 'missing' && !inPlugin)) return { problems };

  const given = fields === 'missing' ? [] : fields;
  const field = (key: string) => given.findLast((each) => each.key === key);
  const stem = basename(file, '.md');
  const name = field('name')?.text || (inPlugin ? stem : '');
  if (!name) {
    report(1, `Not loaded: it has no name. Add "name: ${stem}" to the frontmatter, on a line of its own.`);
    return { problems };
  }
  if (!field('description') && !inPlugin)
    report(1, 'It has no description, without which Claude Code does not offer it.');
  for (const { key, line } of given)
    if (!KEYS.includes(key)) report(line, `"${key}" is not a known key, so it has no effect.${didYouMean(key, KEYS)}`);

  const lists = (keys: string[]) => keys.flatMap((key) => toolListOf(field(key), report));
  const agent = {
    name,
    nameLine: field('name')?.line,
    model: field('model')?.text,
    only: lists(ALLOWING),
    denied: lists(DENYING),
    access: ACCESS[choiceOf(field('permissionMode'), MODES, report)],
    worktree: choiceOf(field('isolation'), ['worktree', 'remote', 'none'], report) === 'worktree',
    memory: field('memory') !== undefined,
  };
  return { agent, problems: problems.sort((a, b) => (a.line ?? 0) - (b.line ?? 0)) };
}

/** The value in lower case and without dashes, if it is one of the choices. */
function choiceOf(field: Field | undefined, choices: string[], report: Report): string {
  if (!field) return '';
  const { key, line, text } = field;
  const plain = text.toLowerCase().replace(/[-_]/g, '');
  if (choices.some((choice) => choice.toLowerCase() === plain)) return plain;
  report(line, `"${text}" is not a value of ${key}, so it has no effect.${didYouMean(text, choices)}`);
  return '';
}

function toolListOf(field: Field | undefined, report: Report): ToolList[] {
  if (!field) return [];
  const { key, line, text } = field;
  if (EVERY_TOOL.test(text)) return [];
  const { rules, unknown } = readToolList(text);
  // The client ignores these keys, so nothing has ever shown their author that the list is wrong.
  const isVoid = unknown.length > 0 && key !== 'tools' && ALLOWING.includes(key);
  const outcome = isVoid ? `, so ${key} is not enforced` : '';
  for (const name of unknown) report(line, `"${name}" is not a known tool${outcome}.${didYouMean(name, TOOLS)}`);
  return isVoid ? [] : [{ rules, line }];
}
