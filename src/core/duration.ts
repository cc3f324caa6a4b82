/** A length of time in round words: `0.4 s`, `12 s`, `4 min`, `3 h`. */
export function roughly(ms: number): string {
  const seconds = ms / 1000;
  if (seconds < 0.95) return `${Math.max(seconds, 0.1).toFixed(1)} s`;
  if (seconds < 90) return `${Math.round(seconds)} s`;
  if (seconds < 90 * 60) return `${Math.round(seconds / 60)} min`;
  return seconds < 48 * 3600 ? `${Math.round(seconds / 3600)} h` : `${Math.round(seconds / 86_400)} days`;
}

const UNIT_MS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };

/** The milliseconds in a length of time as people type it: `90s`, `15m`, `2h`, `30d`, `1w`. */
export function parseDuration(text: string): number {
  const [, count, unit = ''] = /^(\d+(?:\.\d+)?) ?(s|secs?|m|mins?|h|hours?|d|days?|w|weeks?)$/.exec(text.trim()) ?? [];
  const ms = UNIT_MS[unit.charAt(0)];
  if (!ms) throw new Error(`"${text}" is not a length of time. Write a number and a unit, such as 15m, 2h or 30d.`);
  return Number(count) * ms;
}
