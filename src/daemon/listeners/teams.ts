import { LRUCache } from 'lru-cache';
import { limitsOf } from '../../agents/limits.ts';
import { missingSections } from '../../agents/report.ts';
import { Team } from '../../agents/team.ts';
import { describeRules, tellLimits } from '../../agents/wording.ts';
import { clientWorktree } from '../../claude/agent-folders.ts';
import { agentName, type Call } from '../../core/call.ts';
import { stops } from '../../core/decision.ts';
import type { Outcome } from '../../core/event.ts';
import { sha256 } from '../../core/hash.ts';
import { shortPath } from '../../core/paths.ts';
import type { Effect, FileEffect } from '../../effects/effect.ts';
import { excerpt } from '../../journal/excerpt.ts';
import { HOLE } from '../../shell/word.ts';
import type { Listener, Occasion } from '../listener.ts';

/** Tells agents their limits, who else edits their files, that they are going in circles, and what a report lacks. */
export function watchTeams(): Listener {
  const teams = new LRUCache<string, Team>({ max: 100 });
  return (occasion) => {
    const { event } = occasion;
    const { agent, session } = event;
    const team = teams.get(session) ?? new Team();
    teams.set(session, team);
    if (agent.id) team.hear(agent.id, agentName(agent));

    if (event.kind === 'agent-start') introduce(occasion);
    else if (event.kind === 'call-ended') noteEnd(occasion, team, event.call, event.outcome);
    else if (event.kind === 'task-ended') for (const { callId } of event.tasks) team.endLaunched(callId);
    else if (event.kind === 'session-end') teams.delete(session);
    else if (event.kind === 'agent-stop' || event.kind === 'stop') {
      if (!event.sentBack && sendBack(occasion, event.report)) return;
      if (agent.id) team.end(agent.id);
      else if (event.kind === 'stop' && !event.workPending) team.endAll();
    } else if (event.kind === 'call' && !stops(occasion.verdict?.decision ?? 'none')) noteEdits(occasion, team);
  };
}

function introduce({ event: { agent, cwd }, site, policy, reply }: Occasion): void {
  if (policy.mode === 'observe') return;
  const roles = limitsOf(agent, site, policy);
  const worktree = clientWorktree(cwd) !== undefined;
  const toAgent = tellLimits(
    roles.map((limits) => ({ ...limits, worktree: limits.worktree || worktree })),
    true,
    describeRules(agent, policy),
  );
  if (toAgent) reply({ toAgent });
}

function isEdit(effect: Effect): effect is FileEffect {
  const { kind, traits } = effect;
  return (kind === 'write' || kind === 'delete') && traits.has('project') && !traits.has('build');
}

function noteEdits({ event: { agent }, site, verdict, reply, record }: Occasion, team: Team): void {
  if (!agent.id) return;
  for (const { real, glob, scripts } of verdict?.effects.filter(isEdit) ?? []) {
    const others = glob || scripts.length > 0 || real.includes(HOLE) ? [] : team.edit(agent.id, real);
    if (others.length === 0) continue;
    const file = shortPath(real, site.project, site.locations.home);
    const who = `${others.join(' and ')} ${others.length > 1 ? 'are' : 'is'}`;
    record({ type: 'overlap', path: real, others });
    reply({
      toAgent: `${who} also changing ${file} right now. Read it again before each edit, and say so in your report.`,
    });
  }
}

function noteEnd(occasion: Occasion, team: Team, call: Call, { status, agentId }: Outcome): void {
  if (agentId && status === 'background') team.launch(call.id ?? '', agentId);
  else if (agentId) team.end(agentId);

  const effects = occasion.verdict?.effects ?? [];
  const edits = effects.some((effect) => isEdit(effect) || effect.traits.has('edits'));
  if (status === 'succeeded' && edits) team.forgetFailures();
  // An edit that the user had to approve was not noted when it was asked for.
  if (status === 'succeeded' && occasion.verdict?.decision === 'ask') noteEdits(occasion, team);
  if (!('command' in call.action)) return;

  const { command } = call.action;
  const attempt = sha256(`${call.agent.id}\0${call.cwd}\0${command.trim()}`);
  if (status === 'succeeded') team.succeed(attempt);
  else if (status === 'failed') noteFailure(occasion, command, team.fail(attempt));
}

function noteFailure({ policy, reply, record, notify }: Occasion, command: string, times: number): void {
  const limit = policy.limits.repeatedFailures;
  if (times % limit !== 0) return;
  record({ type: 'repeated-failure', command, times });
  reply({
    toAgent: `This command has failed ${times} times with no edit in between. Do not run it again as it is: change course, or report what is in the way.`,
  });
  if (times === limit)
    notify({ event: 'stuck', message: `Failed ${times} times in a row: ${excerpt(command).slice(0, 200)}` });
}

function sendBack({ event, site, policy, reply, record }: Occasion, report: string): boolean {
  if (policy.mode === 'observe' || policy.agents.length === 0) return false;
  const required = limitsOf(event.agent, site, policy).flatMap(({ mustInclude }) => mustInclude);
  const missing = missingSections(report, required);
  if (missing.length === 0) return false;
  record({ type: 'sent-back', missing });
  reply({ block: `Your report lacks: ${missing.join(', ')}. Give the whole report again, with a heading for each.` });
  return true;
}
