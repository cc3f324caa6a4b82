import { agentName, type Call, subjectOf } from '../../core/call.ts';
import { stops } from '../../core/decision.ts';
import { roughly } from '../../core/duration.ts';
import { excerpt } from '../../journal/excerpt.ts';
import { redact } from '../../journal/redact.ts';
import { rememberStop } from '../../judge/last-stop.ts';
import { fingerprintOf, pausedUntil } from '../../judge/overrides.ts';
import { exceptionFor } from '../../policy/exception.ts';
import type { Verdict } from '../../policy/verdict.ts';
import type { Listener, Occasion } from '../listener.ts';

const LONGEST_EXCEPTION = 2000;

/** Offers the user a way past each refusal, and says at the start of a session when nothing is being enforced. */
export function watchOverrides(): Listener {
  return (occasion) => {
    const { event, verdict } = occasion;
    if (event.kind === 'session-start') announceLull(occasion);
    if (event.kind === 'call' && verdict && stops(verdict.decision)) offerPass(event.call, verdict, occasion);
  };
}

function announceLull({ policy, site, reply }: Occasion): void {
  const until = policy.managedMode === 'enforce' ? undefined : pausedUntil(site.locations);
  if (policy.mode === 'observe') {
    reply({ toUser: 'hookgate is only observing (mode: observe): calls are recorded, and not stopped.' });
  } else if (until) {
    const left = roughly(until - Date.now());
    reply({
      toUser: `hookgate is paused for another ${left}: calls are recorded, and not stopped. To end it: ! hookgate resume`,
    });
  }
}

function offerPass(call: Call, { decision, matches }: Verdict, { event, site, reply }: Occasion): void {
  const stopping = matches.filter((match) => stops(match.decision));
  // An agent's own try at `hookgate allow` must not become the call that the user then lets through.
  if (stopping.some(({ rule, effect }) => rule.startsWith('guard.') && effect?.kind === 'run')) return;
  const exception = exceptionFor(call);
  const isStorable = exception && exception.length <= LONGEST_EXCEPTION && redact(exception) === exception;
  try {
    rememberStop(site, {
      version: 1,
      time: Date.now(),
      session: event.session,
      project: site.project,
      agent: agentName(call.agent),
      tool: call.tool,
      subject: excerpt(subjectOf(call)),
      fingerprint: fingerprintOf(call, matches),
      exception: isStorable ? exception : undefined,
      rules: stopping.map(({ rule, layer, reason }) => ({ rule, layer, reason: excerpt(reason) })),
    });
  } catch {
    // No pass could be stored either. The journal reports a state folder that cannot be written.
    return;
  }
  if (decision === 'deny' && stopping.every(({ layer }) => layer !== 'managed')) {
    reply({ toUser: `hookgate refused this (${stopping[0]?.rule}). To let it through once: ! hookgate allow` });
  }
}
