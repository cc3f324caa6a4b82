import { TOOLS, toolName } from '../claude/tools.ts';
import { didYouMean } from '../core/suggestion.ts';
import { type CommandPattern, parseCommandPattern } from './command-pattern.ts';
import { type Anchors, type PathPattern, parsePathPattern } from './path-pattern.ts';

/** A rule in Claude Code's syntax: `Tool` or `Tool(specifier)`. */
export type Pattern = { readonly text: string; readonly tool: string } & (
  | { readonly kind: 'tool' }
  | { readonly kind: 'command'; readonly command: CommandPattern }
  | { readonly kind: 'path'; readonly access: 'read' | 'edit'; readonly path: PathPattern }
  | { readonly kind: 'domain'; readonly domain: string }
  /** The name of an agent or skill, or `parameter:value`. A plugin's names hold a colon too, so it may be either. */
  | { readonly kind: 'input'; readonly specifier: string }
);

const SHELLS = ['Bash', 'Monitor', 'PowerShell'];
const READERS = ['Read', 'Grep', 'Glob', 'LS', 'NotebookRead'];
const EDITORS = ['Edit', 'Write', 'MultiEdit', 'NotebookEdit'];

/** Parameters that cannot be mistaken for the start of a command or a path. `Bash(timeout:*)` is the program. */
const PARAMETER =
  /^(run_in_background|dangerouslyDisableSandbox|description|replace_all|output_mode|offset|limit|pages):|^timeout:\d/;

/** Reads a rule. Throws an error that names the cause if it is malformed. */
export function parsePattern(rule: string, anchors: Anchors): Pattern {
  const text = rule.trim();
  const [, name, inside] = /^([\w*.-]+)\s*(?:\((.*)\))?$/s.exec(text) ?? [];
  if (!name) throw new Error(malformed(text));
  const tool = toolName(name);
  const specifier = inside?.trim() ?? '*';
  if (specifier === '') throw new Error(`"${text}" has empty brackets. Write "${tool}" to mean every use.`);
  if (specifier === '*') return { text, tool, kind: 'tool' };
  if (!PARAMETER.test(specifier)) {
    if (SHELLS.includes(tool)) {
      const command = parseCommandPattern(tool === 'PowerShell' ? specifier.toLowerCase() : specifier);
      return { text, tool, kind: 'command', command };
    }
    if (READERS.includes(tool) || EDITORS.includes(tool)) {
      const access = READERS.includes(tool) ? 'read' : 'edit';
      return { text, tool, kind: 'path', access, path: parsePathPattern(specifier, anchors) };
    }
  }
  if (tool === 'WebFetch' && specifier.startsWith('domain:')) {
    return { text, tool, kind: 'domain', domain: hostName(specifier.slice('domain:'.length).trim()) };
  }
  if (tool === 'WebFetch' && !specifier.startsWith('prompt:')) {
    throw new Error(`"${text}" names no domain. Write it as WebFetch(domain:example.com).`);
  }
  return { text, tool, kind: 'input', specifier };
}

/** A host in the form that patterns are held against. */
export function hostName(host: string): string {
  return host.toLowerCase().replace(/\.$/, '');
}

/** What to tell the author of a rule for a tool that the client does not have, as far as is known. */
export function unknownTool({ tool, text }: Pattern): string | undefined {
  if (TOOLS.includes(tool) || tool.startsWith('mcp__') || tool.includes('*')) return undefined;
  return `"${text}" names no known tool.${didYouMean(tool, TOOLS)}`;
}

function malformed(text: string): string {
  if (/^[\w*.-]+\s*\(/.test(text)) return `"${text}" does not end with a closing bracket.`;
  return `"${text}" is not a rule. Write a tool's name, or a tool with a pattern${text && `, as in Bash(${text})`}.`;
}
