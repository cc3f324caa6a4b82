/** A length of time in round words: `0.4 s`, `12 s`, `4 min`, `3 h`. */
export function roughly(ms: number): string {
  const seconds = ms / 1000;
  if (seconds < 0.95) return `${Math.max(seconds, 0.1).toFixed(1)} s`;
  if (seconds < 90) return `${Math.round(seconds)} s`;
  if (seconds < 90 * 60) return `${Math.round(seconds / 60)} min`;
  return seconds < 48 * 3600 ? `${Math.round(seconds / 3600)} h` : `${Math.round(seconds / 86_400)} days`;
}
