import { createHash } from 'node:crypto';
import { lstat, readlink } from 'node:fs/promises';
import { join } from 'node:path';
import { statOf } from '../core/file-cache.ts';
import { fields } from './process.ts';
import type { Repository } from './run.ts';
import { onDisk, type RawName, readable, statusOf } from './status.ts';

/** All that is on disk in a checkout, ignored files aside, as plain JSON. Equal content on one commit is deeply equal. */
export interface Content {
  /** The commit that the rest is relative to. A new repository has none. */
  readonly base?: string;
  /** The id that `git add` would give each file that may differ from `base`, or `null` if it is gone. Sorted by name. */
  readonly files: readonly (readonly [name: RawName, id: string | null])[];
}

/** The content of a checkout, for little more than the cost of `git status`. Nothing is written anywhere. */
export async function contentOf(repository: Repository): Promise<Content> {
  const [{ head, changed, untracked }, unwatched] = await Promise.all([
    statusOf(repository, { untracked: 'all', ignored: false }),
    unwatchedFiles(repository),
  ]);
  const names = [...changed.map(({ name }) => name), ...untracked.map((name) => name.replace(/\/$/, '')), ...unwatched];
  const sorted = [...new Set(names)].sort();
  const ids = await idsOf(repository, sorted);
  return { base: head, files: sorted.map((name) => [name, ids.get(name) ?? null]) };
}

/**
 * How a commit differs from a content, as paths from the root. `differing` are the commit's files that had other
 * content or were missing, and `extra` the files that were on disk and are not in the commit.
 */
export async function compareWithCommit(
  repository: Repository,
  { base, files }: Content,
  commit: string,
): Promise<{ differing: string[]; extra: string[] }> {
  const from = base ?? (await repository.text(['hash-object', '-t', 'tree', '--stdin']));
  const diff = await repository.bytes(['diff-tree', '-r', '-z', '--no-renames', from, commit, '--']);
  const wasOnDisk = new Map(files);
  const committed = new Map<RawName, string>();
  for (const [, before = '', after = '', name = ''] of diff
    .toString('latin1')
    .matchAll(/:\d+ \d+ (\w+) (\w+) \w\0([^\0]+)\0/gy)) {
    if (!wasOnDisk.has(name)) wasOnDisk.set(name, /^0+$/.test(before) ? null : before);
    if (!/^0+$/.test(after)) committed.set(name, after);
  }
  for (const [name, id] of await idsInCommit(
    repository,
    commit,
    files.map(([name]) => name),
  ))
    committed.set(name, id);
  const unlike = [...wasOnDisk].filter(([name, id]) => id !== (committed.get(name) ?? null)).map(([name]) => name);
  return {
    differing: unlike.filter((name) => committed.has(name)).map(readable),
    extra: unlike.filter((name) => !committed.has(name)).map(readable),
  };
}

async function idsInCommit(
  repository: Repository,
  commit: string,
  names: readonly RawName[],
): Promise<[RawName, string][]> {
  if (names.length === 0) return [];
  const wanted = new Set(names);
  const fitArguments = names.length <= 200 && names.every((name) => /^[\w.][ -~]*$/.test(name));
  const listing = await repository.bytes(['ls-tree', '-r', '-z', commit, '--', ...(fitArguments ? names : [])]);
  return fields(listing.toString('latin1')).flatMap((line): [RawName, string][] => {
    const tab = line.indexOf('\t');
    const name = line.slice(tab + 1);
    return wanted.has(name) ? [[name, line.slice(line.lastIndexOf(' ', tab) + 1, tab)]] : [];
  });
}

let lastUnwatched: { readonly stamp: string; readonly names: readonly RawName[] } | undefined;

/** Files whose changes `git status` was told to overlook. What a sparse checkout leaves out is not among them. */
async function unwatchedFiles({ gitDir, settings, bytes }: Repository): Promise<readonly RawName[]> {
  const isSparse = settings['core.sparsecheckout']?.at(-1) === 'true';
  const index = statOf(join(gitDir, 'index'));
  // Git replaces the index whole, so every change to it makes a new file.
  const stamp = [gitDir, isSparse, index?.ino, index?.ctimeMs, index?.size].join();
  if (lastUnwatched?.stamp !== stamp) {
    const listing = `\0${(await bytes(['ls-files', '-v', '-z'])).toString('latin1')}`;
    const marked = listing.matchAll(isSparse ? /\0h ([^\0]+)/g : /\0[hsS] ([^\0]+)/g);
    lastUnwatched = { stamp, names: [...marked].map(([, name = '']) => name) };
  }
  return lastUnwatched.names;
}

/** Those of the overlooked files that do differ from HEAD. */
export async function overlookedChanges(repository: Repository): Promise<RawName[]> {
  const names = await unwatchedFiles(repository);
  const [onDiskNow, committed] = await Promise.all([idsOf(repository, names), idsInCommit(repository, 'HEAD', names)]);
  return committed.flatMap(([name, id]) => ((onDiskNow.get(name) ?? id) === id ? [] : [name]));
}

async function idsOf(repository: Repository, names: readonly RawName[]): Promise<Map<RawName, string>> {
  const ids = new Map<RawName, string>();
  const regular: RawName[] = [];
  for (const name of names) {
    const path = onDisk(repository.root, name);
    const found = await lstat(path).catch(() => undefined);
    if (found?.isFile()) regular.push(name);
    else if (found?.isSymbolicLink()) ids.set(name, blobId(repository, await readlink(path, 'buffer')));
    else if (found?.isDirectory()) await nestedHead(repository, name).then((id) => id && ids.set(name, id));
  }
  if (regular.length === 0) return ids;
  const list = Buffer.from(regular.map((name) => `${quoted(name)}\n`).join(''), 'latin1');
  const hashed = (await repository.text(['hash-object', '--stdin-paths'], list)).split('\n');
  for (const [index, name] of regular.entries()) ids.set(name, hashed[index] ?? '');
  return ids;
}

/** `git hash-object` follows links, where a commit holds the link's own text. */
function blobId({ settings }: Repository, bytes: Buffer): string {
  const hash = createHash(settings['extensions.objectformat']?.at(-1) ?? 'sha1');
  return hash.update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
}

async function nestedHead(repository: Repository, name: RawName): Promise<string | undefined> {
  const nested = await repository.open(readable(name));
  return nested?.text(['rev-parse', '--verify', '--quiet', 'HEAD']).catch(() => undefined);
}

function quoted(name: RawName): string {
  return `"${name.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n').replaceAll('\r', '\\r')}"`;
}
