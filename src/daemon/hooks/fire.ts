import { hookKeys, subjectOfEvent } from '../../claude/hook-input.ts';
import { readHookOutput } from '../../claude/hook-output.ts';
import type { HookReply } from '../../claude/reply.ts';
import type { Event } from '../../core/event.ts';
import { causeOf } from '../../core/problem.ts';
import { fitsWildcard } from '../../core/wildcard.ts';
import type { Effect } from '../../effects/effect.ts';
import { excerpt } from '../../journal/excerpt.ts';
import { summaryPath } from '../../journal/files.ts';
import { appliesTo, matchPattern } from '../../policy/match.ts';
import type { Hook, Policy } from '../../policy/policy.ts';
import type { Occasion } from '../listener.ts';
import { runHook } from './process.ts';

const USUAL_SECONDS = 60;
/** Leaves time to answer before the client gives up on hookgate itself. */
const MOST_SECONDS = 540;

/** What one of the user's commands answered. */
export interface HookResult {
  readonly command: string;
  /** A managed hook's answer is a managed rule, which the user cannot lift. */
  readonly layer: 'managed' | 'hook';
  readonly reply: HookReply;
  /** What went wrong, as a sentence. The user has been told. */
  readonly failure?: string;
}

/** Whether the policy has any entry for an event, so that it is worth finding out what its call does. */
export function hasHooks(policy: Policy, event: Event): boolean {
  return hookKeys(event.name).some((key) => policy.hooks[key]?.length);
}

/** The entries that an event fires. */
export function hooksFor(policy: Policy, event: Event, payload: Buffer, effects: readonly Effect[]): Hook[] {
  const fits = ({ matchers }: Hook) => {
    if (matchers.length === 0) return true;
    if ('call' in event) return matchers.some((pattern) => matchPattern(pattern, event.call, effects));
    const subject = subjectOfEvent(event, payload);
    return subject === undefined || matchers.some(({ tool }) => fitsWildcard(tool, subject));
  };
  return hookKeys(event.name)
    .flatMap((key) => policy.hooks[key] ?? [])
    .filter((hook) => (!hook.agent || appliesTo(hook.agent, event.agent)) && fits(hook));
}

/** Fires entries: their commands run side by side, and a command that is listed twice runs once. */
export function fire(hooks: readonly Hook[], name: string, payload: Buffer, occasion: Occasion): Promise<HookResult[]> {
  const commands = new Map<string, Hook>();
  for (const entry of hooks) {
    const { hook, notify, tell } = entry;
    if (hook && commands.get(hook)?.layer !== 'managed') commands.set(hook, entry);
    if (notify) occasion.notify({ event: 'hook', message: notify });
    if (tell) occasion.reply({ toAgent: tell });
  }
  const results = [...commands].map(async ([command, { layer, timeout = USUAL_SECONDS }]): Promise<HookResult> => {
    const answer = await run(command, Math.min(timeout, MOST_SECONDS), name, payload, occasion);
    return { command, layer: layer === 'managed' ? layer : 'hook', ...answer };
  });
  return Promise.all(results);
}

async function run(command: string, seconds: number, name: string, payload: Buffer, occasion: Occasion) {
  const { event, site } = occasion;
  const summarised = event.kind === 'stop' || event.kind === 'session-end';
  const env = {
    ...site.env,
    PATH: site.clientPath,
    CLAUDE_PROJECT_DIR: site.project,
    HOOKGATE_SUMMARY: summarised ? summaryPath(site.locations.state, event.session) : undefined,
  };
  const started = performance.now();
  const ended = await runHook({ command, payload, cwd: site.project, env, seconds }).catch((cause) => ({
    error: `could not start (${causeOf(cause)})`,
    stderr: '',
  }));
  const { reply, failure: error } =
    'error' in ended ? { reply: {}, failure: ended.error } : readHookOutput(name, ended);
  const exitCode = 'exitCode' in ended ? ended.exitCode : undefined;
  const stderr = ended.stderr.trim().slice(-1500) || undefined;
  const ms = Math.round(performance.now() - started);
  occasion.record({ type: 'hook', event: name, command, exitCode, stderr, error, ms });
  if (!error) return { reply };

  const lastWords = stderr ? `: ${stderr.slice(stderr.lastIndexOf('\n') + 1)}` : '.';
  const failure = excerpt(`Your ${name} hook \`${command}\` ${error}${lastWords}`);
  occasion.reply({ toUser: `hookgate: ${failure}` });
  return { reply, failure };
}
