import { roughly } from '../../core/duration.ts';
import type { AgentSummary } from '../../journal/summary-schema.ts';
import type { PageCall, SessionData } from '../page-data.ts';
import { clock, ending, inTreeOrder, number, testResult } from '../wording.ts';
import { button, h, place, set } from './dom.ts';
import { legend, panel } from './parts.ts';
import { type Scale, scaleOver } from './scale.ts';

/** Marks that would cover each other are drawn as the gravest of them, which comes first here. */
const KINDS = ['deny', 'failed', 'push', 'ask', 'passed', 'unknown'] as const;
const MARK_SLOTS = 72;
const LABELLED_PAUSES = 8;
const CALL_SLOTS = 500;

interface Mark {
  readonly kind: (typeof KINDS)[number];
  readonly agent: string;
  readonly time: number;
  readonly text: string;
  readonly call?: PageCall;
}

interface Handlers {
  nameOf(agent: string): string;
  onCall(call: PageCall): void;
  onAgent(agent: string): void;
}

/** A lane for each agent, with its calls and marks for what deserves a look. `point` shows where a call is. */
export function timeline(data: SessionData, handlers: Handlers) {
  const { summary, calls } = data;
  const moments = [summary.started, summary.ended, ...data.tests.map(({ time }) => time)];
  const scale = scaleOver([...calls.map(spanOf), ...moments.map((time) => [time, time] as const)]);
  const marks = marksOf(data);
  const lanes = [{ agent: summary.main, depth: 0 }, ...inTreeOrder(summary.agents)].map(({ agent, depth }) => {
    const name = button('.link', () => handlers.onAgent(agent.id), handlers.nameOf(agent.id));
    const label = h('.name', depth > 0 && h('span.branch'), name, h('span.count', number(agent.toolCalls)));
    label.style.paddingLeft = `${Math.max(0, depth - 1) * 14}px`;
    const own = <Item extends { agent: string }>(items: readonly Item[]) =>
      items.filter((item) => item.agent === agent.id);
    return h('.lane', label, track(agent, own(calls), own(marks), scale, handlers));
  });

  const cursor = h('.cursor');
  const backdrop = h(
    '.backdrop',
    ...scale.ticks.map((time) =>
      place(h('.tick', h('span', clock(time).slice(0, scale.fine ? 8 : 5))), { left: scale.at(time) }),
    ),
    ...scale.pauses.map(({ from, to }) => {
      const label = scale.pauses.length <= LABELLED_PAUSES && h('span', roughly(to - from));
      return place(h('.pause', label), { left: scale.at(from), width: scale.at(to) - scale.at(from) });
    }),
    cursor,
  );
  const keys = legend(
    ['call', 'call'],
    ['mark.deny', 'denied'],
    ['mark.ask', 'asked'],
    ['mark.passed', 'tests passed'],
    ['mark.failed', 'tests failed'],
    ['mark.push', 'push'],
  );
  return {
    element: panel('Timeline', keys, h('.timeline', h('.lanes', set(backdrop, { 'aria-hidden': true }), ...lanes))),
    point(call?: PageCall) {
      place(cursor, { left: scale.at(call?.time ?? 0) }).hidden = !call;
    },
  };
}

function spanOf({ time, ms = 0, tool }: PageCall): [number, number] {
  // A subagent's time is drawn in its own lane.
  return [time, time + (tool === 'Agent' ? 0 : ms)];
}

function marksOf({ calls, tests }: SessionData): Mark[] {
  const byId = new Map(calls.map((call) => [call.callId, call]));
  const marks = tests.map(({ status: kind, agent, time, ...run }): Mark => {
    const text = `Tests: ${testResult({ status: kind, ...run })} (${run.command})`;
    return { kind, agent, time, text, call: run.callId ? byId.get(run.callId) : undefined };
  });
  for (const call of calls) {
    const { agent, time, decision, pushes, subject } = call;
    const kind =
      decision === 'deny' ? 'deny' : pushes && call.outcome !== 'refused' ? 'push' : decision === 'ask' && 'ask';
    const what = { deny: 'Denied', push: `Push, ${ending(call)}`, ask: `Asked, ${ending(call)}` };
    if (kind) marks.push({ kind, agent, time, call, text: `${what[kind]}: ${subject.slice(0, 200)}` });
  }
  return marks.sort((a, b) => a.time - b.time);
}

