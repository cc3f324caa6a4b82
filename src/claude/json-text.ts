import { type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';

// Edits to JSON text that touch nothing else, and that undo each other to the byte.
// jsonc-parser's own `modify` formats the neighbouring lines too.

/**
 * Parses strict JSON, as Claude Code does. A byte order mark is read as a space, so that offsets hold.
 * After an error, `root` is as much as could be read.
 */
export function readJson(text: string): { root?: Node; error?: { offset: number; cause: string } } {
  const errors: ParseError[] = [];
  const root = parseTree(text.replace(/^\uFEFF/, ' '), errors, { disallowComments: true });
  const [first] = errors;
  if (!first) return { root };
  const cause = printParseErrorCode(first.error).replace(/\B[A-Z]/g, ' $&');
  return { root, error: { offset: first.offset, cause: cause.toLowerCase() } };
}

/** The value at a path. Of two equal keys the last counts. */
export function nodeAt(root: Node | undefined, path: readonly PropertyKey[]): Node | undefined {
  return path.reduce<Node | undefined>((node, step) => {
    if (node?.type === 'array') return node.children?.[Number(step)];
    return node?.children?.findLast((property) => property.children?.[0]?.value === step)?.children?.[1];
  }, root);
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}

/** Adds a last item to an array, or with `key` a last property to an object, in the file's own indentation. */
export function append(text: string, container: Node, value: unknown, key?: string): string {
  const { unit, newline } = styleOf(text);
  const inner = newline + unit.repeat(depthOf(container) + 1);
  const json = JSON.stringify(value, null, unit).replaceAll('\n', inner);
  const item = inner + (key === undefined ? json : `${JSON.stringify(key)}: ${json}`);
  const last = container.children?.at(-1);
  if (last) return splice(text, endOf(last), endOf(last), `,${item}`);
  return splice(text, container.offset + 1, container.offset + 1, item + newline + unit.repeat(depthOf(container)));
}

/** Takes a value out of its array or object. */
export function remove(text: string, value: Node): string {
  const item = value.parent?.type === 'property' ? value.parent : value;
  const container = item.parent;
  if (!container?.children) return text;
  const index = container.children.indexOf(item);
  const [before, after] = [container.children[index - 1], container.children[index + 1]];
  if (before) return splice(text, endOf(before), endOf(item));
  if (after) return splice(text, item.offset, after.offset);
  const { unit, newline } = styleOf(text);
  const closing = newline + unit.repeat(depthOf(container));
  return splice(text, container.offset + 1, endOf(item) + (text.startsWith(closing, endOf(item)) ? closing.length : 0));
}

/** Taken from the file's first key, so that no edit changes it. */
function styleOf(text: string): { unit: string; newline: string } {
  return { unit: /^[^"]*\n([ \t]{1,8})"/.exec(text)?.[1] ?? '  ', newline: text.includes('\r\n') ? '\r\n' : '\n' };
}

function depthOf({ parent }: Node): number {
  return parent ? depthOf(parent) + (parent.type === 'property' ? 0 : 1) : 0;
}

function endOf(node: Node): number {
  return node.offset + node.length;
}

function splice(text: string, start: number, end: number, inserted = ''): string {
  return text.slice(0, start) + inserted + text.slice(end);
}
