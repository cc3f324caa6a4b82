import { losesAsk } from '../claude/permissions.ts';
import type { Call } from '../core/call.ts';
import { type Decision, stops, stricter } from '../core/decision.ts';
import type { Site } from '../core/locations.ts';
import type { Effect } from '../effects/effect.ts';
import type { Policy } from '../policy/policy.ts';
import type { Match, Verdict, Waiver } from '../policy/verdict.ts';
import { explain } from './explain.ts';
import { fingerprintOf, pausedUntil, usePass } from './overrides.ts';

export interface Circumstances {
  readonly site: Site;
  readonly policy: Policy;
  /** The live session that makes the call. Only then do the passes of `hookgate allow` count, and get used up. */
  readonly session?: string;
  /** False where the client has no prompt to show. */
  readonly canAsk?: boolean;
}

const ORDER = ['deny', 'ask', 'allow', 'log'];

/** Turns matches into the answer, given the user's overrides and what the client can do with an `ask`. */
export function conclude(
  call: Call,
  found: readonly Match[],
  effects: readonly Effect[],
  given: Circumstances,
): Verdict {
  const matches = found.toSorted((a, b) => ORDER.indexOf(a.decision) - ORDER.indexOf(b.decision));
  const wanted = strictestOf(matches);
  const managed =
    given.policy.managedMode === 'observe'
      ? []
      : matches.filter((match) => match.layer === 'managed' && stops(match.decision));
  const by = wanted === 'none' ? undefined : waiverOf(call, matches, given);
  if (by === 'pass' && managed.length === 0) {
    const reason = 'hookgate: let through by `hookgate allow`.';
    return { decision: 'allow', reason, matches, effects, waived: { decision: wanted, by } };
  }

  const binding = by ? managed : matches;
  const decision = strictestOf(binding);
  const reason = decision === 'none' ? '' : explain(binding, given.site);
  const waived = by && decision !== wanted ? { decision: wanted, by } : undefined;
  if (decision === 'ask' && !promptWouldShow(call, effects, given)) {
    const why = "This needs the user's approval, and Claude Code would not show the prompt here.";
    return { decision: 'deny', reason: `${reason}\n${why}`, matches, effects, waived };
  }
  return { decision, reason, matches, effects, waived };
}

/** A verdict with more matches, such as the answers of the user's own hooks. */
export function withMatches(verdict: Verdict, more: readonly Match[], call: Call, given: Circumstances): Verdict {
  if (more.length === 0) return verdict;
  const standing = verdict.waived?.by === 'pass' ? [] : verdict.matches;
  return { ...verdict, ...conclude(call, [...standing, ...more], verdict.effects, given) };
}

function strictestOf(matches: readonly Match[]): Decision {
  return matches.reduce<Decision>(
    (most, { decision }) => (decision === 'log' ? most : stricter(most, decision)),
    'none',
  );
}

function waiverOf(call: Call, matches: readonly Match[], { site, policy, session }: Circumstances): Waiver | undefined {
  if (policy.mode === 'observe') return 'observe';
  if (policy.managedMode !== 'enforce' && pausedUntil(site.locations)) return 'pause';
  const isStopped = session !== undefined && stops(strictestOf(matches));
  return isStopped && usePass(site.locations, fingerprintOf(call, matches), session) ? 'pass' : undefined;
}

function promptWouldShow({ mode }: Call, effects: readonly Effect[], { canAsk = true }: Circumstances): boolean {
  if (!canAsk || mode === 'dont-ask') return false;
  return !effects.some(
    (effect) =>
      (effect.kind === 'write' || effect.kind === 'delete') &&
      effect.scripts.length === 0 &&
      losesAsk(mode, effect.path),
  );
}
