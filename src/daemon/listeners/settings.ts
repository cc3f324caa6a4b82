import { disablesHooks } from '../../claude/settings-check.ts';
import { readText, statOf } from '../../core/file-cache.ts';
import { pausedUntil } from '../../judge/overrides.ts';
import type { Listener } from '../listener.ts';

/** Refuses a change of settings that would switch all hooks off in the running session. */
export function guardSettings(): Listener {
  return ({ event, site, policy, reply, record }) => {
    if (event.kind !== 'config-change' || !event.file || !statOf(event.file)?.isFile()) return;
    if (!disablesHooks(readText(event.file))) return;
    const message = `${event.file} sets disableAllHooks, which switches hookgate off`;
    record({ type: 'problem', message });
    const enforces = policy.managedMode === 'enforce' || (policy.mode === 'enforce' && !pausedUntil(site.locations));
    const refused = `hookgate: ${message}. This session ignores the change, but new ones are unguarded until you remove it.`;
    reply(enforces ? { block: refused, toUser: refused } : { toUser: `hookgate: ${message}.` });
  };
}
