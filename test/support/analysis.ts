import { locate } from '../../src/core/locations.ts';
import { effectsOf } from '../../src/effects/analyse.ts';
import { spell } from '../../src/shell/word.ts';

const HOME = '/home/dev';
export const APP = '/home/dev/app';

/** The effects of a command in a made-up project that holds only `files`. Nothing on the machine is looked at. */
export function analyse(command, { files = {}, env = {}, cwd = APP } = {}) {
  const texts = new Map(
    Object.entries(files).map(([name, text]) => [name.startsWith('/') ? name : `${APP}/${name}`, text]),
  );
  const under = (folder) =>
    [`${cwd}/`, '/tmp/', ...texts.keys()].filter((path) => path.startsWith(`${folder}/`.replace('//', '/')));
  const list = (folder) =>
    [...new Set(under(folder).map((path) => path.slice(folder.length + 1).split('/')[0]))].filter(Boolean);
  const kind = (path) => (texts.has(path) ? 'file' : under(path).length > 0 ? 'folder' : undefined);
  const entries = (folder) =>
    list(folder).map((name) => ({
      name,
      isDirectory: () => kind(`${folder}/${name}`) === 'folder',
      isSymbolicLink: () => false,
    }));
  const world = {
    kind,
    list,
    entries,
    text: (file) => texts.get(file),
    realPath: (path) => path,
    ask: () => undefined,
  };
  const site = { locations: locate({ HOME }), project: APP, env: { HOME, ...env } };
  const scene = { ...site, site, world, addedFolders: [], alsoProtected: [] };
  const call = {
    tool: 'Bash',
    input: { command },
    action: { kind: 'shell', command },
    agent: {},
    cwd,
    mode: 'default',
  };
  return effectsOf(call, scene);
}

/** The runs of the stand-in program `probe`. */
export function probeRuns(command, options = {}) {
  return analyse(command, options).filter(({ kind, program }) => kind === 'run' && program === 'probe');
}

/** The distinct argument lists that `probe` may be given, with `|` between arguments and `…` for what is not known. */
export function probes(command, options = {}) {
  return [
    ...new Set(
      probeRuns(command, options).map(({ words }) =>
        words
          .slice(1)
          .map((word) => spell([word]))
          .join('|'),
      ),
    ),
  ];
}

/** The traits of the things that could not be worked out, or nothing if everything could. */
export function unknownTraits(command, options = {}) {
  const unknowns = analyse(command, options).filter(({ kind }) => kind === 'unknown');
  return unknowns.length > 0 ? unknowns.flatMap(({ traits }) => [...traits]) : undefined;
}
