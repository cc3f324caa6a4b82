import { nearest } from '../core/suggestion.ts';
import { carriesCall } from './events.ts';
import { TOOLS, toolName } from './tools.ts';

/** Why a matcher in Claude Code's settings can match no call, with the mended form, or nothing if it can. */
export function whyNeverFires(event: string, matcher: string, commands: readonly string[]): string | undefined {
  if (!carriesCall(event) || matcher === '' || matcher === '*') return undefined;
  const start = `the matcher "${matcher}" never fires`;
  if (/^[\w|, ]+$/.test(matcher)) {
    const names = matcher.split(/[|,]/).map((name) => name.trim());
    const mended = names.map(mendName);
    if (mended.some((name, index) => name === names[index])) return undefined;
    return `${start}, since it is compared with a tool's exact name: write "${mended.join('|')}"`;
  }
  if (matchesSomeTool(matcher)) return undefined;
  const entries = commands.map((hook) => JSON.stringify({ matcher, hook })).join(', ');
  return /^\w+\(/.test(matcher)
    ? `${start}, since Claude Code matches only the tool's name. It works in hookgate's policy:\n  hooks: { ${event}: [${entries}] }`
    : `${start}, since as a regular expression it matches no tool's name: write names, such as "Edit|Write"`;
}

/** A name that is nowhere near a known one may be a tool of a newer client, and is left alone. */
function mendName(name: string): string {
  if (name.startsWith('mcp__')) return /^mcp__.+__./.test(name) ? name : `${name}.*`;
  return TOOLS.includes(toolName(name)) ? name : (nearest(name, TOOLS) ?? name);
}

function matchesSomeTool(matcher: string): boolean {
  try {
    const expression = new RegExp(matcher);
    return (
      matcher.includes('mcp') || matcher.includes('__') || ['Task', ...TOOLS].some((tool) => expression.test(tool))
    );
  } catch {
    return false;
  }
}
