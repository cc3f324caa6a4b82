import picomatch from 'picomatch';
import { type Content, compareWithCommit, contentOf } from '../git/content.ts';
import type { Repository } from '../git/run.ts';
import { readable } from '../git/status.ts';

/** Stands in a receipt for the id of a file that did not hold still. No commit has it. */
const UNSTEADY = 'changed';

/** Whether a path from the root of the checkout is among `tests.ignore`. A folder stands for all that is in it. */
export function ignoring(patterns: readonly string[]): (path: string) => boolean {
  const globs = patterns.map((pattern) => pattern.replace(/^\.?\/|\/$/g, '')).filter((glob) => glob && glob[0] !== '!');
  return picomatch(
    globs.flatMap((glob) => [glob, `${glob}/**`]),
    { dot: true, flags: 's', posix: true },
  );
}

/**
 * The content that a run was made on, or nothing if a committed file changed under it. A report or cache that the run
 * itself wrote does not spoil the receipt, and is not covered by it. `edited` are paths that agents wrote meanwhile.
 */
export async function steadyContent(
  repository: Repository,
  before: Content,
  edited: readonly string[],
  ignore: readonly string[],
): Promise<Content | undefined> {
  const changed = await changesBetween(repository, before, await contentOf(repository));
  if (changed.length + edited.length === 0) return before;
  const unsteady = [...changed, ...edited].map((path) => [Buffer.from(path).toString('latin1'), UNSTEADY] as const);
  const content = { base: before.base, files: [...new Map([...before.files, ...unsteady])] };
  if (!before.base) return content;
  const { differing } = await compareWithCommit(repository, { base: before.base, files: unsteady }, before.base);
  return differing.every(ignoring(ignore)) ? content : undefined;
}

/**
 * The files that keep the nearest receipt from holding for a commit, or for what is on disk. With none, one holds.
 * Gives `null` if there is no receipt at all.
 */
export async function untestedFiles(
  repository: Repository,
  [newest, ...older]: readonly Content[],
  commit: string | null,
  ignore: readonly string[],
): Promise<string[] | null> {
  if (!newest) return null;
  const isIgnored = ignoring(ignore);
  const onDisk = commit ?? (await contentOf(repository));
  const against = async (receipt: Content) => {
    const files =
      typeof onDisk === 'string'
        ? (await compareWithCommit(repository, receipt, onDisk)).differing
        : await changesBetween(repository, receipt, onDisk);
    return files.filter((file) => !isIgnored(file));
  };
  // A receipt whose commit has been pruned proves nothing.
  const first = await against(newest).catch(() => undefined);
  if (first?.length === 0) return first;
  const rest = await Promise.all(older.map((receipt) => against(receipt).catch(() => undefined)));
  return [first, ...rest].filter((files) => files !== undefined).sort((a, b) => a.length - b.length)[0] ?? null;
}

/** The paths that may have other content in `after`. A commit in between changes none. */
async function changesBetween(repository: Repository, before: Content, after: Content): Promise<string[]> {
  const was = new Map(before.files.map(([name, id]) => [readable(name), id]));
  const is = new Map(after.files.map(([name, id]) => [readable(name), id]));
  const moved = after.base && after.base !== before.base && (await compareWithCommit(repository, before, after.base));
  const unlikeHead = moved ? [...moved.differing, ...moved.extra] : [...was.keys()];
  return [
    ...unlikeHead.filter((path) => !is.has(path)),
    ...[...is.keys()].filter((path) => was.get(path) !== is.get(path)),
  ];
}
