import { TOOLS, toolName } from './tools.ts';

const BY_LOWER_CASE = new Map([...TOOLS, 'Task'].map((tool) => [tool.toLowerCase(), toolName(tool)]));

const BOOKKEEPING = new Set(
  `SendMessage SubagentHandback ReportFindings StructuredOutput ToolSearch ListAgents ExitPlanMode TodoRead TodoWrite
   TaskCreate TaskGet TaskList TaskOutput TaskStop TaskUpdate BashOutput KillBash KillShell`.split(/\s+/),
);

const LOOKING = new Set(
  `Read Grep Glob LS LSP NotebookRead WebFetch WebSearch AskUserQuestion Skill CronList EnterPlanMode
   ListMcpResourcesTool ReadMcpResourceTool`.split(/\s+/),
);

/** Whether the client gives a tool to agents for its own needs, whatever their definition lists. */
export function isBookkeeping(tool: string): boolean {
  return BOOKKEEPING.has(tool);
}

/** Whether a tool changes nothing, whatever its input. A skill's commands are judged as they run. */
export function onlyLooks(tool: string): boolean {
  return LOOKING.has(tool) || isBookkeeping(tool);
}

/** `Bash (npm test*)` must not come apart into all of Bash and a stray specifier. A remark such as `Read (logs)` may. */
const SPACED_SPECIFIER = /\b(Bash|PowerShell) +\(/gi;

/** Splits at the commas and spaces that are outside parentheses, and drops the marks of a YAML list. */
function entriesOf(list: string): string[] {
  const entries = [''];
  let depth = 0;
  for (const char of list.replace(SPACED_SPECIFIER, '$1(')) {
    if (char === '(') depth++;
    if (depth === 0 && /[\s,"'[\]]/.test(char)) entries.push('');
    else entries[entries.length - 1] += char;
    if (char === ')' && depth > 0) depth--;
  }
  return entries.filter((entry) => entry && entry !== '-');
}

/** A list of tools as permission rules, with names in the client's letter case, and the names that it does not have. */
export function readToolList(list: string): { rules: string[]; unknown: string[] } {
  const rules: string[] = [];
  const unknown: string[] = [];
  for (const entry of entriesOf(list)) {
    const [name = ''] = entry.split('(', 1);
    const specifier = entry.slice(name.length);
    const tool = /^mcp__/i.test(name) ? `mcp${name.slice(3)}` : BY_LOWER_CASE.get(name.toLowerCase());
    if (!tool) unknown.push(name || entry);
    else if (tool === 'Agent') rules.push(...specifier.split(',').map((type) => agentRule(type)));
    else rules.push(...specifier.split(/(?<=\*), */).map((piece, _, all) => ruleOf(tool, piece, all.length)));
  }
  return { rules, unknown };
}

/** `Agent(a, b)` names the agents that may be started. */
function agentRule(piece: string): string {
  const type = piece.replace(/[()]/g, '').trim();
  return type ? `Agent(${type})` : 'Agent';
}

/** `Bash(git add:*, git status:*)` is two rules. */
function ruleOf(tool: string, piece: string, pieces: number): string {
  return pieces === 1 ? tool + piece : `${tool}(${piece.replace(/^\(|\)$/g, '')})`;
}
