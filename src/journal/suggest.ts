import { shellCall } from '../claude/tools.ts';
import type { Site } from '../core/locations.ts';
import type { Effect } from '../effects/effect.ts';
import { judge } from '../judge/judge.ts';
import { isReadOnly } from '../policy/approval.ts';
import { findingsIn } from '../policy/built-in.ts';
import { anchorsAt, loadPolicy } from '../policy/load.ts';
import { covers } from '../policy/match.ts';
import { parsePattern } from '../policy/pattern.ts';
import type { Step } from './ledger.ts';
import type { Query } from './query.ts';
import { mayRunOtherCode } from './runs-code.ts';
import { search } from './search.ts';

interface Suggestion {
  readonly rule: string;
  /** How often the user approved a call that the rule covers. */
  readonly count: number;
  readonly projects: string[];
  /** Some of those calls. */
  readonly examples: string[];
}

const EXAMPLES = 3;

/** Narrow allow rules for what the user approved at least `least` times and never turned down, the commonest first. */
export async function suggest(site: Site, query: Query, least: number): Promise<Suggestion[]> {
  const known = new Map<string, string[]>();
  const approvals = new Map<string, Step[]>();
  const declined = new Set<string>();
  for await (const step of search(site.locations.state, { ...query, type: 'call' })) {
    // Where hookgate itself asked, an allow rule would change nothing.
    if (step.type !== 'call' || !step.prompted || step.decision !== 'none') continue;
    const key = [step.project, step.cwd, step.tool, step.subject].join('\0');
    const rules = known.get(key) ?? (await rulesFor(step, { ...site, project: step.project }));
    known.set(key, rules);
    for (const rule of rules) {
      const steps = approvals.get(rule) ?? [];
      approvals.set(rule, steps);
      if (step.approved) steps.push(step);
      else if (step.outcome === 'refused') declined.add(rule);
    }
  }
  return [...approvals]
    .filter(([rule, steps]) => steps.length >= Math.max(least, 1) && !declined.has(rule))
    .map(([rule, steps]) => ({
      rule,
      count: steps.length,
      projects: [...new Set(steps.map(({ project }) => project))],
      examples: [...new Set(steps.map(({ subject, tool }) => subject || tool))].slice(0, EXAMPLES),
    }))
    .sort((a, b) => b.count - a.count);
}

async function rulesFor({ tool, subject, cwd }: Step, site: Site): Promise<string[]> {
  const policy = loadPolicy(site, { readOnly: true });
  const allows = policy.permissions.filter(({ decision, agent }) => decision === 'allow' && !agent);
  const isNew = (rule: string) => !allows.some(({ pattern }) => pattern.text === rule);
  if (tool.startsWith('mcp__'))
    return /exec|eval|run|shell|bash|command|script|sql|query|delete|drop|remove/i.test(tool)
      ? []
      : [tool].filter(isNew);
  if (tool === 'WebFetch')
    return URL.canParse(subject) ? [`WebFetch(domain:${new URL(subject).hostname})`].filter(isNew) : [];
  // What was redacted or cut is not the command that ran.
  if (tool !== 'Bash' || /\[redacted\]|\d characters( left out)?\]/.test(subject)) return [];

  const call = shellCall(subject, cwd ?? site.project);
  const today = await judge(call, { site, policy });
  if (today.decision !== 'none' || today.waived || findingsIn(today.effects).length > 0) return [];
  // Judged without git, a command also shows what it would do on a day with uncommitted work.
  const { effects } = await judge(call, { site, policy, consultGit: false });
  if (effects.some(isWeighty) || findingsIn(effects.filter(({ scripts }) => scripts.length === 0)).length > 0)
    return [];
  const rules = effects.flatMap((run) => {
    if (run.kind !== 'run' || !run.typed || isReadOnly(run) || mayRunOtherCode(run, effects)) return [];
    const line = run.words.map(({ text }) => text).join(' ');
    if (!/^[\w@%+=:,./ -]+$/.test(line) || run.words.some(({ text }) => text.includes(' '))) return [];
    // No wildcard is safe: even test runners have options that run a command or empty a folder.
    const rule = `Bash(${line})`;
    const wouldHelp = covers(parsePattern(rule, anchorsAt(site)), call, run);
    return wouldHelp && !allows.some(({ pattern }) => covers(pattern, call, run)) ? [rule] : [];
  });
  return [...new Set(rules)];
}

/** Whether an effect is stopped in some state of the repository, or reaches beyond this machine. */
function isWeighty({ kind, traits, remote, scripts }: Effect): boolean {
  if (kind === 'push' || kind === 'destroy' || remote || traits.has('changes-remote')) return true;
  return kind === 'delete' && scripts.length === 0;
}
