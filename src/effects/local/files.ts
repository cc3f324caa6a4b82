import { basename, dirname, isAbsolute, join } from 'node:path';
import { isWithin } from '../../core/paths.ts';
import { tidy } from '../../core/real-path.ts';
import { HOLE, type Word } from '../../shell/word.ts';
import type { FileEffect } from '../effect.ts';
import type { Scene } from '../scene.ts';
import type { Access } from './access.ts';
import { expandGlob, hasWildcard } from './globs.ts';
import { aimsAtSecret } from './secrets.ts';
import { distantTraits, localTraits } from './traits.ts';
import { notableIn } from './walk.ts';

type Target = Pick<FileEffect, 'path' | 'real' | 'glob' | 'traits' | 'detail'>;

const STREAM = /^\/(dev\/(null|zero|full|u?random|std(in|out|err)|tty|fd\/[^/]+)|proc\/self\/fd\/\d+)$/;
/** A glob's last names when they take all that is in a folder. */
const EVERYTHING = /(\/(\*+|\.\*|\.\[[!^]\.\]\*|\.\?\?\*))+$/;
/** Past this many matches of a glob, only the notable ones become effects of their own. */
const MAX_MATCHES = 32;
/** No system opens a longer path, though a glob of that length may still match one. */
const LONGEST_PATH = 4096;
const ORDINARY = new Set(['project', 'temp', 'build', 'outside']);

/** The paths that a word may name, each with the traits of its place. A stream such as /dev/null is no path. */
export function targetsOf(word: Word, access: Access, scene: Scene): Target[] {
  if (word.text === '') return [];
  if (word.text.length > LONGEST_PATH) return targetsOf({ text: HOLE }, access, scene);
  const from = word.text.startsWith(HOLE) ? '' : (access.cwd ?? `/${HOLE}`);
  const spelled = isAbsolute(word.text) ? word.text : `${from}/${word.text}`;
  const path = tidy(spelled);
  if (STREAM.test(path)) return [];
  if (path.includes(HOLE)) return [unsure(path, word, access, scene), ...whenEmpty(word, access, scene)];
  if (word.glob && hasWildcard(path)) return matches(path, word, access, scene);
  if (access.remote) return [target(path, path, access, distantTraits(path, access, scene))];
  return [onDisk(path, spelled, access, scene)];
}

function target(path: string, real: string, access: Access, traits: readonly string[], glob = false): Target {
  const all = new Set(access.traits.concat(traits));
  return { path, real, glob, traits: access.recursive ? all.add('whole') : all };
}

function onDisk(path: string, spelled: string, access: Access, scene: Scene): Target {
  const real = landing(spelled, access, scene);
  return target(path, real, access, localTraits(path, real, access, scene));
}

/** Follows links as the kernel does: before each `..`, and not at the end of what is deleted or replaced by a link. */
function landing(spelled: string, access: Access, scene: Scene): string {
  const follow = (path: string) => scene.world.realPath(throughNewLinks(path, access));
  const parts = spelled.includes('/..') ? spelled.split(/\/\.\.(?=\/|$)/) : [spelled];
  const path = parts.reduce((from, rest, at) => tidy(at > 0 ? `${dirname(follow(from))}/${rest}` : rest || '/'), '');
  const takesLink = (access.kind === 'delete' || access.traits.includes('link')) && !/\/\.?$/.test(spelled);
  return takesLink ? join(follow(dirname(path)), basename(path)) : follow(path);
}

/** A link that the call has made is a write with the trait `link`, right after the read of what it points to. */
function throughNewLinks(path: string, { earlier }: Access): string {
  let followed = path;
  for (let at = earlier.length - 1; at > 0; at--) {
    const source = earlier[at - 1];
    const link = earlier[at];
    if (link?.kind === 'write' && link.traits.has('link') && source?.kind === 'read' && isWithin(followed, link.path)) {
      followed = source.real + followed.slice(link.path.length);
    }
  }
  return followed;
}

