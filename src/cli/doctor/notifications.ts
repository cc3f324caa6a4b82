import type { Site } from '../../core/locations.ts';
import { channelName, failedDeliveries } from '../../notify/delivery.ts';
import { hasDesktop } from '../../notify/desktop.ts';
import { sendSamples } from '../../notify/sample.ts';
import { loadPolicy } from '../../policy/load.ts';
import { type Finding, note, ok, problem } from './finding.ts';

/** The channels in use, and those whose last delivery failed. */
export function examineChannels(site: Site): Finding[] {
  const policy = loadPolicy(site);
  const { channels } = policy.notify;
  const lacksDesktop = channels.some(({ kind }) => kind === 'desktop') && !hasDesktop(site.env);
  return [
    ok(channels.length > 0 ? `set to go to ${channels.map(channelName).join(', ')}` : 'switched off'),
    ...(lacksDesktop ? [note("there is no desktop, so they appear in Claude Code's terminal")] : []),
    ...failedDeliveries(site, policy).map(({ channel, at, error }) =>
      problem(`the last delivery to ${channel} failed at ${at}: ${error}. \`hookgate doctor --notify\` tries again`),
    ),
  ];
}

/** Sends a sample on each channel. */
export async function tryChannels(site: Site): Promise<Finding[]> {
  const samples = await sendSamples(site, loadPolicy(site));
  const terminal = samples.find((sample) => sample.terminal)?.terminal;
  if (terminal && process.stderr.isTTY) process.stderr.write(terminal);
  return samples.map((sample) => {
    if (sample.error) return problem(`${sample.channel}: ${sample.error}`);
    if (sample.note) return note(sample.note);
    return sample.terminal && !process.stderr.isTTY
      ? note('this is not a terminal, so no sample was shown in it')
      : ok(`sent a sample to ${sample.channel}`);
  });
}
