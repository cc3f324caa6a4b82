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
  return runs.some((run) => isTestRun(run) || isBuild(run)) && effect.scripts.every((script) => script.isCommitted());
}

function changesProject(effect: Effect, scene: Scene): boolean {
  const { traits } = effect;
  if (effect.remote) return false;
  switch (effect.kind) {
    case 'write':
    case 'delete':
      return (traits.has('project') && !traits.has('build')) || effect.path.startsWith(`/${HOLE}`);
    case 'run':
      return (
        traits.has('edits') && effect.program !== 'git' && areaOf(effect.cwd ?? scene.project, scene) === 'project'
      );
    case 'read':
      return traits.has('checkout') && !traits.has('temp') && effect.by?.traits.has('edits') === true;
    case 'destroy':
      return traits.has('loses-work');
    default:
      return traits.has('changes-files');
  }
}

function changesMore({ kind, traits }: Effect): boolean {
  if (kind === 'network') return traits.has('changes-remote');
  return kind === 'push' || kind === 'destroy' || traits.has('commits') || traits.has('changes-remote');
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
  const edit = effects.find((effect) => changesProject(effect, scene) && !isTestOrBuild(effect));
  if (level === 'read-only') {
    const finding = notReadOnly(access, only, call, effects);
    // Naming a command does not make the shell an editor.
    if (finding || call.action.kind !== 'shell') return finding;
  }
  if (edit) return { rule: 'agents.edit', layer, effect: edit.kind === 'read' ? edit.by : edit };
  const effect = level === 'no-edit' ? effects.find((each) => changesMore(each) && !isTestOrBuild(each)) : undefined;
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
  const effect = effects.find((each) => !isReadOnly(each) && !named.some((pattern) => covers(pattern, call, each)));
  return effect && { ...finding, effect };
}
