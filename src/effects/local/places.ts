import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isWithin, under } from '../../core/paths.ts';
import type { Scene } from '../scene.ts';

/** The built files that are running now. There are none when hookgate runs from source. */
const INSTALLED = /^.*\/dist(?=\/)/.exec(fileURLToPath(import.meta.url))?.[0];
const TEMP = ['/tmp', '/var/tmp', '/dev/shm', '/private/tmp', '/private/var/tmp'];
const MAC_TEMP = /^(?:\/private)?\/var\/folders\/[^/]+\/[^/]+\/T(?=\/|$)/;
/** Where the daemon keeps its socket when the state folder's path is too long for one. */
const SOCKET_FOLDER = /^(?:\/private)?\/tmp\/hookgate-\d+-[\da-z]{8,13}(?:\/|$)/;
const AGENTS_OWN = /^\/(?:plans|agent-memory|projects\/[^/]+\/memory)(?:\/|$)/;

/** The folders that every path is held against, each as spelled and with links resolved. They last for a session. */
const areasOf = once(
  ({ site }) => site,
  (scene) => {
    const tmpdir = scene.env.TMPDIR?.replace(/\/+$/, '');
    return {
      project: both(scene, scene.project),
      home: both(scene, scene.locations.home),
      temp: tmpdir?.startsWith('/') && !TEMP.includes(tmpdir) ? [...TEMP, ...both(scene, tmpdir)] : TEMP,
    };
  },
);

/** hookgate's and Claude Code's own files. Any of them may be made a link at any time, so each look at the disk finds them anew. */
const guardedIn = once(
  (scene) => scene,
  (scene) => {
    const { locations } = scene;
    const isSource = INSTALLED && within(INSTALLED, areasOf(scene).project) && !INSTALLED.includes('/node_modules/');
    return {
      claude: both(scene, locations.claude),
      managed: [locations.claudeManaged],
      settings: both(scene, join(locations.claude, 'settings.json')),
      hookgate: [
        ...both(scene, locations.state, dirname(locations.userPolicy), locations.userPolicy),
        dirname(locations.managedPolicy),
        ...(INSTALLED && !isSource ? [INSTALLED] : []),
      ],
    };
  },
);

function once<Value>(keyOf: (scene: Scene) => object, find: (scene: Scene) => Value): (scene: Scene) => Value {
  const known = new WeakMap<object, Value>();
  return (scene) => {
    let found = known.get(keyOf(scene));
    if (!found) {
      found = find(scene);
      known.set(keyOf(scene), found);
    }
    return found;
  };
}

function both({ world }: Scene, ...paths: string[]): string[] {
  return [...new Set([...paths, ...paths.map((path) => world.realPath(path))])];
}

function within(path: string, folders: readonly string[]): string | undefined {
  return folders.find((folder) => isWithin(path, folder));
}

/** The project's folder or the added folder that a path lies in. */
export function projectFolderOf(path: string, scene: Scene): string | undefined {
  const { addedFolders } = scene;
  const added = () => (addedFolders.length > 0 ? within(path, both(scene, ...addedFolders)) : undefined);
  return within(path, areasOf(scene).project) ?? added();
}

/** The project outranks all else, and of the home and a temp folder the inner one counts. */
export function areaOf(path: string, scene: Scene): 'project' | 'temp' | 'in-home' | 'elsewhere' {
  if (projectFolderOf(path, scene)) return 'project';
  const areas = areasOf(scene);
  const home = within(path, areas.home) ?? '';
  const temp = areas.temp.findLast((folder) => isWithin(path, folder)) ?? MAC_TEMP.exec(path)?.[0] ?? '';
  if (temp.length > home.length) return 'temp';
  return home.length > 1 ? 'in-home' : 'elsewhere';
}

/** What goes with a folder that is taken whole. */
export function holdings(folder: string, scene: Scene): string[] {
  const { project, home, temp } = areasOf(scene);
  const holds = (path: string) => isWithin(path, folder);
  return [
    folder === '/' && 'root',
    temp.includes(folder) && 'temp-folder',
    home.some(holds) && 'home',
    project.some(holds) && 'whole-project',
    project.some((root) => folder === under(root, '.git') || folder === under(root, '.git/objects')) && 'repository',
  ].filter((trait) => typeof trait === 'string');
}

/** Which of hookgate's and Claude Code's own files are changed along with a folder. */
export function guardedHoldings(folder: string, scene: Scene): string[] {
  const { hookgate, settings } = guardedIn(scene);
  const holds = (path: string) => isWithin(path, folder);
  const holdsExisting = (path: string) => holds(path) && scene.world.kind(path) !== undefined;
  const local = ['hookgate.yaml', 'settings.json', 'settings.local.json'].map((name) => join(folder, name));
  const [policy, ...localSettings] = folder.endsWith('/.claude') ? local.map(holdsExisting) : [];
  const holdsProject = areasOf(scene).project.some(holds);
  return [
    (policy || (!holdsProject && hookgate.some(holdsExisting))) && 'hookgate',
    (localSettings.includes(true) || (!holdsProject && settings.some(holdsExisting))) && 'claude-settings',
  ].filter((trait) => typeof trait === 'string');
}

/** The traits of hookgate's and Claude Code's own files, wherever this user keeps them. */
export function guardedTraits(path: string, scene: Scene): string[] {
  const { hookgate, claude, managed, settings } = guardedIn(scene);
  if (within(path, hookgate) || SOCKET_FOLDER.test(path)) return ['hookgate'];
  if (settings.includes(path) || within(path, managed)) return ['claude-settings'];
  if (path === `${scene.locations.home}/.claude.json`) return ['claude-config'];
  const folder = within(path, claude);
  if (!folder) return [];
  const inside = path.slice(folder.length);
  if (AGENTS_OWN.test(inside)) return ['agent-notes'];
  if (isWithin(inside, '/agents')) return ['claude-config', 'agent-definition'];
  // A worktree or a plugin that is being worked on is a project like any other.
  return projectFolderOf(path, scene)?.startsWith(`${folder}/`) ? [] : ['claude-config'];
}
