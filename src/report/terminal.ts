import { styleText } from 'node:util';

type Style = 'bold' | 'dim' | 'red' | 'green' | 'yellow' | 'cyan';

/** Text for a table cell or a line, with the style that it gets on a terminal. */
export type Cell = string | { readonly text: string; readonly style?: Style; readonly right?: boolean };

const STYLES: Record<string, Style> = { deny: 'red', failed: 'red', ask: 'yellow', allow: 'green', passed: 'green' };

/** Text that cannot move the cursor, recolour or reorder anything: control characters become visible escapes. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, (character) => {
    if (character === '\n') return '↵';
    return character === '\t' ? ' ' : `\\x${character.charCodeAt(0).toString(16).padStart(2, '0')}`;
  });
}

/** Printable text, styled if the output is a terminal that takes colour. */
export function paint(style: Style | undefined, text: string): string {
  const hasColours = process.stdout.isTTY && process.stdout.hasColors();
  return style && hasColours ? styleText(style, printable(text)) : printable(text);
}

/** A decision or a test status, in its colour. */
export function outcomeCell(outcome: string): Exclude<Cell, string> {
  return { text: outcome, style: STYLES[outcome] ?? 'dim' };
}

/** JSON that is as safe on a terminal as `printable` text: what `JSON.stringify` lets through is escaped too. */
export function jsonText(value: unknown, indent?: number): string {
  return JSON.stringify(value, undefined, indent).replace(
    /[\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Prints a value for `--json`. */
export function printJson(value: unknown): void {
  console.log(jsonText(value, process.stdout.isTTY ? 2 : undefined));
}