function track(agent: AgentSummary, calls: PageCall[], marks: Mark[], scale: Scale, { onCall }: Handlers): HTMLElement {
  const left = scale.at(agent.started);
  const life = place(h('.life'), { left, width: scale.at(agent.ended) - left });
  const rows = [marks.filter(isStop), marks.filter((mark) => !isStop(mark))];
  const spots = rows.flatMap((row) => clusters(row, scale)).sort((a, b) => (a[0]?.time ?? 0) - (b[0]?.time ?? 0));
  const buttons = spots.map((cluster, at) => {
    const mark = cluster.reduce((a, b) => (KINDS.indexOf(b.kind) < KINDS.indexOf(a.kind) ? b : a));
    const label = `${clock(mark.time)} ${mark.text}${cluster.length > 1 ? ` (and ${cluster.length - 1} more here)` : ''}`;
    const element = button(
      isStop(mark) ? '.spot.above' : '.spot',
      () => mark.call && onCall(mark.call),
      h(`i.mark.${mark.kind}`),
    );
    return place(set(element, { title: label, 'aria-label': label, tabindex: at === 0 ? 0 : -1 }), {
      left: scale.at(cluster[0]?.time ?? 0),
    });
  });
  const element = h('.track', life, strokes(calls, scale), ...buttons);

  // A lane is one stop for Tab, and the arrow keys move among its marks.
  element.addEventListener('keydown', ({ key, target }) => {
    const step = key === 'ArrowRight' ? 1 : key === 'ArrowLeft' ? -1 : 0;
    buttons[buttons.indexOf(target as HTMLElement) + step]?.focus();
  });
  element.addEventListener('click', ({ target, clientX }) => {
    if ((target as Element).closest('button') || calls.length === 0) return;
    const box = element.getBoundingClientRect();
    const distance = (call: PageCall) => Math.abs(scale.at(call.time) - (clientX - box.left) / box.width);
    onCall(calls.reduce((a, b) => (distance(b) < distance(a) ? b : a)));
  });
  return element;
}

/** Stops stand above the lane, where they hide no test run or push. */
function isStop({ kind }: Mark): boolean {
  return kind === 'deny' || kind === 'ask';
}

function clusters(marks: Mark[], scale: Scale): Mark[][] {
  const found: Mark[][] = [];
  let start = -1;
  for (const mark of marks) {
    const at = scale.at(mark.time);
    if (at - start < 1 / MARK_SLOTS) found.at(-1)?.push(mark);
    else {
      found.push([mark]);
      start = at;
    }
  }
  return found;
}

/** All of a lane's calls as one shape, whose size does not grow with their number. */
function strokes(calls: PageCall[], scale: Scale): SVGElement {
  const ends = new Map<number, number>();
  for (const call of calls) {
    const [from = 0, to = 0] = spanOf(call).map((time) => scale.at(time) * (CALL_SLOTS - 1));
    const slot = Math.floor(from);
    ends.set(slot, Math.max(ends.get(slot) ?? 0, slot + 0.7, to));
  }
  const svg = (tag: string) => document.createElementNS('http://www.w3.org/2000/svg', tag);
  const shape = set(svg('svg'), { viewBox: `0 0 ${CALL_SLOTS} 1`, preserveAspectRatio: 'none', 'aria-hidden': true });
  shape.append(
    set(svg('path'), { d: [...ends].map(([from, to]) => `M${from} 0H${to.toFixed(1)}V1H${from}z`).join('') }),
  );
  return shape;
}
