const SHOWN = 3;

/** The start of a list, for a message: `a, b, c and 4 more`. */
export function someOf(items: readonly string[]): string {
  return items.slice(0, SHOWN).join(', ') + (items.length > SHOWN ? ` and ${items.length - SHOWN} more` : '');
}
