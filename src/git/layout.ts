import { readFileSync, realpathSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { kindOf, unlessUnreadable } from '../core/file-cache.ts';
import { under } from '../core/paths.ts';
import type { World } from '../core/world.ts';

/** The folders of one checkout, with links resolved. */
export interface Layout {
  readonly root: string;
  /** Holds this checkout's HEAD and index. */
  readonly gitDir: string;
  /** Holds the objects, refs and configuration, and so names the repository that all its worktrees share. */
  readonly commonDir: string;
}

type Files = Pick<World, 'kind' | 'text' | 'realPath'>;

const DISK: Files = {
  kind: kindOf,
  text: (file) => (kindOf(file) === 'file' ? unlessUnreadable(() => readFileSync(file, 'utf8')) : undefined),
  realPath: (path) => unlessUnreadable(() => realpathSync.native(path)) ?? path,
};

/**
 * The checkout around a path, found as git finds it but without starting git. There is none inside a bare repository
 * or a `.git` folder, where git would obey that folder's configuration.
 */
export function findCheckout(path: string, files: Files = DISK): Layout | undefined {
  for (let root = files.realPath(path); ; root = dirname(root)) {
    const gitDir = gitDirOf(root, files);
    if (gitDir) {
      const shared = files.text(under(gitDir, 'commondir'))?.trim();
      return { root, gitDir, commonDir: shared ? files.realPath(resolve(gitDir, shared)) : gitDir };
    }
    if (root === '/' || isGitDir(root, files)) return undefined;
  }
}

function gitDirOf(root: string, files: Files): string | undefined {
  const marker = under(root, '.git');
  const kind = files.kind(marker);
  if (!kind) return undefined;
  const named = kind === 'file' && files.text(marker)?.replace('gitdir:', '').trim();
  const gitDir = kind === 'file' ? named && files.realPath(resolve(root, named)) : files.realPath(marker);
  return gitDir && isGitDir(gitDir, files) ? gitDir : undefined;
}

function isGitDir(folder: string, files: Files): boolean {
  const has = (name: string) => files.kind(under(folder, name)) !== undefined;
  return has('HEAD') && ((has('objects') && has('refs')) || has('commondir'));
}
