import type { Refs } from '../core/git-questions.ts';
import type { Repository } from './run.ts';

export async function refsOf(repository: Repository): Promise<Refs> {
  const format = '%(refname) %(objectname) %(*objectname) %(symref) %(HEAD)';
  const listing = await repository.text(['for-each-ref', `--format=${format}`]);
  // A branch that has no commit yet is not listed.
  const branch =
    /^refs\/heads\/([^ ]+) .*\*$/m.exec(listing)?.[1] ?? (await repository.text(['branch', '--show-current']));
  const ids: Record<string, string> = {};
  const defaults: Record<string, string> = {};
  for (const [name = '', id, peeled, target] of listing.split('\n').map((line) => line.split(' '))) {
    const remote = target && /^refs\/remotes\/(.+)\/HEAD$/.exec(name)?.[1];
    if (remote) defaults[remote] = target.slice(`refs/remotes/${remote}/`.length);
    if (id) ids[name] = id;
    if (peeled) ids[`${name}^{}`] = peeled;
  }
  const head = branch ? ids[`refs/heads/${branch}`] : await commitOf(repository, 'HEAD');
  if (head) ids.HEAD = head;
  return { branch: branch ? `refs/heads/${branch}` : undefined, ids, defaults, settings: repository.settings };
}

/** The commit that each revision names. They go in on standard input, where none can pass for an option. */
async function commitsOf(repository: Repository, revisions: readonly string[]): Promise<(string | undefined)[]> {
  const input = revisions.map((revision) => `${revision.replaceAll('\n', ' ')}^{commit}\n`).join('');
  const lines = (await repository.text(['cat-file', '--batch-check=%(objectname)'], input)).split('\n');
  return revisions.map((_, index) => /^[0-9a-f]+$/.exec(lines[index] ?? '')?.[0]);
}

export async function commitOf(repository: Repository, revision: string): Promise<string | null> {
  return (await commitsOf(repository, [revision]))[0] ?? null;
}

/** A stash does not count as holding on to the commit that it was made on. */
export async function strandedCommits(
  repository: Repository,
  dropped: readonly string[],
  gone: readonly string[],
  kept: readonly string[],
): Promise<number | null> {
  const ids = await commitsOf(repository, [...dropped, ...kept]);
  if (ids.includes(undefined)) return null;
  const input = ids.map((id, index) => `${index < dropped.length ? '' : '^'}${id}\n`).join('');
  const excluded = [...gone, 'refs/stash', 'refs/remotes/*/HEAD'].map((pattern) => `--exclude=${pattern}`);
  return Number(
    await repository.text(['rev-list', '--count', '--stdin', '--not', ...excluded, '--glob=refs/*'], input),
  );
}
