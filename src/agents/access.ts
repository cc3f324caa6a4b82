import { onlyLooks } from '../claude/agent-tools.ts';
import type { Call } from '../core/call.ts';
import type { Effect, Run } from '../effects/effect.ts';
import { areaOf } from '../effects/local/places.ts';
import type { Scene } from '../effects/scene.ts';
import { isReadOnly } from '../policy/approval.ts';
import { covers, runsBehind } from '../policy/match.ts';
import type { Finding } from '../policy/verdict.ts';
import { HOLE } from '../shell/word.ts';
import { isTestRun } from '../test-runs/recognise.ts';
import { changedBy, committedIn } from './changes.ts';
import { permittedBy } from './commands.ts';
import type { Access, ToolLimit } from './limits.ts';

const BUILD_TARGET = /^(?:build|compile|bundle|typecheck|all)(?:$|[:-])/;

/** A run that starts a build script: `npm run build`, `make`. */
function isBuild({ program, args: { operands } }: Run): boolean {
  return operands.slice(0, 2).some(({ text }) => BUILD_TARGET.test(text)) || (program === 'make' && !operands[0]);
}

/** What the project's own test and build scripts do is theirs, so long as the agent has not written them. */
function isTestOrBuild(effect: Effect): boolean {
  if (effect.scripts.length === 0) return false;
  const runs = runsBehind(effect);
  // `npm test -- -u` rewrites the snapshots.
  if (runs.some((run) => run.traits.has('edits') && isTestRun(run))) return false;
  return runs.some((run) => isTestRun(run) || isBuild(run)) && effect.scripts.every((script) => script.isCommitted());
}

function changesProject(effect: Effect, effects: readonly Effect[], scene: Scene): boolean {
  const { traits } = effect;
  if (effect.remote || traits.has('build')) return false;
  if (traits.has('changes-files') || (effect.kind === 'destroy' && traits.has('loses-work') && !effect.paths))
    return true;
  const isProjects = (path: string) => areaOf(path, scene) === 'project' || path.startsWith(`/${HOLE}`);
  return (effect.kind !== 'read' && traits.has('project')) || changedBy(effect, effects).some(isProjects);
}

/** A commit, a push or a change to a service or another machine. A scratch clone in a temp folder is the agent's own. */
function changesMore(effect: Effect): boolean {
  const { kind, traits } = effect;
  if (kind === 'push' || traits.has('changes-remote') || traits.has('sent')) return true;
  if (kind === 'destroy') return !traits.has('loses-work');
  const changesElsewhere = effect.remote !== undefined && (kind === 'write' || kind === 'delete');
  return !traits.has('temp') && (changesElsewhere || committedIn(effect).length > 0);
}

/** The first way in which a call goes past the agent's level of access. */
export function excessAccess(
  access: Access,
  only: readonly ToolLimit[],
  call: Call,
  effects: readonly Effect[],
  scene: Scene,
): Finding | undefined {
  const { level, layer } = access;
  const isShell = 'command' in call.action;
  const notAllowed = level === 'read-only' ? notReadOnly(access, only, call, effects) : undefined;
  // For the other tools, these two levels end at the list of tools. Naming a command does not make the shell an editor.
  if (notAllowed || (!isShell && level !== 'no-edit')) return notAllowed;

  const first = (changes: (effect: Effect) => boolean) => {
    const effect = effects.find((each) => changes(each) && !isTestOrBuild(each));
    return effect?.traits.has('checkout') ? effect.by : effect;
  };
  const edit = first((effect) => changesProject(effect, effects, scene));
  if (edit) return { rule: 'agents.edit', layer, effect: edit };
  const effect = level === 'no-edit' ? first(changesMore) : undefined;
  return effect && { rule: 'agents.commit', layer, effect };
}

/** What is named must be named by whoever set the level, so that a repository's file cannot undo the user's policy. */
function notReadOnly(
  access: Access,
  only: readonly ToolLimit[],
  call: Call,
  effects: readonly Effect[],
): Finding | undefined {
  const finding = { rule: 'agents.read-only', layer: access.layer };
  const named = only
    .filter(({ layer, mayLoosen }) => layer === access.layer || (access.layer === 'agent' && mayLoosen))
    .flatMap(({ patterns }) => patterns)
    .filter(({ kind }) => kind === 'command' || !('command' in call.action));
  if (onlyLooks(call.tool) || named.some((pattern) => covers(pattern, call))) return undefined;
  if (effects.length === 0) return call.action.kind === 'shell' ? undefined : finding;
  const isNamed = permittedBy(named, call, effects);
  const effect = effects.find((each) => !isReadOnly(each) && !isNamed(each));
  return effect && { ...finding, effect };
}
