import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { sha256 } from '../core/hash.ts';
import type { Site } from '../core/locations.ts';
import { causeOf } from '../core/problem.ts';
import { readStored, writeStored } from '../core/stored.ts';
import type { Channel, Policy } from '../policy/policy.ts';
import { showOnDesktop } from './desktop.ts';
import { post } from './http.ts';
import type { Notification } from './notice.ts';

const failureSchema = z.object({ version: z.literal(1), channel: z.string(), at: z.iso.datetime(), error: z.string() });

/** A channel's name for people. The rest of its URL is a secret. */
export function channelName(channel: Channel): string {
  return 'url' in channel ? `${channel.kind} (${new URL(channel.url).host})` : channel.kind;
}

/** Sends to the desktop or an HTTP channel, and gives the cause if that failed. */
export function deliver(channel: Channel, notification: Notification, site: Site): Promise<string | undefined> {
  const sent = 'url' in channel ? post(channel, notification) : showOnDesktop(notification, site.env);
  return sent.then(() => undefined, causeOf);
}

/** Keeps a channel's failure until a delivery on it succeeds. */
export async function noteDelivery(channel: Channel, error: string | undefined, site: Site): Promise<void> {
  const file = failureFile(channel, site);
  if (error === undefined) await rm(file, { force: true });
  else writeStored(file, { version: 1, channel: channelName(channel), at: new Date().toISOString(), error });
}

/** The policy's channels whose last delivery failed. */
export function failedDeliveries(site: Site, policy: Policy): z.infer<typeof failureSchema>[] {
  return policy.notify.channels.flatMap((channel) => readStored(failureFile(channel, site), failureSchema) ?? []);
}

function failureFile(channel: Channel, { locations }: Site): string {
  return join(locations.state, 'failed-notifications', `${sha256(JSON.stringify(channel))}.json`);
}
