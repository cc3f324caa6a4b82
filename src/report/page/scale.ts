/** A pause longer than this, in which nothing ran, is drawn short. */
const IDLE_MS = 10 * 60_000;
/** The share of the active time that all pauses together may take up, and that one may. */
const PAUSES_SHARE = 0.25;
const PAUSE_SHARE = 0.04;
const MINUTE = 60_000;
const TICK_STEPS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21_600, 43_200].map((s) => s * 1000);

export interface Scale {
  /** A time's place, from 0 to 1. */
  at(time: number): number;
  readonly pauses: readonly { readonly from: number; readonly to: number }[];
  readonly ticks: readonly number[];
  /** Whether ticks are less than a minute apart. */
  readonly fine: boolean;
}

/** A time axis over spans of activity, so that a night's break does not squeeze the work into two corners. */
export function scaleOver(spans: readonly (readonly [from: number, to: number])[]): Scale {
  const active: { from: number; to: number; before: number }[] = [];
  for (const [from, to] of spans.toSorted((a, b) => a[0] - b[0])) {
    const last = active.at(-1);
    if (last && from - last.to < IDLE_MS) last.to = Math.max(last.to, to);
    else active.push({ from, to, before: last ? last.before + last.to - last.from : 0 });
  }
  const length = Math.max(
    1,
    active.reduce((sum, { from, to }) => sum + to - from, 0),
  );
  const pauses = active.slice(1).map(({ from }, at) => ({ from: active[at]?.to ?? from, to: from }));
  const gap = length * Math.min(PAUSE_SHARE, PAUSES_SHARE / pauses.length);

  const at = (time: number) => {
    const index = Math.max(
      0,
      active.findLastIndex(({ from }) => from <= time),
    );
    const { from = time, to = time, before = 0 } = active[index] ?? {};
    return (before + index * gap + Math.max(0, Math.min(time, to) - from)) / (length + gap * pauses.length);
  };

  const step = TICK_STEPS.find((each) => length / each <= 9) ?? 1440 * MINUTE;
  const ticks: number[] = [];
  for (const { from, to } of active) {
    const zone = new Date(from).getTimezoneOffset() * MINUTE;
    for (let time = Math.ceil((from - zone) / step) * step + zone; time <= to; time += step) {
      const last = ticks.at(-1);
      if (last === undefined || at(time) - at(last) > 0.08) ticks.push(time);
    }
  }
  return { at, pauses, ticks, fine: step < MINUTE };
}
