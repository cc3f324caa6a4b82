import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Checkout } from '../core/git-questions.ts';
import { overlookedChanges } from './content.ts';
import { fields } from './process.ts';
import type { Repository } from './run.ts';
import { type Change, type RawName, readable, statusOf } from './status.ts';

/** What a checkout holds that no commit does. */
export async function describeCheckout(repository: Repository): Promise<Checkout> {
  const { root } = repository;
  const [status, overlooked, nested] = await Promise.all([
    statusOf(repository, { untracked: 'normal', ignored: true }),
    overlookedChanges(repository),
    submodulesOf(repository).then((submodules) => Promise.all(submodules.map(describeCheckout))),
  ]);
  const gather = (list: Exclude<keyof Checkout, 'root'>, own: readonly RawName[]) => [
    ...own.map((name) => resolve(root, readable(name))),
    ...nested.flatMap((submodule) => submodule[list]),
  ];
  const changes = (test: (change: Change) => unknown) => status.changed.filter(test).map(({ name }) => name);
  return {
    root,
    changed: gather('changed', changes(Boolean)),
    unstaged: gather(
      'unstaged',
      changes(({ unstaged }) => unstaged),
    ),
    staged: gather(
      'staged',
      changes(({ staged }) => staged && staged.mode !== '000000'),
    ),
    conflicted: gather(
      'conflicted',
      changes(({ conflicted }) => conflicted),
    ),
    overlooked: gather('overlooked', overlooked),
    untracked: gather('untracked', status.untracked),
    ignored: gather('ignored', status.ignored),
    submodules: nested.flatMap((submodule) => [submodule.root, ...submodule.submodules]),
  };
}

/** The submodules that are checked out. Each is opened by itself, so that its own configuration is disarmed too. */
async function submodulesOf(repository: Repository): Promise<Repository[]> {
  if (!existsSync(join(repository.root, '.gitmodules'))) return [];
  const entries = fields(await repository.text(['config', '--file', '.gitmodules', '--list', '-z']));
  const paths = new Set(entries.flatMap((entry) => /^submodule\..*\.path\n(.*)/.exec(entry)?.[1] ?? []));
  const opened = await Promise.all([...paths].map(repository.open));
  return opened.filter((submodule) => submodule !== undefined);
}

/** A file's text in HEAD. */
export async function committedText(repository: Repository, name: string): Promise<string | null> {
  if (name.includes('\n')) return null;
  const output = await repository.text(['cat-file', '--batch'], `HEAD:${name}\n`);
  const header = /^\w+ blob \d+\n/.exec(output);
  return header && output.slice(header[0].length);
}

/** The files on disk that the index lacks and a revision has. */
export async function filesInTheWay(repository: Repository, commit: string): Promise<string[]> {
  const names = await repository.text(['diff-index', '--cached', '--name-only', '-z', '--diff-filter=D', commit, '--']);
  return fields(names)
    .map((name) => join(repository.root, name))
    .filter((path) => existsSync(path));
}
