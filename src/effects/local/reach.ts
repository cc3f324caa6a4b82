import type { Call } from '../../core/call.ts';
import { isWithin } from '../../core/paths.ts';
import type { FileEffect } from '../effect.ts';
import { hasOption, valuesOf } from '../programs/arguments.ts';
import type { Scene } from '../scene.ts';
import { fitsGlob } from './globs.ts';
import { checkoutOf } from './losses.ts';
import { namedTraits } from './names.ts';
import { isSecret } from './secrets.ts';
import { walk } from './walk.ts';

/** Most of a project, and never a secret outside a folder of secrets, so these need no closer look. */
const SOURCE_FILE = /\.(?:[cm]?[jt]sx?|go|rs|py|rb|java|kt|swift|cs|[ch](?:pp)?|php|vue|s?css|html|mdx?|png|jpg|svg)$/;

/** Which of a folder's files a recursive read takes. Where it is in doubt, it takes more. */
interface Filter {
  readonly only: readonly string[];
  readonly except: readonly string[];
  readonly exceptFolders: readonly string[];
  readonly skipsHidden: boolean;
  readonly skipsIgnored: boolean;
}

/** Whether a recursive read may come upon a secret. A folder that is too large to look through may. */
export function mayReachSecret(read: FileEffect, call: Call, scene: Scene): boolean {
  const { world, locations } = scene;
  if (read.traits.has('home') || read.traits.has('root')) return true;
  const root = read.glob ? (read.real.split('/**/', 1)[0] ?? '') : read.real;
  if (read.remote || world.kind(root) !== 'folder') return false;
  const { only, except, exceptFolders, skipsHidden, skipsIgnored } = filterOf(read, call);
  const isIgnored = (path: string) =>
    skipsIgnored && checkoutOf(root, scene)?.ignored.some((each) => isWithin(path, each) && !isWithin(root, each));

  return !walk(root, world, ({ path, name, type }) => {
    const fits = (pattern: string) => fitsGlob(pattern, name);
    const isChosen = only.some(fits);
    if ((skipsHidden && name[0] === '.' && !isChosen) || (type === 'folder' ? exceptFolders : except).some(fits))
      return 'skip';
    if (type === 'link') return read.by?.traits.has('follows-links') ? 'stop' : 'skip';
    if (type === 'file' && (SOURCE_FILE.test(name) || (only.length > 0 && !isChosen))) return 'skip';
    const named = namedTraits(path, locations.home);
    if (type === 'folder' && !named.has('secret'))
      return name === '.git' || named.get('generated') === 0 ? 'skip' : 'enter';
    return isSecret(path, scene, named) && (isChosen || !isIgnored(path)) ? 'stop' : 'skip';
  });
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