/** A hole may stand for `..`, so such a path is never proven to be in the project. */
function unsure(path: string, word: Word, access: Access, scene: Scene): Target {
  const glob = word.glob === true;
  if (access.remote || (path.startsWith(`/${HOLE}`) && !isAbsolute(word.text))) {
    return target(path, path, access, distantTraits(path, access, scene), glob);
  }
  const folder = dirname(path.slice(0, path.indexOf(HOLE) + 1));
  const realFolder = landing(`${folder}/`, access, scene);
  const real = join(realFolder, path.slice(folder.length));
  const found = target(path, real, access, localTraits(path, real, access, scene), glob);
  if (access.kind === 'read' && !word.digits) found.traits.delete('project');
  if (access.kind !== 'delete' || !found.traits.has('project') || word.digits) return found;

  const atStake = distantTraits(path, access, scene).includes('build')
    ? ['build']
    : localTraits(folder, realFolder, { ...access, recursive: true }, scene);
  for (const trait of ['build', 'loses-work', ...(access.recursive ? ['unsaved'] : [])]) {
    if (atStake.includes(trait)) found.traits.add(trait);
  }
  return found;
}

/** What a change hits if the variables in its path are empty, as long as something is there. */
function whenEmpty(word: Word, access: Access, scene: Scene): Target[] {
  if (access.kind === 'read' || word.filled || !word.variables?.length || !word.text.includes(HOLE)) return [];
  const emptied = targetsOf({ text: word.text.replaceAll(HOLE, ''), glob: word.glob }, access, scene);
  return emptied
    .filter(
      ({ real, traits }) => traits.has('root') || traits.has('vital') || (!access.remote && scene.world.kind(real)),
    )
    .filter(({ real }) => access.recursive || scene.world.kind(real) !== 'folder')
    .map((found) => ({ ...found, detail: `That is the path if $${word.variables?.join(' or $')} is empty.` }));
}

/** The glob itself, and what it matches now. */
function matches(pattern: string, word: Word, access: Access, scene: Scene): Target[] {
  const folder = pattern.replace(EVERYTHING, '') || '/';
  const takesFolder = access.recursive && folder !== pattern && !hasWildcard(folder);
  if (access.remote) {
    return [target(pattern, pattern, access, distantTraits(takesFolder ? folder : pattern, access, scene), true)];
  }

  const paths = expandGlob(pattern, scene.world);
  const whole = onDisk(pattern, pattern, access, scene);
  const traits = new Set([...whole.traits].filter((trait) => trait !== 'unfound'));
  if (!paths) traits.add(access.kind === 'read' ? 'may-reach-secret' : 'unresolved');
  if (takesFolder) {
    traits.add('contents');
    const ofFolder = localTraits(folder, landing(`${folder}/`, access, scene), access, scene);
    for (const trait of ['root', 'home', 'whole-project', 'vital', 'repository', 'temp-folder'])
      if (ofFolder.includes(trait)) traits.add(trait);
  }
  // What a glob matches tells more than its own name: `.env.*` may match only `.env.example`.
  if (paths?.length) traits.delete('secret');
  else if (aimsAtSecret(pattern, scene.locations.home)) traits.add('secret');

  const slash = word.text.endsWith('/') ? '/' : '';
  const found = worthALook(paths ?? [], access, scene).map((path) => onDisk(path, path + slash, access, scene));
  const isNotable = (each: Target) =>
    [...each.traits].some((trait) => !traits.has(trait) && (!ORDINARY.has(trait) || traits.has('project')));
  return [{ ...whole, glob: true, traits }, ...found.filter((each, at) => at < MAX_MATCHES || isNotable(each))];
}

/** Among many matches that are only read, one plain source file speaks for the others in its folder. */
function worthALook(paths: readonly string[], { kind }: Access, { world }: Scene): readonly string[] {
  if (kind !== 'read' || paths.length <= MAX_MATCHES) return paths;
  const notable = new Map<string, Set<string>>();
  return paths.filter((path, at) => {
    const cut = path.lastIndexOf('/');
    const folder = path.slice(0, cut) || '/';
    const names = notable.get(folder);
    if (!names) notable.set(folder, new Set(notableIn(world.entries(folder)).map(({ name }) => name)));
    return !names || at < MAX_MATCHES || names.has(path.slice(cut + 1));
  });
}
