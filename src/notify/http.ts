import { unescape as percentDecode } from 'node:querystring';
import { setTimeout as wait } from 'node:timers/promises';
import { causeOf } from '../core/problem.ts';
import type { Channel } from '../policy/policy.ts';
import type { Notification } from './notice.ts';
import { escapeMarkup } from './wording.ts';

type HttpChannel = Extract<Channel, { url: string }>;

interface Content {
  readonly headers: Record<string, string>;
  readonly body: string;
}

const TIME_LIMIT_MS = 5000;
const RETRY_AFTER_MS = [250, 1000];
const NTFY_TAGS = { passed: 'white_check_mark', failed: 'x', unknown: 'grey_question' };

const json = (value: unknown): Content => ({
  headers: { 'content-type': 'application/json' },
  body: JSON.stringify(value),
});

const CONTENT: Record<HttpChannel['kind'], (notification: Notification) => Content> = {
  webhook: ({ event, tests, title, message }) => json({ event, ...tests, title, message }),
  slack: ({ title, message }) =>
    json({ text: escapeMarkup(`${title}: ${message}`), mrkdwn: false, unfurl_links: false }),
  ntfy: ({ title, message, tests }) => ({
    headers: {
      'content-type': 'text/plain; charset=utf-8',
      // A header holds only ASCII, and ntfy decodes RFC 2047.
      title: /^[\w .-]*$/.test(title) ? title : `=?UTF-8?B?${Buffer.from(title).toString('base64')}?=`,
      ...(tests && { tags: NTFY_TAGS[tests.status] }),
    },
    body: message,
  }),
};

/** Posts a notification, trying again while the fault may pass. Rejects with a cause that leaves out the secret URL. */
export async function post(channel: HttpChannel, notification: Notification): Promise<void> {
  const content = CONTENT[channel.kind](notification);
  let fault = await attempt(channel.url, content);
  for (const ms of RETRY_AFTER_MS) {
    if (!fault?.mayPass) break;
    await wait(ms);
    fault = await attempt(channel.url, content);
  }
  if (fault) throw new Error(fault.cause);
}

async function attempt(address: string, content: Content): Promise<{ cause: string; mayPass: boolean } | undefined> {
  const url = new URL(address);
  const headers = { ...content.headers };
  if (url.username || url.password) {
    const credentials = percentDecode(`${url.username}:${url.password}`);
    headers.authorization = `Basic ${Buffer.from(credentials).toString('base64')}`;
    url.username = url.password = '';
  }
  try {
    const signal = AbortSignal.timeout(TIME_LIMIT_MS);
    // A redirect that is followed turns the POST into a GET, which succeeds and delivers nothing.
    const { ok, status, body } = await fetch(url, { ...content, method: 'POST', headers, signal, redirect: 'manual' });
    await body?.cancel();
    return ok ? undefined : { cause: `HTTP ${status}`, mayPass: status >= 500 || status === 429 || status === 408 };
  } catch (error) {
    const { name, cause } = error as Error;
    // A server that was only slow has the notification, and must not get it twice.
    if (name === 'TimeoutError') return { cause: `no answer in ${TIME_LIMIT_MS / 1000} s`, mayPass: false };
    return { cause: causeOf(cause ?? error) || 'no connection', mayPass: true };
  }
}
