import { type Cell, paint, printable, widthOf } from './terminal.ts';

/** A number for a table, in which a zero recedes. */
export function figure(value: number | string, style?: Exclude<Cell, string>['style']): Cell {
  const text = typeof value === 'number' ? String(value).replace(/\B(?=(\d{3})+$)/g, ',') : value;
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

/** A session's id, as short as is usually enough to name it. */
export function shortId(id: string): string {
  return /^[\da-f]{8}-/.test(id) ? id.slice(0, 8) : id;
}
