import stringWidth from 'string-width';
import { type Cell, paint, printable } from './terminal.ts';
import { number } from './wording.ts';

/** The columns that a text takes up once it is printable. Measuring is slow, and needless for plain ASCII. */
function widthOf(text: string): number {
  return /^[ -~]*$/.test(text) ? text.length : stringWidth(printable(text));
}

/** Rows with their columns aligned, under a heading if one is given. Every cell is made printable. */
export function table(rows: readonly (readonly Cell[])[], heading?: readonly Cell[]): string {
  const cellOf = (cell: Cell) => (typeof cell === 'string' ? { text: cell } : cell);
  const top = heading ? [heading.map((cell): Exclude<Cell, string> => ({ ...cellOf(cell), style: 'bold' }))] : [];
  const all = [...top, ...rows.map((row) => row.map(cellOf))];
  const widths: number[] = [];
  for (const row of all) {
    for (const [at, { text }] of row.entries()) widths[at] = Math.max(widths[at] ?? 0, widthOf(text));
  }
  const line = (row: (typeof all)[number]) =>
    row.map(({ text, style, right }, at) => {
      const gap = right || at < row.length - 1 ? ' '.repeat((widths[at] ?? 0) - widthOf(text)) : '';
      return right ? gap + paint(style, text) : paint(style, text) + gap;
    });
  return all.map((row) => line(row).join('  ').trimEnd()).join('\n');
}

/** A number for a table, in which a zero recedes. */
export function figure(value: number | string, style?: Exclude<Cell, string>['style']): Cell {
  const text = typeof value === 'number' ? number(value) : value;
  return { text, right: true, style: value === 0 ? 'dim' : style };
}

export function dim(text: string): Cell {
  return { text, style: 'dim' };
}

/** Headings, of which those that end in `#` stand over numbers. */
export function headings(names: string): Cell[] {
  return names.split(', ').map((name) => (name.endsWith('#') ? { text: name.slice(0, -1), right: true } : name));
}

/** Printable text that is no wider than `width`. */
export function clip(text: string, width: number): string {
  let clipped = printable(text.slice(0, width + 1));
  if (text.length <= width && widthOf(clipped) <= width) return clipped;
  clipped = clipped.slice(0, width - 1);
  for (let over = widthOf(clipped) - width + 1; over > 0; over = widthOf(clipped) - width + 1) {
    clipped = clipped.slice(0, -Math.ceil(over / 2));
  }
  return `${clipped}…`;
}

/** The width that the terminal has left beside other columns. */
export function roomBeside(taken: number): number {
  return Math.max(30, (process.stdout.columns || 160) - taken);
}

/** A titled block of indented lines, or nothing if there are none. */
export function section(title: string, body: string): string[] {
  return body ? [`${paint('bold', title)}\n  ${body.replaceAll('\n', '\n  ')}`] : [];
}
