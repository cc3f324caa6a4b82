import { rmSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import type { Files } from '../core/file-cache.ts';
import { sha256 } from '../core/hash.ts';
import { causeOf, type Problem } from '../core/problem.ts';
import { readStored, writeStored } from '../core/stored.ts';
import type { Document, Path } from './document.ts';
import { validate } from './validate.ts';

/** A policy or settings file, as it is in force. */
export interface SourceFile<Content> {
  readonly file: string;
  readonly content: Content;
  /** The text that `content` comes from: the last good version, if the file is wrong now. */
  readonly text: string;
  /** The file is wrong and has no good version, so `content` is only what could be made out. */
  readonly broken: boolean;
  readonly problems: readonly Problem[];
  lineOf(path: Path): number | undefined;
}

interface Format<Content> {
  readonly parse: (text: string) => Document;
  readonly schema: z.ZodType<Content>;
  /** The file holds more than policy, such as API keys, so only its content is kept as the good version. */
  readonly isShared?: boolean;
}

export interface Shelf {
  readonly files: Files;
  /** The state folder, where good versions are kept. */
  readonly state: string;
  readonly readOnly: boolean;
}

/** Finding a line takes a walk through the file, so a file that is all problems gets lines for the first ones only. */
const MOST_LINE_SEARCHES = 200;

const goodVersion = z.object({ version: z.literal(1), text: z.string() });

/** Reads a file, falling back on its last good version if it is wrong. Nothing comes back if there is no such file. */
export function readSource<Content>(
  file: string,
  format: Format<Content>,
  shelf: Shelf,
): SourceFile<Content> | undefined {
  const kept = join(shelf.state, 'last-good', `${sha256(file).slice(0, 32)}.json`);
  const current = readCurrent(file, format, shelf.files);
  const good = readStored(kept, goodVersion)?.text;
  if (current?.broken) {
    const before = good === undefined ? undefined : interpret(file, good, format);
    const inForce = before && !before.broken ? before : current;
    const outcome = inForce.broken
      ? 'Until it is mended nothing is approved, and calls that change something ask.'
      : 'Its last good version stays in force.';
    const last = current.problems.at(-1);
    const problems = current.problems.map((each) =>
      each === last ? { ...each, message: `${each.message} ${outcome}` } : each,
    );
    return { ...inForce, problems };
  }
  const text = current && format.isShared ? JSON.stringify(current.content) : current?.text;
  if (!shelf.readOnly && text !== good) keep(kept, text);
  return current;
}

function readCurrent<Content>(file: string, format: Format<Content>, files: Files): SourceFile<Content> | undefined {
  try {
    const text = files.text(file);
    return text === undefined ? undefined : interpret(file, text, format);
  } catch (error) {
    const problems = [{ file, message: `The file cannot be read: ${causeOf(error)}.` }];
    return { ...interpret(file, '', format), broken: true, problems };
  }
}

/** What a text holds, and what is wrong with it. */
export function interpret<Content>(
  file: string,
  text: string,
  { parse, schema }: Format<Content>,
): SourceFile<Content> {
  const { value, error, lineOf: search } = parse(text);
  let searches = 0;
  const lineOf = (path: Path) => (searches++ < MOST_LINE_SEARCHES ? search(path) : undefined);
  const { value: content, flaws } = validate(value, schema);
  const problems = error
    ? [{ file, ...error }]
    : flaws.map(({ path, message }) => ({ file, line: lineOf(path), message }));
  return {
    file,
    text,
    content,
    problems,
    lineOf,
    broken: error !== undefined || !flaws.every(({ path }) => isInOneRule(path)),
  };
}

/** One odd rule does not discard its neighbours. */
function isInOneRule(path: Path): boolean {
  return path.some((key, at) => typeof key === 'number' && ['allow', 'ask', 'deny'].includes(String(path[at - 1])));
}

function keep(kept: string, text: string | undefined): void {
  try {
    if (text === undefined) rmSync(kept, { force: true });
    else writeStored(kept, { version: 1, text });
  } catch {
    // The policy is in force all the same, and the journal reports a state folder that cannot be written.
  }
}
