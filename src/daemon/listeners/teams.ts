import { LRUCache } from 'lru-cache';
import { inheritedLimits } from '../../agents/inheritance.ts';
import { limitsOf } from '../../agents/limits.ts';
import { forgetParents, lineageOf, noteParent, type Records } from '../../agents/lineage.ts';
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
import { diskWorld } from '../../judge/disk.ts';
import { HOLE } from '../../shell/word.ts';
import { testRunIn } from '../../test-runs/lifecycle.ts';
import { isTestRun } from '../../test-runs/recognise.ts';
import { resultOf } from '../../test-runs/result.ts';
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

    switch (event.kind) {
      case 'agent-start':
        return introduce(occasion, team);
      case 'call':
        return noteCall(occasion, team, event.call);
      case 'call-ended':
        noteLaunch(occasion, team, event.call, event.outcome);
        return noteOutcome(occasion, team, event.call, event.outcome);
      case 'task-ended':
        for (const { callId } of event.tasks) team.endLaunch(callId);
        return;
      case 'prompt':
        return team.endForeground();
      case 'agent-stop':
      case 'stop':
        if (!event.sentBack && sendBack(occasion, event.report)) return;
        if (agent.id) team.end(agent.id);
        else if (event.kind === 'stop' && !event.workPending) team.endAll();
        return;
      case 'session-end':
        teams.delete(session);
        return forgetParents(recordsOf(occasion));
    }
  };
}

function recordsOf({ event, site }: Occasion): Records {
  return { locations: site.locations, transcript: event.sessionTranscript };
}

function introduce(occasion: Occasion, team: Team): void {
  const { event, site, policy, reply } = occasion;
  const { agent, cwd } = event;
  const parent = agent.id && team.claim(agent.id, agentName(agent));
  if (agent.id && parent) noteParent(agent.id, parent, recordsOf(occasion));
  if (policy.mode === 'observe') return;

  const { ancestors } = lineageOf(agent, recordsOf(occasion));
  const roles = [...limitsOf(agent, site, policy), ...inheritedLimits(agent, ancestors, site, policy)];
  const worktree = clientWorktree(cwd) !== undefined;
  const toAgent = tellLimits(
    roles.map((limits) => ({ ...limits, worktree: limits.worktree || worktree })),
    true,
    describeRules(agent, policy),
  );
  if (toAgent) reply({ toAgent });
}

function noteCall(occasion: Occasion, team: Team, { id = '', action, agent }: Call): void {
  const decision = occasion.verdict?.decision;
  if (action.kind === 'spawn' && decision !== 'deny') team.launch(id, { parent: agent, type: action.type });
  else if (!stops(decision ?? 'none')) noteEdits(occasion, team);
}

/** The result of a call names the agent that it started, which settles who the parent is. */
function noteLaunch(occasion: Occasion, team: Team, call: Call, { status, agentId }: Outcome): void {
  const { id = '', action, agent: parent } = call;
  if (action.kind !== 'spawn') return;
  if (agentId) {
    noteParent(agentId, parent, recordsOf(occasion));
    team.launch(id, { parent, type: action.type, id: agentId, inBackground: status === 'background' });
  }
  if (status !== 'background') team.endLaunch(id);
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

function noteOutcome(occasion: Occasion, team: Team, { action, agent, cwd }: Call, outcome: Outcome): void {
  const { status } = outcome;
  // An edit that the user had to approve was not noted when it was asked for.
  if (status === 'succeeded') noteEdits(occasion, team);
  const effects = occasion.verdict?.effects ?? [];
  const edits = effects.some(
    ({ kind, traits, scripts }) =>
      traits.has('edits') || ((kind === 'write' || kind === 'delete') && scripts.length === 0),
  );
  if (!('command' in action)) {
    if (edits && status === 'succeeded') team.forgetFailures();
    return;
  }
  const command = action.command.trim();
  const attempt = sha256(`${agent.id}\0${cwd}\0${command}`);
  // A command that fails may have made its edit first.
  if (edits) team.forgetFailures(attempt);
  if (status === 'failed' || (status === 'succeeded' && hidesFailedTests(effects, outcome, occasion)))
    noteFailure(occasion, command, team.fail(attempt));
  else if (status === 'succeeded') team.succeed(attempt);
}

/** `npm test | tail` succeeds whatever the tests do. */
function hidesFailedTests(effects: readonly Effect[], outcome: Outcome, { policy }: Occasion): boolean {
  if (!effects.some((effect) => effect.kind === 'run' && effect.exit === 'lost' && isTestRun(effect))) return false;
  const run = testRunIn(effects, policy, diskWorld());
  return run !== undefined && resultOf(run.evidence, outcome).status === 'failed';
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
