import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Environment } from './locations.ts';

/** The project's root: `$CLAUDE_PROJECT_DIR`, else the checkout around the folder, else the folder. */
export function projectAt(folder: string, env: Environment): string {
  return resolve(env.CLAUDE_PROJECT_DIR || checkoutAround(resolve(folder)) || folder);
}

function checkoutAround(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return folder === '/' ? undefined : checkoutAround(dirname(folder));
}
