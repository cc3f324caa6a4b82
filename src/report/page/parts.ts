import type { Summary } from '../../journal/summary-schema.ts';
import { number } from '../wording.ts';
import { button, type Child, h, place, set } from './dom.ts';

export function masthead(title: string, ...facts: string[]): HTMLElement {
  document.title = `${title} · hookgate`;
  const root = document.documentElement;
  const isDark = () =>
    (root.dataset.theme ?? (matchMedia('(prefers-color-scheme: dark)').matches && 'dark')) === 'dark';
  const toggle = button('.theme', () => set(root, { 'data-theme': isDark() ? 'light' : 'dark' }));
  return h(
    'header',
    h('h1', title),
    h('p.facts', ...facts.map((fact) => h('span', fact))),
    h('span.brand', 'hookgate'),
    set(toggle, { 'aria-label': 'Switch between light and dark', title: 'Light or dark' }),
  );
}

/** Headline figures. A tone colours a figure unless it is zero. */
export function tiles(...figures: [label: string, value: number | string, note: string, tone?: string][]): HTMLElement {
  const tile = ([label, value, note, tone]: (typeof figures)[number]) =>
    h(
      '',
      h('dt', label),
      h(`dd.value${tone && value ? `.${tone}` : ''}`, typeof value === 'number' ? number(value) : value),
      h('dd.note', note),
    );
  return h('dl.tiles', ...figures.map(tile));
}

export function panel(title: string, aside: Child, ...content: Child[]): HTMLElement {
  return set(h('section.panel', h('.heading', h('h2', title), aside), ...content), { 'aria-label': title });
}

/** A panel that lists rows, or says that there are none. It scrolls, by keyboard too, if they are many. */
export function listPanel(title: string, aside: Child, rows: HTMLElement[], empty: string): HTMLElement {
  if (rows.length === 0) return panel(title, undefined, h('p.empty', empty));
  return panel(title, aside, h('ul.list', ...rows));
}

export function legend(...keys: [shape: string, label: string][]): HTMLElement {
  return h('ul.legend', ...keys.map(([shape, label]) => h('li', h(`i.${shape}`), label)));
}

/** A row with a bar of one or more parts, drawn against the `largest` of its list. */
export function barRow(
  label: Child,
  parts: [tone: string, amount: number][],
  largest: number,
  value: string,
): HTMLElement {
  const drawn = parts
    .filter(([, amount]) => amount > 0)
    .map(([tone, amount]) => place(h(`i.${tone}`), { width: amount / largest }));
  return h('li.bar', h('span.label', label), h('span.track', ...drawn), h('span.figure', value));
}

export function rulesPanel(rules: Summary['rules'], onPick?: (rule: string) => void): HTMLElement {
  const total = ({ asked, denied }: (typeof rules)[number]) => asked + denied;
  const sorted = rules.toSorted((a, b) => total(b) - total(a));
  const largest = sorted[0] ? total(sorted[0]) : 1;
  const rows = sorted.map((row) => {
    const name = h('code', row.rule);
    const label = onPick ? button('.link', () => onPick(row.rule), name) : name;
    const bar = barRow(
      label,
      [
        ['deny', row.denied],
        ['ask', row.asked],
      ],
      largest,
      number(total(row)),
    );
    return set(bar, { title: `${row.rule} (${row.layer}): ${row.denied} denied, ${row.asked} asked` });
  });
  return listPanel(
    'Rules that stopped calls',
    legend(['deny', 'denied'], ['ask', 'asked']),
    rows,
    'No rule stopped a call.',
  );
}

export function searchBox(label: string, onInput: () => void): HTMLInputElement {
  const input = set(document.createElement('input'), {
    type: 'search',
    placeholder: `${label}  ( / )`,
    'aria-label': label,
  });
  input.addEventListener('input', onInput);
  addEventListener('keydown', (event) => {
    if (event.key !== '/' || event.target === input) return;
    event.preventDefault();
    input.focus();
  });
  return input;
}

/** Whether a text holds every word of a search. The text is in lower case. */
export function matcher(search: string): (text: string) => boolean {
  const words = search.toLowerCase().split(/\s+/);
  return (text) => words.every((word) => text.includes(word));
}
