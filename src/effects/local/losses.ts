import { dirname, relative } from 'node:path';
import type { Checkout } from '../../core/git-questions.ts';
import { isWithin } from '../../core/paths.ts';
import type { Scene } from '../scene.ts';
import type { Access } from './access.ts';
import { namedTraits } from './names.ts';

/** Whether a path that git ignores is build output. It is given from the root of its checkout. */
export function isBuildOutput(ignoredPath: string): boolean {
  const named = namedTraits(ignoredPath, '/');
  if (named.has('generated')) return true;
  return (named.has('output') || named.has('output-if-ignored')) && !named.has('secret') && !named.has('database');
}

/**
 * What writing or deleting a path under `root`, a folder of the project, would cost:
 * - `build`: nothing, as it is build output
 * - `loses-work`: content that git does not have, so a snapshot is due
 * - `unsaved`: that, and more than a new file deleted by its name or a source file written anew
 * - `unfound`: a folder that is not there, which proves nothing
 */
export function lossTraits(path: string, root: string, access: Access, scene: Scene): string[] {
  const named = namedTraits(relative(root, path), '/');
  if (named.has('generated')) return ['build'];
  const kind = scene.world.kind(path);
  const isPrecious = named.has('secret') || named.has('database');
  const below = isPrecious ? undefined : named.get('output');
  const deletes = access.kind === 'delete';
  const keeps = ['in-place', 'by-tool', 'moved', 'link'].some((trait) => access.traits.includes(trait));
  const takes = !keeps && (kind === 'file' || (kind === 'folder' && deletes && access.recursive));

  if (below !== undefined && !access.traits.includes('by-tool')) {
    const output = path
      .split('/')
      .slice(0, -below || undefined)
      .join('/');
    if (!scene.world.kind(output)) return holdsMoved(path, access) ? ['loses-work', 'unsaved'] : ['build'];
    if (checkoutOf(output, scene)?.ignored.some((ignored) => isWithin(path, ignored))) return ['build'];
  }
  if (deletes && access.recursive && !keeps) {
    if (holdsMoved(path, access)) return ['loses-work', 'unsaved'];
    if (!kind) return wasMade(path, access) ? [] : ['unfound'];
  }
  if (!takes) return [];

  const checkout = checkoutOf(path, scene);
  const isSerious = kind === 'folder' || isPrecious;
  if (!checkout) return isSerious || (deletes && checkout === undefined) ? ['loses-work', 'unsaved'] : ['loses-work'];
  const overlaps = (other: string) => isWithin(other, path) || isWithin(path, other);
  const ignored = checkout.ignored.filter(overlaps).map((other) => (isWithin(other, path) ? other : path));
  const kept = ignored.filter((other) => !isBuildOutput(relative(checkout.root, other)));
  if (kept.length > 0 || checkout.changed.some(overlaps)) {
    return deletes || (isPrecious && kept.length > 0) ? ['loses-work', 'unsaved'] : ['loses-work'];
  }
  if (checkout.untracked.some(overlaps)) return isSerious ? ['loses-work', 'unsaved'] : ['loses-work'];
  // A checkout's own folder also holds its history.
  if (checkout.root === path) return ['loses-work', 'unsaved'];
  return ignored.includes(path) ? ['build'] : [];
}

/** The state of the checkout around a path. */
export function checkoutOf(path: string, { world }: Scene): Checkout | null | undefined {
  let folder = path;
  while (folder !== '/' && !world.kind(`${folder}/.git`)) folder = dirname(folder);
  return folder === '/' ? null : world.ask('checkout', folder);
}

function wasMade(path: string, { earlier }: Access): boolean {
  return earlier.some((effect) => effect.kind === 'write' && isWithin(effect.real, path));
}

/** Whether the call has moved something there, which the disk does not show yet. */
function holdsMoved(path: string, { kind, earlier }: Access): boolean {
  return (
    kind === 'delete' &&
    earlier.some((effect) => effect.kind === 'write' && effect.traits.has('move') && isWithin(effect.real, path))
  );
}
