import { isDeepStrictEqual } from 'node:util';
import { getNodeValue, type Node } from 'jsonc-parser';
import { HOOK_EVENTS } from './events.ts';
import { type HookEntry, hookEntry, type Installation, isHookEntry } from './hook-entries.ts';
import { append, nodeAt, readJson, remove } from './json-text.ts';

// The functions that edit take the text of a settings file that parses.

interface Found {
  readonly event: string;
  readonly path: readonly PropertyKey[];
  readonly entry: HookEntry;
  /** Its group has a matcher, so it does not see every event. */
  readonly narrowed: boolean;
}

/** hookgate's entries in a settings file. */
export function installedEntries(text: string): Found[] {
  const { root } = readJson(text);
  return eventsIn(root).flatMap((event) =>
    itemsOf(nodeAt(root, ['hooks', event])).flatMap((group, groupIndex) =>
      itemsOf(nodeAt(group, ['hooks'])).flatMap((node, index) => {
        const entry: unknown = { ...getNodeValue(node) };
        const narrowed = !['', '*'].includes(nodeAt(group, ['matcher'])?.value ?? '');
        return isHookEntry(entry) ? { event, path: ['hooks', event, groupIndex, 'hooks', index], entry, narrowed } : [];
      }),
    ),
  );
}

/** The settings with exactly one current entry for each event. */
export function withEntries(text: string, installation: Installation): string {
  const wanted = HOOK_EVENTS.map((event) => [event, hookEntry(event, installation)] as const);
  const found = installedEntries(text);
  const present = Object.fromEntries(found.map(({ event, entry, narrowed }) => [event, narrowed || entry]));
  if (found.length === wanted.length && isDeepStrictEqual(present, Object.fromEntries(wanted))) return text;
  return wanted.reduce(
    (edited, [event, entry]) => addAt(edited, ['hooks', event], { hooks: [entry] }),
    withoutEntries(text, ['hooks', ...HOOK_EVENTS]),
  );
}

/** The settings without hookgate's entries, and without the lists that this empties, unless `keep` names them. */
export function withoutEntries(text: string, keep: readonly string[]): string {
  return installedEntries(text).reduceRight((edited, { path }) => removeAt(edited, path, keep), text);
}

/** Removes the value at a path under `hooks`, or its outermost container that holds nothing else. */
export function removeAt(text: string, path: readonly PropertyKey[], keep: readonly string[] = []): string {
  const { root } = readJson(text);
  let depth = path.length;
  // A group goes with its last hook, whatever other keys it has.
  if (depth === 5 && nodeAt(root, path.slice(0, 4))?.children?.length === 1) depth = 3;
  const holdsOnlyThat = (outer: readonly PropertyKey[]) =>
    nodeAt(root, outer)?.children?.length === 1 && !keep.includes(String(outer.at(-1)));
  while (depth > 1 && depth <= 3 && holdsOnlyThat(path.slice(0, depth - 1))) depth--;
  const node = nodeAt(root, path.slice(0, depth));
  return node ? remove(text, node) : text;
}

/** The names, `hooks` or an event's, of the containers that are there and empty. */
export function emptyContainers(text: string): string[] {
  const { root } = readJson(text);
  const paths = [['hooks'], ...eventsIn(root).map((event) => ['hooks', event])];
  return paths.filter((path) => nodeAt(root, path)?.children?.length === 0).flatMap((path) => path.slice(-1));
}

/** The keys under `hooks`. */
export function eventsIn(root: Node | undefined): string[] {
  const hooks = nodeAt(root, ['hooks']);
  return hooks?.type === 'object' ? Object.keys(getNodeValue(hooks)) : [];
}

export function itemsOf(node: Node | undefined): Node[] {
  return (node?.type === 'array' && node.children) || [];
}

function addAt(text: string, [outer, event]: [string, string], group: object): string {
  const { root } = readJson(text);
  const [hooks, list] = [nodeAt(root, [outer]), nodeAt(root, [outer, event])];
  if (list) return append(text, list, group);
  if (hooks) return append(text, hooks, [group], event);
  if (!root) throw new Error('the settings do not parse');
  return append(text, root, { [event]: [group] }, outer);
}
