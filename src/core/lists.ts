const SHOWN = 3;

/** The start of a list, for a message: `a, b, c and 4 more`. */
export function someOf(items: readonly string[]): string {
  return items.slice(0, SHOWN).join(', ') + (items.length > SHOWN ? ` and ${items.length - SHOWN} more` : '');
}

/** As the array's own method, which V8 runs several times more slowly. This is for the paths that every call takes. */
export function flatMap<Item, Result>(
  items: readonly Item[],
  map: (item: Item, at: number) => readonly Result[],
): Result[] {
  const results: Result[] = [];
  items.forEach((item, at) => {
    for (const result of map(item, at)) results.push(result);
  });
  return results;
}

/** Adds an item to those that an index keeps under a key. */
export function fileUnder<Item>(index: Map<string, Item[]>, key: string, item: Item): void {
  const filed = index.get(key);
  if (filed) filed.push(item);
  else index.set(key, [item]);
}
