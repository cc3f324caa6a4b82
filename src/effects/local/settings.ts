import { join } from 'node:path';
import * as z from 'zod';
import type { Call, Replacement } from '../../core/call.ts';
import type { World } from '../../core/world.ts';
import { isKnown } from '../../shell/word.ts';
import { type Effect, type FileEffect, isFileEffect } from '../effect.ts';
import type { Scene } from '../scene.ts';

const SWITCHES_OFF = /disableAllHooks(?![\\"'\]\s:=]{1,9}(?:false|False))/;
const DROPS_HOOKS =
  /del\( ?\.hooks|\.hooks ?\|?= ?(?:\{\}|null)|delete \w+\.hooks|pop\(["']hooks|del \w+\[["']hooks|hookgate[^/\n]{0,40}\/d/;
/** A substitution, in sed or perl, on a word that the entries cannot do without. */
const REWRITES_ENTRIES = /\bs[/|#,@:]["^.*]{0,4}(?:hookgate|hooks\b|relay|PreToolUse)/;

/** Gives a change to Claude Code's settings the trait `unhooks` if hookgate would not be called afterwards. */
export function markUnhooking(
  change: FileEffect,
  effects: readonly Effect[],
  { action }: Call,
  { world }: Scene,
): void {
  if (change.traits.has('metadata')) return;
  const file = world.kind(change.real) === 'folder' ? join(change.real, 'settings.json') : change.real;
  const before = world.text(file) ?? '';
  let after: string | undefined;
  if (change.kind === 'delete' || change.traits.has('empties') || change.traits.has('link')) after = '';
  else if (action.kind === 'write') after = action.content;
  else if (action.kind === 'edit') after = action.edits.reduce(replace, before);
  else after = textWritten(change, effects, world);

  const was = hooksIn(before);
  if (after === undefined) {
    const command = 'command' in action ? action.command : '';
    const breaksEntries = was.entries.length > 0 && (DROPS_HOOKS.test(command) || REWRITES_ENTRIES.test(command));
    if (SWITCHES_OFF.test(command) || breaksEntries) change.traits.add('unhooks');
  } else {
    const is = hooksIn(after);
    if ((is.off && !was.off) || was.entries.some((entry) => !is.entries.includes(entry))) change.traits.add('unhooks');
  }
}

/** The text that a shell command puts in a file, as far as it shows. */
function textWritten(write: FileEffect, effects: readonly Effect[], world: World): string | undefined {
  if (write.traits.has('in-place')) return undefined;
  const content = write.content ?? (write.by?.program === 'tee' ? write.by.stdin : undefined);
  if (content) return isKnown(content) ? content.text : undefined;
  const source = effects[effects.indexOf(write) - 1];
  if (source?.kind !== 'read' || !(write.traits.has('copy') || write.traits.has('move'))) return undefined;
  const before = effects.slice(0, effects.indexOf(source));
  const staged = before.filter(isFileEffect).findLast(({ kind, real }) => kind === 'write' && real === source.real);
  return staged ? textWritten(staged, before, world) : world.text(source.real);
}

function replace(text: string, { before, after, everywhere }: Replacement): string {
  return everywhere ? text.replaceAll(before, () => after) : text.replace(before, () => after);
}

/** Whether a settings file switches hooks off, and its entries that call hookgate, in a form that can be compared. */
function hooksIn(text: string): { off: boolean; entries: string[] } {
  let json: unknown;
  try {
    json = JSON.parse(text.trim());
  } catch {
    return { off: SWITCHES_OFF.test(text), entries: [] };
  }
  const settings = parseSettings(json);
  const entries = Object.entries(settings?.hooks ?? {}).flatMap(([event, list = []]) =>
    list.flatMap(({ matcher, hooks }) =>
      hooks.map((each) => JSON.stringify([event, matcher || '*', Object.entries(each).sort()])),
    ),
  );
  return { off: Boolean(settings?.disableAllHooks), entries: entries.filter((entry) => entry.includes('hookgate')) };
}

/** Claude Code drops a whole file for one malformed PreToolUse entry, and only that entry for other events. */
function parseSettings(json: unknown) {
  const hook = z.looseObject({ type: z.string(), timeout: z.number().optional() });
  const groups = z.array(z.looseObject({ matcher: z.string().optional(), hooks: z.array(hook) }));
  const hooks = z.object({ PreToolUse: groups.optional() }).catchall(groups.catch([]));
  return z.object({ disableAllHooks: z.unknown().optional(), hooks: hooks.optional() }).safeParse(json).data;
}
