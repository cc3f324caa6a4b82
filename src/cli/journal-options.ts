import { InvalidArgumentError } from 'commander';
import { parseDuration } from '../core/duration.ts';

export const NOTHING_RECORDED = "No session has been recorded yet. `hookgate audit` reads Claude Code's past ones.";

/** A time given as a date, which is local unless it names a zone, or as how long ago it was. */
export function timeOption(text: string): number {
  const time = /^\d{4}-\d\d-\d\d/.test(text) ? dateOf(text) : ago(text);
  if (Number.isNaN(time))
    throw new InvalidArgumentError('Write a length of time such as 90m, 12h or 30d, or a date such as 2027-01-31.');
  return time;
}

function dateOf(text: string): number {
  const day = text.slice(0, 10);
  // `Date.parse` takes 31 February for a day in March.
  if (!new Date(day).toJSON()?.startsWith(day)) return Number.NaN;
  return Date.parse(text === day ? `${day}T00:00` : text);
}

function ago(text: string): number {
  try {
    return Date.now() - parseDuration(text);
  } catch {
    return Number.NaN;
  }
}

export function countOption(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Write a whole number above 0.');
  return Number(text);
}
