import { relative } from 'node:path';
import { LRUCache } from 'lru-cache';
import type { Call } from '../core/call.ts';
import { type Decision, stops } from '../core/decision.ts';
import type { Site } from '../core/locations.ts';
import { isBuildOutput } from '../effects/local/losses.ts';
import { judge } from '../judge/judge.ts';
import { type Moment, thisMoment } from '../judge/world.ts';
import type { Policy } from '../policy/policy.ts';
import type { Match, Verdict } from '../policy/verdict.ts';
import { HOLE } from '../shell/word.ts';
import { excerpt } from './excerpt.ts';

/** What a policy makes of a call from the past. */
export interface Judgement {
  /** The decision that the rules call for, even while they are only observed. */
  readonly decision: Decision;
  readonly rules: string[];
  readonly reason: string;
  /** The secret files that it read. */
  readonly secrets: string[];
  /** The decision hangs on git or on files as they were then, which is not known. */
  readonly dependsOnState: boolean;
  /** It is approved where the client may have prompted. */
  readonly savesPrompt: boolean;
}

/** These rules stop a call for want of git's proof that it is harmless, which no past call can get. */
const NEEDS_PROOF = /^(git\.(discard|delete|drop|remove)-|files\.(lose-work|delete-unproven)|push\.(un|tests-))/;
const REMEMBERED_CHARACTERS = 5e6;
/** What was read from the disk is let go after this many calls, which bounds the memory that it takes. */
const CALLS_PER_LOOK = 5000;

/** A machine with no files. What is found in a call even there comes from the call alone. */
const NO_FILES: Moment = {
  disk: {
    kind: () => undefined,
    realPath: (path) => path,
    text: () => undefined,
    list: () => [],
    entries: () => [],
    ask: () => undefined,
  },
  facts: new Map(),
};

/** A judge of past calls. The disk stands still for it, so a call that was made before is not judged again. */
export function hindsight() {
  const known = new LRUCache<string, Judgement>({
    maxSize: REMEMBERED_CHARACTERS,
    sizeCalculation: (_, key) => key.length + 200,
  });
  let moment = thisMoment();
  let judged = 0;

  /** `version` tells apart the policies of one project. */
  return async (call: Call, site: Site, policy: Policy, version: string): Promise<Judgement> => {
    const key = keyOf(call, policy, `${version}\0${site.project}`);
    let judgement = key === undefined ? undefined : known.get(key);
    if (!judgement) {
      if (++judged % CALLS_PER_LOOK === 0) moment = thisMoment();
      judgement = await judgeAt(moment, call, site, policy);
      if (key !== undefined) known.set(key, judgement);
    }
    return judgement;
  };
}

/** All that the judgement of a command or a read hangs on. Other calls hardly ever come again. */
function keyOf({ tool, cwd, mode, agent, action, input }: Call, policy: Policy, place: string): string | undefined {
  if (action.kind !== 'shell' && action.kind !== 'read') return undefined;
  const subject = action.kind === 'read' ? action.path : `${action.background} ${action.command}`;
  // Only a rule such as `Bash(timeout:600000)` looks at more of the input than the action holds.
  const what = hasInputRules(policy) ? JSON.stringify(input) : subject;
  return [place, cwd, mode, agent.type, !agent.id, tool, what].join('\0');
}

const INPUT_RULES = new WeakMap<Policy, boolean>();

function hasInputRules(policy: Policy): boolean {
  const found = INPUT_RULES.get(policy) ?? policy.permissions.some(({ pattern }) => pattern.kind === 'input');
  INPUT_RULES.set(policy, found);
  return found;
}

async function judgeAt(moment: Moment, call: Call, site: Site, policy: Policy): Promise<Judgement> {
  const verdict = await judge(call, { site, policy, moment, consultGit: false });
  const found = findingsOf(call, site, verdict);
  if (!stops(found.decision) && found.secrets.length === 0) return { ...found, dependsOnState: false };
  const bare = await judge(call, { site, policy, moment: NO_FILES, consultGit: false });
  // The matches are compared, since a mode such as dontAsk turns an ask into a denial.
  const gravest = verdict.matches.find(({ rule }) => rule === found.rules[0])?.decision;
  const stands = ({ rule, decision }: Match) =>
    decision === gravest && found.rules.includes(rule) && !NEEDS_PROOF.test(rule);
  const holdsAnyway = stops(found.decision) ? bare.matches.some(stands) : secretsIn(bare).length > 0;
  return { ...found, dependsOnState: !holdsAnyway };
}

/** No past push can be scanned for secrets, and no past build folder shown to be ignored. Neither counts against a call. */
function isExcused({ rule, effect }: Match, { project }: Site): boolean {
  if (rule === 'push.unscanned') return true;
  return rule === 'files.lose-work' && effect?.kind === 'delete' && isBuildOutput(relative(project, effect.path));
}

function findingsOf({ action, mode }: Call, site: Site, verdict: Verdict): Omit<Judgement, 'dependsOnState'> {
  const found = verdict.matches.filter((match) => match.decision !== 'log' && !isExcused(match, site));
  const wanted = verdict.waived?.decision ?? verdict.decision;
  const decision = stops(wanted) && !found.some((match) => stops(match.decision)) ? 'none' : wanted;
  const matches = found.filter((match) => stops(match.decision) === stops(decision));
  // The client reads and searches the project without a prompt, and knows the allow rules of its own settings.
  const mayPrompt = mode !== 'bypass' && action.kind !== 'read' && action.kind !== 'search';
  return {
    decision,
    rules: [...new Set(matches.map(({ rule }) => rule))],
    reason: stops(decision) ? excerpt(matches[0]?.reason ?? '') : '',
    secrets: secretsIn(verdict),
    savesPrompt:
      decision === 'allow' &&
      mayPrompt &&
      matches.some((match) => match.decision === 'allow' && match.layer !== 'claude'),
  };
}

function secretsIn({ effects }: Verdict): string[] {
  const files = effects.flatMap((effect) =>
    effect.kind === 'read' && effect.traits.has('secret') && !effect.traits.has('names-only')
      ? [excerpt(effect.path.replaceAll(HOLE, '…'))]
      : [],
  );
  return [...new Set(files)];
}
