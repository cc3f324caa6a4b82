import type { Site } from '../core/locations.ts';
import type { Policy } from '../policy/policy.ts';
import { channelName, deliver, noteDelivery } from './delivery.ts';
import { hasDesktop } from './desktop.ts';
import { terminalSequence } from './terminal.ts';
import { word } from './wording.ts';

/** How a sample fared on one channel. */
interface Sample {
  readonly channel: string;
  readonly error?: string;
  /** Something to know that is no failure. */
  readonly note?: string;
  /** The caller writes this to the terminal. */
  readonly terminal?: string;
}

/** Sends a sample on each of the policy's channels. */
export function sendSamples(site: Site, policy: Policy): Promise<Sample[]> {
  const worded = word({ event: 'hook', message: 'Notifications from hookgate arrive here.' }, site.project, {});
  const sample = { ...worded, event: 'sample' as const };
  const terminal = terminalSequence(sample, site.env);
  return Promise.all(
    policy.notify.channels.map(async (target) => {
      const channel = channelName(target);
      if (target.kind === 'terminal') return { channel, terminal };
      const error = await deliver(target, sample, site);
      if (error && target.kind === 'desktop' && !hasDesktop(site.env)) {
        return { channel, terminal, note: 'there is no desktop, so the terminal takes over' };
      }
      await noteDelivery(target, error, site);
      return { channel, error };
    }),
  );
}
