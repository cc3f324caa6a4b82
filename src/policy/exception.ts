import { mkdirSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { isMap, isScalar, isSeq, parseDocument } from 'yaml';
import type { Call } from '../core/call.ts';
import { readText, statOf } from '../core/file-cache.ts';
import { realPath } from '../core/real-path.ts';
import { exactly } from './command-pattern.ts';

/** The narrowest rule that names a call, if any names no more than that. */
export function exceptionFor({ action, tool, cwd }: Call): string | undefined {
  switch (action.kind) {
    case 'shell':
      return `Bash(${exactly(action.command)})`;
    case 'powershell':
      return `PowerShell(${exactly(action.command)})`;
    case 'search':
      // A folder would take in every file in it, and not only those that the search is limited to.
      return action.glob ? undefined : `Read(${literalPath(resolve(cwd, action.path))})`;
    case 'read':
      return `Read(${literalPath(resolve(cwd, action.path))})`;
    case 'edit':
    case 'write':
      return `Edit(${literalPath(resolve(cwd, action.path))})`;
    case 'fetch':
      return URL.canParse(action.url) ? `WebFetch(domain:${new URL(action.url).hostname})` : tool;
    case 'spawn':
      return `Agent(${action.type})`;
    case 'other':
      return tool;
  }
}

function literalPath(path: string): string {
  return `/${realPath(path).replace(/[*?[\]{}\\]/g, '\\$&')}`;
}

/** Adds an exception to some rules in a policy file, and keeps its comments and the rest of it. */
export function addException(file: string, rules: readonly string[], exception: string): void {
  const text = statOf(file) ? readText(file) : '';
  const document = parseDocument(text);
  if (document.errors[0]) throw new Error(`${file} must be mended first: ${document.errors[0].message}`);
  if (!isMap(document.contents)) document.contents = document.createNode({}) as never;
  const section = document.get('rules', true);
  if (!isMap(section)) {
    // Entries that are all commented out hang on the empty value.
    const commentBefore = isScalar(section) ? section.comment : undefined;
    document.set('rules', Object.assign(document.createNode({}), { commentBefore }));
  }
  for (const rule of rules) {
    const setting = document.getIn(['rules', rule], true);
    const level = isScalar(setting) && setting.value ? { level: setting.value } : {};
    if (!isMap(setting)) document.setIn(['rules', rule], document.createNode(level));
    const list = document.getIn(['rules', rule, 'except']);
    if (!isSeq(list)) document.setIn(['rules', rule, 'except'], document.createNode([exception]));
    else if (!list.toJSON().includes(exception)) list.add(exception);
  }
  const isJson = text.trimStart().startsWith('{') && !text.includes('#');
  mkdirSync(dirname(file), { recursive: true });
  writeFileAtomic.sync(
    file,
    isJson ? `${JSON.stringify(document, undefined, 2)}\n` : document.toString({ lineWidth: 0 }),
  );
}
