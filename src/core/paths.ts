/** The path of a name in a folder. Both are tidy already. */
export function under(folder: string, name: string): string {
  return folder === '/' ? `/${name}` : `${folder}/${name}`;
}

/** Whether `path` is `folder` or lies under it. Both are absolute and normalised. */
export function isWithin(path: string, folder: string): boolean {
  return path.startsWith(folder) && (path.length === folder.length || path[folder.length] === '/' || folder === '/');
}

/** A path with a leading `~` put in full. */
export function fromHome(path: string, home: string): string {
  return path === '~' || path.startsWith('~/') ? home + path.slice(1) : path;
}

/** A path as a person would write it: relative inside the project, and with `~` under the home folder. */
export function shortPath(path: string, project: string, home: string): string {
  if (isWithin(path, project)) return path.slice(project.length).replace(/^\//, '') || '.';
  return withTilde(path, home);
}

/** A path with `~` for the home folder, whatever the project. */
export function withTilde(path: string, home: string): string {
  return isWithin(path, home) ? `~${path.slice(home.length)}` : path;
}
