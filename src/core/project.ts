import { existsSync } from 'node:fs';
import { delimiter, dirname, isAbsolute, join, resolve } from 'node:path';
import type { Environment } from './locations.ts';
import { isWithin } from './paths.ts';

/** The project's root: `$CLAUDE_PROJECT_DIR`, else the checkout around the folder, else the folder. */
export function projectAt(folder: string, env: Environment): string {
  return resolve(env.CLAUDE_PROJECT_DIR || checkoutAround(resolve(folder)) || folder);
}

/** A PATH without the folders in which a project could put a program of its own. The home folder is no project. */
export function pathOutside(project: string | undefined, path: string | undefined, home: string): string {
  const inProject = (folder: string) => project && !isWithin(home, project) && isWithin(resolve(folder), project);
  const folders = (path ?? '').split(delimiter).filter((folder) => isAbsolute(folder) && !inProject(folder));
  return folders.join(delimiter) || '/usr/bin:/bin';
}

function checkoutAround(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return folder === '/' ? undefined : checkoutAround(dirname(folder));
}
