import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { locate, type Site } from '../core/locations.ts';

/** The site of a command typed in a folder. The project is `$CLAUDE_PROJECT_DIR`, else the checkout around the folder. */
export function siteAt(folder = process.cwd()): Site {
  const { env } = process;
  const start = resolve(folder);
  return { locations: locate(env), env, project: resolve(env.CLAUDE_PROJECT_DIR || checkoutAround(start) || start) };
}

function checkoutAround(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return folder === '/' ? undefined : checkoutAround(dirname(folder));
}
