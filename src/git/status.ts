import { fields } from './process.ts';
import type { Repository } from './run.ts';

/** A path inside a checkout with one character for each byte, since a file's name need not be UTF-8. */
export type RawName = string;

export function readable(name: RawName): string {
  return Buffer.from(name, 'latin1').toString();
}

export function rawName(name: string): RawName {
  return Buffer.from(name).toString('latin1');
}

/** The absolute path that the file system knows a name by. */
export function onDisk(root: string, name: RawName): Buffer {
  return Buffer.concat([Buffer.from(`${root}/`), Buffer.from(name, 'latin1')]);
}

/** A tracked path that differs between HEAD, the index and the disk. */
export interface Change {
  readonly name: RawName;
  /** The index's entry, where it differs from HEAD's. Mode `000000` is a staged removal. */
  readonly staged?: { readonly mode: string; readonly blob: string };
  /** The disk differs from the index. */
  readonly unstaged: boolean;
  readonly conflicted?: boolean;
  readonly isSubmodule?: boolean;
}

export interface Status {
  /** The commit that is checked out. A new repository has none. */
  readonly head?: string;
  readonly changed: readonly Change[];
  /** The name of a folder ends with a slash. */
  readonly untracked: readonly RawName[];
  readonly ignored: readonly RawName[];
}

/** `git status`. With `untracked: 'all'` only nested repositories are left as folders. Submodules are not entered. */
export async function statusOf(
  repository: Repository,
  { untracked, ignored }: { untracked: 'normal' | 'all'; ignored: boolean },
): Promise<Status> {
  const output = await repository.bytes([
    'status',
    ...['--porcelain=v2', '-z', '--branch', '--no-ahead-behind', '--no-renames'],
    `--untracked-files=${untracked}`,
    `--ignored=${ignored ? 'matching' : 'no'}`,
  ]);
  const lines = fields(output.toString('latin1'));
  const after = (mark: string) => lines.filter((line) => line.startsWith(mark)).map((line) => line.slice(mark.length));
  return {
    head: after('# branch.oid ').find((id) => id !== '(initial)'),
    changed: [...after('1 ').map(ordinaryChange), ...after('u ').map(conflict)],
    untracked: after('? '),
    ignored: after('! '),
  };
}

function ordinaryChange(line: string): Change {
  const [state = '', kind = '', , mode = '', , , blob = '', ...name] = line.split(' ');
  return {
    name: name.join(' '),
    staged: state[0] === '.' ? undefined : { mode, blob },
    unstaged: state[1] !== '.',
    isSubmodule: kind[0] === 'S',
  };
}

function conflict(line: string): Change {
  return { name: line.split(' ').slice(9).join(' '), unstaged: true, conflicted: true };
}
