import { carriesCall } from '../claude/events.ts';
import type { Layer } from '../core/decision.ts';
import { causeOf, type Problem } from '../core/problem.ts';
import type { Path } from './document.ts';
import type { Anchors } from './path-pattern.ts';
import { type Pattern, parsePattern, unknownTool } from './pattern.ts';
import type { AgentSection, Hook, Permission, Source } from './policy.ts';
import type { PolicyFile } from './schema.ts';
import type { SourceFile } from './source-file.ts';

/** One file's place among the layers. */
export interface Standing {
  readonly layer: Layer;
  readonly mayLoosen: boolean;
  readonly anchors: Anchors;
  /** It is one of Claude Code's settings files. */
  readonly fromClient?: boolean;
}

/** One file's part of the policy, with its rules parsed. */
export interface PolicyLayer extends Standing, Source {
  readonly content: PolicyFile;
  readonly broken: boolean;
  readonly permissions: readonly Permission[];
  readonly agents: readonly AgentSection[];
  readonly hooks: readonly (readonly [event: string, hook: Hook])[];
  readonly testCommands: readonly Pattern[];
  /** The `except` lists under `rules:`, by their key. */
  readonly exceptions: ReadonlyMap<string, readonly Pattern[]>;
  /** Grows while the layers are merged. */
  readonly problems: readonly Problem[];
  complain(path: Path, message: string): void;
}

type RuleLists = NonNullable<PolicyFile['permissions']>;

/** Parses the rules of a file. A rule that is malformed is reported, and its neighbours stand. */
export function layerOf(source: SourceFile<PolicyFile>, standing: Standing): PolicyLayer {
  const { file, content, broken } = source;
  const { layer, anchors, fromClient, mayLoosen } = standing;
  const problems = [...source.problems];
  const complain = (path: Path, message: string) => void problems.push({ file, line: source.lineOf(path), message });

  const pattern = (rule: string, path: Path, use: Use): Pattern[] => {
    // Claude Code writes its own allow rules, and one that means nothing here only leaves the prompt to it.
    const isQuiet = fromClient && use === 'allow';
    try {
      const parsed = parsePattern(rule, anchors);
      const refusal = use === 'allow' ? cannotAllow(parsed) : undefined;
      const doubt = refusal ?? (use === 'name' ? undefined : (unknownTool(parsed) ?? seemsAbsolute(rule)));
      if (doubt && !isQuiet) complain(path, doubt);
      return refusal ? [] : [parsed];
    } catch (error) {
      if (!isQuiet) complain(path, causeOf(error));
      return [];
    }
  };
  const patterns = (rules: readonly string[] | undefined, ...path: Path) =>
    (rules ?? []).flatMap((rule, at) => pattern(rule, [...path, at], 'match'));
  const permissions = (lists: RuleLists | undefined, path: Path, agent?: string) =>
    (['deny', 'ask', 'allow'] as const).flatMap((decision) =>
      (lists?.[decision] ?? []).flatMap((entry, at): Permission[] => {
        const { rule, reason } = typeof entry === 'string' ? { rule: entry, reason: undefined } : entry;
        const parsed = pattern(rule, [...path, decision, at], decision === 'allow' ? 'allow' : 'match');
        return parsed.map((each) => ({ layer, file, decision, pattern: each, reason, agent, fromClient }));
      }),
    );
  const hooks = Object.entries(content.hooks ?? {}).flatMap(([event, entries = []]) =>
    entries.flatMap(({ matcher = '', ...entry }, at) => {
      const choices = choicesOf(matcher);
      const matchers = choices.flatMap((each) =>
        pattern(each, ['hooks', event, at], carriesCall(event) ? 'match' : 'name'),
      );
      return choices.length > 0 && matchers.length === 0 ? [] : [[event, { ...entry, layer, file, matchers }] as const];
    }),
  );

  const sections = Object.entries(content.agents ?? {});
  return {
    ...standing,
    file,
    content,
    broken,
    problems,
    complain,
    hooks,
    permissions: [
      ...permissions(content.permissions, ['permissions']),
      ...sections.flatMap(([agent, section]) => permissions(section, ['agents', agent], agent)),
    ],
    agents: sections.map(([agent, { access, only, report }]) => ({
      layer,
      file,
      agent,
      mayLoosen,
      access,
      only: only && patterns(only, 'agents', agent, 'only'),
      mustInclude: report?.mustInclude,
    })),
    testCommands: patterns(content.tests?.commands, 'tests', 'commands'),
    exceptions: new Map(
      Object.entries(content.rules ?? {}).map(([key, setting]) => [
        key,
        typeof setting === 'string' ? [] : patterns(setting.except, 'rules', key, 'except'),
      ]),
    ),
  };
}

/** `name` is the matcher of an event that has no tool, such as `startup` for SessionStart. */
type Use = 'allow' | 'match' | 'name';

function cannotAllow({ kind, tool, text }: Pattern): string | undefined {
  if (kind === 'path' && tool !== 'Read' && tool !== 'Edit') {
    return `"${text}" allows nothing, as in Claude Code. Paths are allowed with Read(…) and Edit(…).`;
  }
  const isTooWide = tool.includes('*') && !/^mcp__[^*]+__/.test(tool);
  return isTooWide ? `"${text}" allows nothing, as in Claude Code. Name a tool, or one MCP server.` : undefined;
}

function seemsAbsolute(rule: string): string | undefined {
  if (!/^(Read|Edit|Write)\(\/(home|Users|root|etc|usr|var|opt|mnt)\//.test(rule)) return undefined;
  return `The path in "${rule}" is not absolute. That takes two slashes: ${rule.replace('(/', '(//')}.`;
}

/** The rules in a hook's matcher. People also write `Edit|Write`, `^Bash$` and `mcp__.*`, as Claude Code takes them. */
function choicesOf(matcher: string): string[] {
  const choices = [''];
  let depth = 0;
  for (const character of matcher
    .trim()
    .replace(/^\^|\$$/g, '')
    .replace(/^\((.*)\)$/, '$1')) {
    depth += Number(character === '(') - Number(character === ')');
    if (depth === 0 && '|,'.includes(character)) choices.push('');
    else choices[choices.length - 1] += character;
  }
  const rules = choices.map((each) => each.trim().replace(/^[^(]*/, (tool) => tool.replaceAll('.*', '*')));
  return rules.includes('*') ? [] : rules.filter(Boolean);
}
