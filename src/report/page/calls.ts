import { stops } from '../../core/decision.ts';
import type { PageCall, SessionData } from '../page-data.ts';
import { clock, ending, number, stamp, testResult, took } from '../wording.ts';
import { button, type Child, h, set } from './dom.ts';
import { grid } from './grid.ts';
import { matcher, panel, searchBox } from './parts.ts';

interface Means {
  nameOf(agent: string): string;
  short(path: string): string;
  onSelect(call?: PageCall): void;
}

const EVERY_AGENT = '*';

/** The table of calls with its filters, and the means to steer it from the rest of the page. */
export function callsPanel({ summary, calls, tests }: SessionData, { nameOf, short, onSelect }: Means) {
  const runs = new Map(tests.map((run) => [run.callId ?? '', run]));
  const runOf = ({ callId }: PageCall) => (callId ? runs.get(callId) : undefined);
  const decided = (wanted: string) => (call: PageCall) =>
    (call.waived ?? call).decision === wanted || call.decision === wanted;
  const views: Record<string, (call: PageCall) => unknown> = {
    All: () => true,
    Denied: decided('deny'),
    Asked: decided('ask'),
    Allowed: decided('allow'),
    Failed: ({ outcome }) => outcome === 'failed',
    Tests: runOf,
    Pushes: ({ pushes }) => pushes,
  };
  const texts = calls.map((call) =>
    [call.tool, call.subject, nameOf(call.agent), ...call.rules.map(({ rule }) => rule)].join('\n').toLowerCase(),
  );

  const detail = set(h('.detail'), { 'aria-live': 'polite' });
  const table = grid<PageCall>(
    'Calls',
    [
      { title: 'Time', kind: 'time', cell: ({ time }) => clock(time) },
      { title: 'Agent', kind: 'agent', cell: ({ agent }) => nameOf(agent) },
      { title: 'Decision', kind: 'decision', cell: badge },
      { title: 'Tool', kind: 'tool', cell: ({ tool }) => tool },
      {
        title: 'Command or path',
        kind: 'subject',
        cell: ({ tool, subject }) => h('code', tool === 'Bash' ? subject.slice(0, 300) : short(subject)),
      },
      { title: 'Rule', kind: 'rule', cell: ({ rules }) => rules.find(({ decision }) => stops(decision))?.rule },
      { title: 'Result', kind: 'result', cell: (call) => result(call) },
      { title: 'Took', kind: 'amount', cell: ({ ms }) => ms !== undefined && took(ms) },
    ],
    (call) => {
      detail.replaceChildren(
        ...(call ? describe(call) : [h('p.hint', 'Select a call to see all of it, and the rules that it matched.')]),
      );
      onSelect(call);
    },
  );

  function result(call: PageCall): HTMLElement {
    const run = runOf(call);
    if (run) return h(`span.${run.status}`, testResult(run));
    return h(`span.${call.outcome === 'ran' && !call.approved ? 'quiet' : call.outcome}`, ending(call));
  }

  function describe(call: PageCall): HTMLElement[] {
    const run = runOf(call);
    const facts: [string, Child][] = [
      ['When', `${stamp(call.time)}, by ${nameOf(call.agent)}${call.cwd ? ` in ${short(call.cwd)}` : ''}`],
      ['Result', `${ending(call)}${call.exitCode ? `, exit code ${call.exitCode}` : ''}`],
      ['Rules', call.rules.map(({ rule, decision, layer }) => `${rule} (${decision}, ${layer})`).join('\n')],
      ['Reason', call.reason],
      [
        'Let through by',
        call.waived && { observe: 'observe mode', pause: 'a pause', pass: 'hookgate allow' }[call.waived.by],
      ],
      ['Tests', run && [testResult(run), ...(run.failing ?? [])].join('\n')],
      ['Push', call.pushes?.join('\n')],
      ['Files', call.changes?.map(short).join('\n')],
    ];
    return [
      h('pre', call.subject || call.tool),
      h('dl', ...facts.flatMap(([name, value]) => (value ? [h('dt', name), h('dd', value)] : []))),
    ];
  }

  let view = 'All';
  const count = set(h('span.count'), { role: 'status' });
  const search = searchBox('Filter calls', update);
  const agents = set(document.createElement('select'), { 'aria-label': 'Agent' });
  agents.append(
    new Option('All agents', EVERY_AGENT),
    ...[summary.main, ...summary.agents].map(({ id }) => new Option(nameOf(id), id)),
  );
  agents.addEventListener('change', update);
  const tabs = Object.keys(views).map((name) =>
    button('', () => filter({ view: name, agent: agents.value, text: search.value }), name),
  );

  function update(): void {
    const fits = matcher(search.value);
    const byAgent = (call: PageCall) => agents.value === EVERY_AGENT || call.agent === agents.value;
    const shown = calls.filter((call, at) => byAgent(call) && views[view]?.(call) && fits(texts[at] ?? ''));
    for (const tab of tabs) set(tab, { 'aria-pressed': tab.textContent === view });
    count.textContent =
      shown.length < calls.length ? `${number(shown.length)} of ${number(calls.length)}` : number(calls.length);
    table.show(shown);
  }

  function filter(wanted: { view?: string; agent?: string; text?: string }): void {
    view = wanted.view ?? 'All';
    agents.value = wanted.agent ?? EVERY_AGENT;
    search.value = wanted.text ?? '';
    update();
  }

  const filters = h(
    '.filters',
    count,
    set(h('.tabs', ...tabs), { role: 'group', 'aria-label': 'Kind of call' }),
    agents,
    search,
  );
  const element = panel('Calls', filters, table.element, detail);
  const intoView = () => element.scrollIntoView({ block: 'nearest' });
  update();
  return {
    element,
    narrow(wanted: Parameters<typeof filter>[0]) {
      filter(wanted);
      intoView();
    },
    reveal(call: PageCall) {
      filter({});
      table.reveal(call);
      intoView();
    },
  };
}

function badge({ decision, waived }: PageCall): HTMLElement {
  if (waived && stops(waived.decision)) return h(`span.badge.waived.${waived.decision}`, `would ${waived.decision}`);
  return h(`span.badge.${decision}`, decision);
}
