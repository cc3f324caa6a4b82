import { basename } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { type Agent, agentName } from '../core/call.ts';
import { redact } from '../journal/redact.ts';
import type { Notice, Notification } from './notice.ts';

const TITLE_LENGTH = 80;
const MESSAGE_LENGTH = 300;
const MERGED_MESSAGES = 3;
/** Far more than is shown, so that a secret is still whole when it is redacted. */
const REDACTED_LENGTH = 20_000;

/** Titles a notice and makes its text safe to send. */
export function word({ event, message, tests }: Notice, project: string, agent: Agent): Notification {
  const title = titleOf(project) + (agent.id || agent.type ? ` · ${agentName(agent)}` : '');
  return { event, tests, title: plainLine(title, TITLE_LENGTH), message: plainLine(message, MESSAGE_LENGTH) };
}

/** One notification that stands for a burst. The project alone titles it if several agents took part. */
export function merge(burst: readonly Notification[], project: string): Notification | undefined {
  const last = burst.at(-1);
  if (!last || burst.length === 1) return last;
  const distinct = [...new Set(burst.map(({ message }) => message))];
  const shown = distinct.slice(0, MERGED_MESSAGES).map((message) => plainLine(message, MESSAGE_LENGTH / 3));
  return {
    event: last.event,
    title: burst.every(({ title }) => title === last.title) ? last.title : plainLine(titleOf(project), TITLE_LENGTH),
    message: `${burst.length} more: ${shown.join(' | ')}${distinct.length > shown.length ? ' | …' : ''}`,
  };
}

/** Two notifications as one, for a reply that has room for no more. Where it must be cut, the older loses. */
export function together(newer: Notification, older: Notification): Notification {
  const rest = older.title === newer.title ? older.message : `${older.title}: ${older.message}`;
  const first = plainLine(newer.message, (MESSAGE_LENGTH * 2) / 3);
  return { ...newer, message: plainLine(`${first} | ${rest}`, MESSAGE_LENGTH) };
}

/** A title that no notifier or terminal can take for an option or a numbered command. */
export function startingWithLetter(title: string): string {
  return /^\p{L}/u.test(title) ? title : `hookgate: ${title}`;
}

/** Text in which nothing is taken for a tag, a link or a mention. */
export function escapeMarkup(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

function titleOf(project: string): string {
  return basename(project) || project;
}

function plainLine(text: string, length: number): string {
  const line = redact(stripVTControlCharacters(text.slice(0, REDACTED_LENGTH)))
    .replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, ' ')
    .trim();
  const characters = [...line];
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : line;
}
