import { parseDocument } from 'yaml';

/** One key of a frontmatter block. `text` is its value, with the items of a list joined by commas. */
export interface Field {
  readonly key: string;
  readonly line: number;
  readonly text: string;
}

const KEY = /^(["']?)([\w-]+)\1[ \t]*:/;
const FENCE = /^---\s*$/;

/** A value that is not valid YAML, such as a description with a colon in it, is taken as it is written. */
function textOf(source: string): string {
  const document = parseDocument(`value: ${source}`, { schema: 'failsafe', logLevel: 'silent' });
  const asWritten = source.trim();
  if (document.errors.length > 0 || asWritten.startsWith('*')) return asWritten;
  const { value } = document.toJS();
  if (Array.isArray(value) && value.every((item) => typeof item === 'string')) return value.join(', ') || '[]';
  return typeof value === 'string' ? value.trim() : asWritten;
}

/** Descriptions often go on, unindented, with examples of a conversation. */
function isDialogue(key: string, current: string | undefined): boolean {
  return current === 'description' && /^(?:context|user|assistant|examples?|commentary)$/i.test(key);
}

/** The keys between a file's `---` lines, each read by itself so that one odd value spoils no other. */
export function readFrontmatter(text: string): Field[] | 'missing' | 'unclosed' {
  const lines = text.replace(/^\uFEFF/, '').split(/\r?\n/);
  if (!FENCE.test(lines[0] ?? '')) return 'missing';
  const end = lines.findIndex((line, index) => index > 0 && FENCE.test(line));
  if (end < 0) return 'unclosed';

  const found: { key: string; line: number; source: string[] }[] = [];
  for (const [index, line] of lines.slice(0, end).entries()) {
    const [head, , key] = KEY.exec(line) ?? [];
    if (head && key && !isDialogue(key, found.at(-1)?.key))
      found.push({ key, line: index + 1, source: [line.slice(head.length)] });
    else found.at(-1)?.source.push(line);
  }
  return found.map(({ key, line, source }) => ({
    key,
    line,
    get text() {
      return textOf(source.join('\n'));
    },
  }));
}
