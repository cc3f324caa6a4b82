import type { Action, Call } from '../core/call.ts';
import { fromHome } from '../core/paths.ts';
import { interpret } from '../shell/interpret.ts';
import { PastLimit } from '../shell/limits.ts';
import { HOLE } from '../shell/word.ts';
import type { Effect, Run } from './effect.ts';
import { common, type Frame, record, recordFiles } from './frame.ts';
import { hostFor } from './host.ts';
import { launch } from './launch.ts';
import { followFlows } from './local/flows.ts';
import type { Scene } from './scene.ts';

/** All that a call would do, in order. Nothing is run to find out. */
export function effectsOf(call: Call, scene: Scene): Effect[] {
  const effects: Effect[] = [];
  const analysis = { scene, effects, budget: { spent: 0 }, written: new Map() };
  const frame: Frame = { analysis, chain: [], by: undefined, scripts: [], remote: undefined, typed: true, depth: 0 };
  try {
    readAction(call.action, call.cwd, frame);
  } catch (error) {
    // The parser recurses, and can run out of stack before its own limit on nesting.
    if (!(error instanceof PastLimit || error instanceof RangeError)) throw error;
    const detail = error instanceof PastLimit ? error.message : 'It is past the limit of nesting that can be parsed.';
    effects.push({ kind: 'unknown', ...common(frame, ['limit']), detail });
  }
  followFlows(effects, call, scene);
  return effects;
}

function readAction(action: Action, cwd: string, frame: Frame): void {
  const path = { text: 'path' in action ? fromHome(action.path, frame.analysis.scene.locations.home) : '' };
  switch (action.kind) {
    case 'shell':
      readCommand(action.command, cwd, frame);
      break;
    case 'powershell':
      record(frame, { kind: 'unknown', ...common(frame), detail: 'PowerShell is not analysed.' });
      break;
    case 'read':
      recordFiles(frame, 'read', path, cwd);
      break;
    case 'search': {
      const traits = action.showsContent ? ['skips-ignored'] : ['skips-ignored', 'names-only'];
      recordFiles(frame, 'read', path, cwd, { recursive: true, traits });
      break;
    }
    case 'write':
    case 'edit': {
      const text = action.kind === 'write' ? action.content : action.edits.map(({ after }) => after).join('\n');
      const traits = action.kind === 'write' ? ['by-tool'] : ['by-tool', 'in-place'];
      for (const file of recordFiles(frame, 'write', path, cwd, { traits })) file.content = { text };
      break;
    }
    case 'fetch': {
      const host = URL.canParse(action.url) ? new URL(action.url).hostname : HOLE;
      record(frame, { kind: 'network', ...common(frame), host, sends: false });
      break;
    }
    case 'spawn':
      record(frame, { kind: 'spawn', ...common(frame), agentType: action.type });
      break;
    case 'other':
  }
}

function readCommand(text: string, cwd: string, frame: Frame): void {
  const host = hostFor(frame, launch);
  if (text.includes(HOLE)) host.unparsed('It holds a NUL character.');
  const succeeded = interpret({ input: { text }, host }, { cwd, env: {}, budget: frame.analysis.budget })
    .succeeded as Run[];
  for (const run of succeeded) Object.assign(run, { exit: 'needed' });
  for (let run = succeeded.at(-1); run; run = run.by) Object.assign(run, { exit: 'own' });
}
