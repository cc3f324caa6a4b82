import { type Child, h, set } from './dom.ts';

/** As in grid.css. */
const ROW_HEIGHT = 30;
const DRAWN_ROWS = 40;
const ROWS_ABOVE = 10;

interface Column<Row> {
  readonly title: string;
  /** The class that gives it its width and alignment. */
  readonly kind: string;
  cell(row: Row): Child;
}

interface Grid<Row> {
  readonly element: HTMLElement;
  show(rows: readonly Row[]): void;
  /** Selects a row that is shown, and moves the focus to the table. */
  reveal(row: Row): void;
}

/** A table that draws only the rows in view, and is walked with the arrow, page, Home and End keys. */
export function grid<Row>(label: string, columns: Column<Row>[], onSelect: (row?: Row) => void): Grid<Row> {
  const body = h('tbody');
  const head = h('thead', h('tr', ...columns.map(({ title, kind }) => set(h(`th.${kind}`, title), { scope: 'col' }))));
  const table = set(h('table', head, body), { role: 'grid', 'aria-label': label, tabindex: 0 });
  const none = h('p.empty', 'Nothing matches.');
  const element = set(h('.grid', table, none), { tabindex: -1 });
  let rows: readonly Row[] = [];
  let selected = -1;
  let drawnAt = 0;

  function spacer(count: number): HTMLElement {
    const row = set(h('tr.spacer'), { 'aria-hidden': true });
    row.style.height = `${count * ROW_HEIGHT}px`;
    return row;
  }

  function rowAt(row: Row, at: number): HTMLElement {
    const line = h('tr', ...columns.map(({ kind, cell }) => h(`td.${kind}`, cell(row))));
    line.addEventListener('click', () => select(at));
    return set(line, { id: `row-${at}`, 'aria-rowindex': at + 2, 'aria-selected': at === selected });
  }

  function draw(): void {
    drawnAt = element.scrollTop;
    const first = Math.max(0, Math.floor(element.scrollTop / ROW_HEIGHT) - ROWS_ABOVE);
    const drawn = rows.slice(first, first + DRAWN_ROWS).map((row, at) => rowAt(row, first + at));
    body.replaceChildren(spacer(first), ...drawn, spacer(rows.length - first - drawn.length));
  }

  function select(at: number): void {
    selected = Math.max(0, Math.min(rows.length - 1, at));
    const top = selected * ROW_HEIGHT;
    const lowest = top + ROW_HEIGHT + head.offsetHeight - element.clientHeight;
    element.scrollTop = Math.min(top, Math.max(element.scrollTop, lowest));
    set(table, { 'aria-activedescendant': `row-${selected}` });
    draw();
    onSelect(rows[selected]);
  }

  element.addEventListener('scroll', () => {
    if (Math.abs(element.scrollTop - drawnAt) > (ROWS_ABOVE / 2) * ROW_HEIGHT) draw();
  });
  table.addEventListener('keydown', (event) => {
    const page = Math.floor(element.clientHeight / ROW_HEIGHT) - 2;
    const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: Infinity, Home: -Infinity };
    if (!(event.key in steps)) return;
    event.preventDefault();
    select(selected + steps[event.key as keyof typeof steps]);
  });

  return {
    element,
    show(shown) {
      rows = shown;
      selected = -1;
      element.scrollTop = 0;
      none.hidden = rows.length > 0;
      set(table, { 'aria-rowcount': rows.length + 1 }).removeAttribute('aria-activedescendant');
      draw();
      onSelect();
    },
    reveal(row) {
      const at = rows.indexOf(row);
      element.scrollTop = at * ROW_HEIGHT - element.clientHeight / 3;
      table.focus({ preventScroll: true });
      select(at);
    },
  };
}
