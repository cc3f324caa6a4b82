import { checkSettings, disablesHooks } from '../../claude/settings-check.ts';
import { installedEntries } from '../../claude/settings-edits.ts';
import { readText, statOf } from '../../core/file-cache.ts';
import { describeProblem } from '../../core/problem.ts';
import { pausedUntil } from '../../judge/overrides.ts';
import type { Listener } from '../listener.ts';

/** Refuses a change of settings that would switch hookgate off in the running session. `uninstall` is no such change. */
export function guardSettings(): Listener {
  return ({ event, site, policy, reply, record }) => {
    if (event.kind !== 'config-change' || !event.file?.endsWith('.json') || !statOf(event.file)?.isFile()) return;
    const message = howItSwitchesOff(event.file, readText(event.file));
    if (!message) return;
    record({ type: 'problem', message });
    const enforces = policy.managedMode === 'enforce' || (policy.mode === 'enforce' && !pausedUntil(site.locations));
    const refused = `hookgate: ${message}\nThis session ignores the change, but new ones are unguarded until it is mended.`;
    reply(enforces ? { block: refused, toUser: refused } : { toUser: `hookgate: ${message}` });
  };
}

function howItSwitchesOff(file: string, text: string): string | undefined {
  if (disablesHooks(text)) return `${file} sets disableAllHooks, which switches hookgate off.`;
  const fatal = installedEntries(text).length > 0 && checkSettings(file, text).find((problem) => problem.fatal);
  return fatal ? describeProblem(fatal) : undefined;
}
