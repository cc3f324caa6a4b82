import { relative } from 'node:path';
import { LRUCache } from 'lru-cache';
import type { Call } from '../core/call.ts';
import { type Decision, stops } from '../core/decision.ts';
import type { Site } from '../core/locations.ts';
import { isBuildOutput } from '../effects/local/losses.ts';
import { judge } from '../judge/judge.ts';
import { thisMoment } from '../judge/world.ts';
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

const NEEDS_PROOF = /^(git\.(discard|delete|drop|remove)-|files\.(lose-work|delete-unproven)|push\.(un|tests-))/;
const REMEMBERED_CHARACTERS = 5e6;
/** What was read from the disk is let go after this many calls, which bounds the memory that it takes. */
const CALLS_PER_LOOK = 5000;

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
      judgement = judgementOf(call, site, await judge(call, { site, policy, moment, consultGit: false }));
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

/** Scripts are read from today's disk, and these rules stop a call for want of proof that it is harmless. */
function hangsOnState({ rule, effect }: Match): boolean {
  return NEEDS_PROOF.test(rule) || !!effect?.scripts.length;
}

/** No past push can be scanned for secrets, and no past build folder shown to be ignored. Neither counts against a call. */
function isExcused({ rule, effect }: Match, { project }: Site): boolean {
  if (rule === 'push.unscanned') return true;
  return rule === 'files.lose-work' && effect?.kind === 'delete' && isBuildOutput(relative(project, effect.path));
}

function judgementOf({ action, mode }: Call, site: Site, verdict: Verdict): Judgement {
  const found = verdict.matches.filter((match) => match.decision !== 'log' && !isExcused(match, site));
  const wanted = verdict.waived?.decision ?? verdict.decision;
  const decision = stops(wanted) && !found.some((match) => stops(match.decision)) ? 'none' : wanted;
  const matches = found.filter((match) => stops(match.decision) === stops(decision));
  const deciding = matches.filter((match) => match.decision === matches[0]?.decision);
  const secrets = verdict.effects.flatMap((effect) =>
    effect.kind === 'read' && effect.traits.has('secret') && !effect.traits.has('names-only')
      ? [excerpt(effect.path.replaceAll(HOLE, '…'))]
      : [],
  );
  // The client reads and searches the project without a prompt, and knows the allow rules of its own settings.
  const mayPrompt = mode !== 'bypass' && action.kind !== 'read' && action.kind !== 'search';
  return {
    decision,
    rules: [...new Set(matches.map(({ rule }) => rule))],
    reason: stops(decision) ? excerpt(matches[0]?.reason ?? '') : '',
    secrets: [...new Set(secrets)],
    dependsOnState: stops(decision) && deciding.every(hangsOnState),
    savesPrompt:
      decision === 'allow' &&
      mayPrompt &&
      matches.some((match) => match.decision === 'allow' && match.layer !== 'claude'),
  };
}
