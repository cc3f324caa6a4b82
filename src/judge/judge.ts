import { breachesOf } from '../agents/breaches.ts';
import type { Call } from '../core/call.ts';
import type { Site } from '../core/locations.ts';
import { causeOf } from '../core/problem.ts';
import { realPath } from '../core/real-path.ts';
import type { World } from '../core/world.ts';
import { effectsOf } from '../effects/analyse.ts';
import type { Scene } from '../effects/scene.ts';
import { gitAnswers } from '../git/answers.ts';
import { decide } from '../policy/decide.ts';
import type { Policy } from '../policy/policy.ts';
import type { Match, Verdict } from '../policy/verdict.ts';
import { testAnswers } from '../test-runs/answers.ts';
import { weighPushes } from '../test-runs/pushes.ts';
import { type Circumstances, conclude } from './conclude.ts';
import { inquire, type Moment } from './world.ts';

export interface JudgeOptions extends Circumstances {
  /** The session's transcript, beside which the client notes how deep each agent is nested. */
  readonly transcript?: string;
  /** False to leave every question about git and test runs open, as for a call from the past. */
  readonly consultGit?: boolean;
  readonly moment?: Moment;
}

/** An answer can raise a new question, as when an alias turns out to be a push, but not without end. */
const MOST_ROUNDS = 6;

/** The verdict on a call. It never throws: whatever goes wrong while judging asks, with the cause. */
export async function judge(call: Call, options: JudgeOptions): Promise<Verdict> {
  const { site, transcript, consultGit = true } = options;
  try {
    const policy = options.policy.personal ? await withPersonalRules(options.policy, site) : options.policy;
    const inquiry = inquire(() => ({ ...gitAnswers(site), ...testAnswers(site) }), options.moment);
    const scene = sceneOf(site, policy, inquiry.world);
    for (let round = 1; ; round++) {
      const effects = effectsOf(call, scene);
      weighPushes(effects, policy, scene.world);
      const matches = decide(call, effects, breachesOf(call, effects, { scene, policy, transcript }), policy);
      const fetching = consultGit && round < MOST_ROUNDS && inquiry.fetch();
      if (!fetching)
        return Object.assign(conclude(call, matches, effects, options), { unanswered: inquiry.unanswered() });
      await fetching;
    }
  } catch (error) {
    const reason = `The call could not be judged: ${causeOf(error)}`;
    const failure: Match = { rule: 'hookgate.error', decision: 'ask', layer: 'built-in', reason };
    return conclude(call, [failure], [], options);
  }
}

function sceneOf(site: Site, { addedFolders, push }: Policy, world: World): Scene {
  const { locations, project, env } = site;
  return {
    site,
    locations,
    project,
    env,
    world,
    addedFolders,
    protectedBranches: push.protected,
    alsoProtected: push.alsoProtected,
  };
}

const SETTLED = new WeakMap<Policy, Promise<Policy>>();

/** Adds the allow rules of Claude Code's local settings, if git says that they did not come with the repository. */
export function withPersonalRules(policy: Policy, site: Site): Promise<Policy> {
  const { personal } = policy;
  if (!personal) return Promise.resolve(policy);
  let settled = SETTLED.get(policy);
  if (!settled) {
    settled = gitAnswers(site)
      .committedText(realPath(personal.file))
      .then((text) => (text === null ? personal.policy : policy))
      .catch(() => policy);
    SETTLED.set(policy, settled);
  }
  return settled;
}
