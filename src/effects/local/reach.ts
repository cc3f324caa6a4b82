import type { Call } from '../../core/call.ts';
import { globTest } from '../../core/glob.ts';
import { isWithin } from '../../core/paths.ts';
import type { FileEffect } from '../effect.ts';
import { hasOption, valuesOf } from '../programs/arguments.ts';
import type { Scene } from '../scene.ts';
import { checkoutOf } from './losses.ts';
import { namedTraits } from './names.ts';
import { projectFolderOf } from './places.ts';
import { aimsAtSecret, isSecret, isSecretName } from './secrets.ts';
import { type Found, notableIn, walk } from './walk.ts';

/** Up to this many names, looking through ignored folders is quicker than asking git which they are. */
const WORTH_ASKING_GIT = 2000;

/** Which of a folder's files a recursive read takes. Where it is in doubt, it takes more. */
interface Filter {
  readonly only: readonly string[];
  readonly except: readonly string[];
  readonly exceptFolders: readonly string[];
  readonly skipsHidden: boolean;
  readonly skipsIgnored: boolean;
}

/**
 * Gives a recursive read the trait `secret` if its filter asks for one by name, as `--include=.env` does, and
 * `may-reach-secret` if it may come upon one. A folder that is too large to look through may hold one.
 */
export function markReach(read: FileEffect, sends: boolean, call: Call, scene: Scene): void {
  const { traits } = read;
  const filter = filterOf(read, call);
  const aimed = filter.only.filter((glob) => isSecretName(glob.replaceAll('*', '')) || aimsAtSecret(glob, '/'));
  if (aimed.length > 0 && (read.remote || reachesSecret(read, { ...filter, only: aimed }, scene))) traits.add('secret');
  // Looking through a folder takes time, and matters only to an approval or to what is sent.
  const matters = sends || (traits.has('project') && (read.by?.traits.has('read-only') ?? true));
  if (matters && reachesSecret(read, filter, scene)) traits.add('may-reach-secret');
}

/** Whether a link under a folder points out of the project. */
export function leadsOut(folder: string, scene: Scene): boolean {
  const isOut = (link: string) => !projectFolderOf(scene.world.realPath(link), scene);
  return !walk(folder, scene.world, ({ path, type }) => (type === 'link' && isOut(path) ? 'stop' : 'enter'), notableIn);
}

function reachesSecret(read: FileEffect, filter: Filter, scene: Scene): boolean {
  const { world, locations } = scene;
  if (read.traits.has('home') || read.traits.has('root')) return true;
  const root = read.glob ? (read.real.split('/**/', 1)[0] ?? '') : read.real;
  if (read.remote || world.kind(root) !== 'folder') return false;
  const [chooses, skipsFile, skipsFolder] = [anyOf(filter.only), anyOf(filter.except), anyOf(filter.exceptFolders)];
  const ignoredHere = () => {
    const checkout = filter.skipsIgnored ? checkoutOf(root, scene) : null;
    return checkout === undefined ? undefined : (checkout?.ignored.filter((each) => !isWithin(root, each)) ?? []);
  };

  const visit = ({ path, name, type }: Found) => {
    const isChosen = chooses(name);
    if (filter.skipsHidden && name[0] === '.' && !isChosen) return 'skip';
    if (type === 'folder' ? skipsFolder(name) : skipsFile(name)) return 'skip';
    if (type === 'link') return read.by?.traits.has('follows-links') ? 'stop' : 'skip';
    if (type === 'file' && filter.only.length > 0 && !isChosen) return 'skip';
    const named = namedTraits(path, locations.home);
    if (type === 'folder' && !named.has('secret')) {
      return name === '.git' || named.get('generated') === 0 ? 'skip' : 'enter';
    }
    if (!isSecret(path, scene, named)) return 'skip';
    return !isChosen && ignoredHere()?.some((each) => isWithin(path, each)) ? 'skip' : 'stop';
  };
  if (!filter.skipsIgnored) return !walk(root, world, visit, notableIn);

  let seen = 0;
  if (walk(root, world, (found) => (++seen > WORTH_ASKING_GIT ? 'stop' : visit(found)), notableIn)) return false;
  const ignored = seen > WORTH_ASKING_GIT && ignoredHere();
  if (!ignored) return true;
  const skipped = new Set(ignored);
  return !walk(
    root,
    world,
    (found) => (skipped.has(found.path) && !chooses(found.name) ? 'skip' : visit(found)),
    notableIn,
  );
}

function anyOf(globs: readonly string[]): (name: string) => boolean {
  const tests = globs.map((glob) => globTest(glob, { escapes: true }));
  return (name) => tests.some((fits) => fits(name));
}

function filterOf({ by, traits }: FileEffect, { action }: Call): Filter {
  const values = (...names: string[]) => (by ? valuesOf(by.args, ...names).map(({ text }) => text) : []);
  if (action.kind === 'search') return ripgrepFilter(action.glob?.split(/\s+|,(?![^{]{0,99}\})/) ?? [], false, true);
  if (by?.program === 'rg') {
    const unrestricted = by.args.options.filter(({ name }) => name === '-u' || name === '--unrestricted').length;
    // ripgrep counts `.env` as a shell file, and a chosen type is searched even when it is hidden.
    const takesEnv = values('-t', '--type').some((type) => type === 'sh' || type === 'all');
    const showsHidden = unrestricted > 1 || takesEnv || hasOption(by.args, '--hidden', '-.', '--iglob', '--type-add');
    const showsIgnored =
      unrestricted > 0 || by.args.options.some(({ name }) => /^--(no-ignore|iglob|ignore-file)/.test(name));
    return ripgrepFilter(hasOption(by.args, '--iglob') ? [] : values('-g', '--glob'), !showsHidden, !showsIgnored);
  }
  const isGrep = by?.program.endsWith('grep') === true;
  // In grep, a file that fits no pattern is searched if the first pattern excludes.
  const startsWithInclude =
    by?.args.options.find(({ name }) => name === '--include' || name === '--exclude')?.name === '--include';
  const includes = values('--include');
  const except = includes.length > 0 ? [] : values('--exclude', ...(by?.program === 'zip' ? ['-x'] : [])).map(bare);
  return {
    only: isGrep && startsWithInclude ? includes : [],
    except,
    exceptFolders: isGrep ? values('--exclude-dir') : except,
    skipsHidden: false,
    skipsIgnored: traits.has('tracked-only'),
  };
}

function bare(pattern: string): string {
  return pattern.replace(/^(\*\*|\.)\/|\/(\*\*?)?$/g, '');
}

/** A glob that chooses a file overrides ripgrep's skipping of hidden and ignored ones. */
function ripgrepFilter(globs: readonly string[], skipsHidden: boolean, skipsIgnored: boolean): Filter {
  const only = globs
    .filter((glob) => glob && !glob.startsWith('!'))
    .map((glob) => glob.slice(glob.lastIndexOf('/') + 1) || '*')
    .flatMap((name) => {
      const [, start, choices, end] = /^([^{}]*)\{([^{}]*)\}([^{}]*)$/.exec(name) ?? [];
      return choices?.split(',').map((choice) => start + choice + end) ?? [/[{}]/.test(name) ? '*' : name];
    });
  // Later globs win, so only the exclusions after the last choice are certain.
  const except = globs
    .slice(globs.findLastIndex((glob) => !glob.startsWith('!')) + 1)
    .map((glob) => bare(glob.slice(1)));
  return { only, except, exceptFolders: except, skipsHidden, skipsIgnored };
}
