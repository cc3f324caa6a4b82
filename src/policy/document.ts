import { findNodeAtLocation, getNodeValue, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import {
  isMap,
  isNode,
  isScalar,
  LineCounter,
  parseDocument,
  type Scalar,
  visit,
  type YAMLError,
  type Document as YamlDocument,
} from 'yaml';
import { causeOf } from '../core/problem.ts';

export type Path = readonly PropertyKey[];

/** A parsed file that remembers where things stood. */
export interface Document {
  /** As much as could be read. */
  readonly value: unknown;
  readonly error?: { readonly line?: number; readonly message: string };
  lineOf(path: Path): number | undefined;
}

export function parseYaml(text: string): Document {
  const lines = new LineCounter();
  const document = parseDocument(text, { lineCounter: lines, prettyErrors: false, uniqueKeys: false });
  const lineAt = (offset: number) => lines.linePos(offset).line;
  const lineOf = (path: Path): number | undefined => {
    if (path.length === 0) return 1;
    const parent = document.getIn(path.slice(0, -1), true);
    const node = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === path.at(-1))?.key
      : document.getIn(path, true);
    return isNode(node) && node.range ? lineAt(node.range[0]) : lineOf(path.slice(0, -1));
  };
  const [first] = document.errors;
  let error = first && syntaxError(first, text, lineAt);
  try {
    const repeated = repeatedKey(document);
    error ??= repeated && {
      line: lineAt(repeated.range?.[0] ?? 0),
      message: `The key "${repeated.value}" is there twice.`,
    };
    return { value: document.toJS(), error, lineOf };
  } catch (cause) {
    const alias = /alias.*: (.+)$/i.exec(causeOf(cause))?.[1];
    if (!alias) return { value: undefined, error: error ?? { message: `${causeOf(cause)}.` }, lineOf };
    const message = `YAML reads *${alias} as an alias. Put it in quotes.`;
    return { value: undefined, error: { line: lineAt(text.indexOf(`*${alias}`)), message }, lineOf };
  }
}

function syntaxError({ pos, message }: YAMLError, text: string, lineAt: (offset: number) => number) {
  // Text that is pasted from a web page has these, and nobody can see them.
  const noBreak = text.search(/(?:^ *-?|:)\u00a0/m);
  return noBreak < 0
    ? { line: lineAt(pos[0]), message: `${message}.` }
    : { line: lineAt(noBreak), message: 'This line has a no-break space where YAML needs a plain one.' };
}

/** The library's own check compares every key with every other. */
function repeatedKey(document: YamlDocument): Scalar | undefined {
  let repeated: Scalar | undefined;
  visit(document, {
    Map(_, { items }) {
      const seen = new Set<unknown>();
      const keys = items.map(({ key }) => key).filter(isScalar);
      repeated ??= keys.find(({ value }) => seen.size === seen.add(value).size);
    },
  });
  return repeated;
}

export function parseJson(text: string): Document {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowEmptyContent: true, allowTrailingComma: true });
  const value: unknown = tree && getNodeValue(tree);
  const lines = new LineCounter();
  for (const { index } of `\n${text}`.matchAll(/\n/g)) lines.addNewLine(index);
  const lineAt = (offset: number) => lines.linePos(offset).line;
  const lineOf = (path: Path) => {
    const node = tree && findNodeAtLocation(tree, path as (string | number)[]);
    return node && lineAt(node.offset);
  };
  const [first] = errors;
  const cause =
    first &&
    printParseErrorCode(first.error)
      .replace(/\B[A-Z]/g, ' $&')
      .toLowerCase();
  return {
    value,
    error: first && { line: lineAt(first.offset), message: `This is not valid JSON: ${cause}.` },
    lineOf,
  };
}
