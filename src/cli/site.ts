import { locate, type Site } from '../core/locations.ts';
import { projectAt } from '../core/project.ts';

/** The site of a command typed in a folder. */
export function siteAt(folder = process.cwd()): Site {
  const { env } = process;
  return { locations: locate(env), env, project: projectAt(folder, env) };
}
