import { withInput } from '../../claude/hook-input.ts';
import { type HookReply, mergeReplies } from '../../claude/reply.ts';
import { stops } from '../../core/decision.ts';
import type { Event } from '../../core/event.ts';
import { causeOf } from '../../core/problem.ts';
import { withMatches } from '../../judge/conclude.ts';
import { type JudgeOptions, judge } from '../../judge/judge.ts';
import type { Match, Verdict } from '../../policy/verdict.ts';
import type { Occasion } from '../listener.ts';
import { fire, type HookResult, hasHooks, hooksFor } from './fire.ts';

type CallEvent = Extract<Event, { kind: 'call' }>;
type RequestEvent = Extract<Event, { kind: 'permission-request' }>;

/** The final verdict on a call: the policy's and that of the user's hooks, on the input that will really run. */
export async function gateCall(
  event: CallEvent,
  payload: Buffer,
  occasion: Occasion,
): Promise<{ event: Event; verdict: Verdict }> {
  const { site, policy } = occasion;
  const options = { site, policy, session: event.session, transcript: event.sessionTranscript, canAsk: event.canAsk };
  const verdict = await judge(event.call, options);
  if (!hasHooks(policy, event)) return { event, verdict };

  const results = await fire(hooksFor(policy, event, payload, verdict.effects), event.name, payload, occasion);
  const matches = results.flatMap(matchOf);
  const { decision: _decision, reason: _reason, input, ...rest } = mergeReplies(results.map(({ reply }) => reply));
  occasion.reply(rest);
  if (input) {
    try {
      const changed = withInput(payload, input) as CallEvent;
      const second = await judge(changed.call, options);
      occasion.reply({ input } as HookReply);
      return { event: changed, verdict: withMatches(second, matches, changed.call, options) };
    } catch (error) {
      const reason = `One of your hooks changed the call, and ${causeOf(error)}`;
      matches.push({ rule: 'updatedInput', decision: 'ask', layer: 'hook', reason });
    }
  }
  return { event, verdict: withMatches(verdict, matches, event.call, options) };
}

/** Lets the user's hooks answer a prompt for them, unless one of hookgate's rules is what stops the call. */
export async function answerPrompt(event: RequestEvent, payload: Buffer, occasion: Occasion): Promise<void> {
  const { site, policy } = occasion;
  if (!hasHooks(policy, event)) return;
  const options: JudgeOptions = { site, policy, transcript: event.sessionTranscript };
  const verdict = await judge(event.call, options);
  const results = await fire(hooksFor(policy, event, payload, verdict.effects), event.name, payload, occasion);
  const reply = mergeReplies(results.map((result) => result.reply));
  const changed = reply.input && (await judge((withInput(payload, reply.input) as RequestEvent).call, options));
  const isStopped = stops((changed ?? verdict).decision);
  occasion.reply(reply.decision === 'allow' && isStopped ? { ...reply, decision: 'none' } : reply);
}

function matchOf({ command, layer, reply: { decision = 'none', reason }, failure }: HookResult): Match | [] {
  const match = { rule: command, layer };
  if (failure && decision !== 'deny') return { ...match, decision: 'ask', reason: failure };
  return decision === 'none' ? [] : { ...match, decision, reason: reason || `Your hook answered ${decision}.` };
}
