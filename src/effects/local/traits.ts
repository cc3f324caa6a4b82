import { basename } from 'node:path';
import { HOLE } from '../../shell/word.ts';
import type { Scene } from '../scene.ts';
import type { Access } from './access.ts';
import { lossTraits, wasMade } from './losses.ts';
import { namedTraits } from './names.ts';
import { areaOf, guardedHoldings, guardedTraits, holdings, projectFolderOf } from './places.ts';
import { isSecret } from './secrets.ts';

const ANYWHERE = ['disk', 'startup', 'login', 'claude-settings', 'agent-definition', 'hookgate'];

/** The traits of a path on this machine. `path` is as spelled, and `real` is what the access lands on. */
export function localTraits(path: string, real: string, access: Access, scene: Scene): string[] {
  const { home } = scene.locations;
  const area = areaOf(real, scene);
  const named = namedTraits(real, home);
  const spelled = path === real ? named : namedTraits(path, home);
  const traits: string[] = area === 'project' || area === 'temp' ? [area] : ['outside'];
  if (isSecret(real, scene, named) || spelled.has('secret')) traits.push('secret');
  if (access.recursive) traits.push(...holdings(real, scene));
  if (access.kind === 'read') return traits;

  if (access.recursive) traits.push(...guardedHoldings(real, scene));
  const isNamed = (trait: string) => named.has(trait) || spelled.has(trait);
  traits.push(...guardedTraits(real, scene), ...(path === real ? [] : guardedTraits(path, scene)));
  // A fixture in a temp folder guards nothing, and neither does a `bin/hookgate` that the project builds.
  const isCopy =
    area === 'temp' || (area === 'project' && real.endsWith('/bin/hookgate') && !real.includes('/node_modules/'));
  if (!isCopy) traits.push(...ANYWHERE.filter(isNamed));
  if (area === 'elsewhere' || projectFolderOf(real, scene) === '/') traits.push(...['system', 'vital'].filter(isNamed));
  if (real === '/') traits.push('system');
  if (area === 'in-home' && (named.has('cache') || named.has('generated'))) traits.push('cache');
  const isNew = () => access.kind === 'delete' && !scene.world.kind(real) && wasMade(real, access, scene);
  if (area !== 'temp' && named.has('git-history') && !isNew()) traits.push('git-history');
  if (access.kind === 'write' && scene.world.kind(real) === 'file' && !access.traits.includes('in-place')) {
    traits.push('overwrites');
  }

  const root = projectFolderOf(real, scene);
  if (root && !real.includes(HOLE) && !real.includes('/.git/')) traits.push(...lossTraits(real, root, access, scene));
  return traits;
}

/** The traits of a path on another machine, or of one whose start is not known. Only its names can be judged. */
export function distantTraits(path: string, access: Access, scene: Scene): string[] {
  const named = namedTraits(path, scene.locations.home);
  const traits = ['secret', ...(access.remote ? ['disk'] : ANYWHERE)].filter((trait) => named.has(trait));
  const last = namedTraits(basename(path), '/');
  if (named.has('generated') || named.has('cache') || last.has('output')) traits.push('build');
  if (path.startsWith(`/${HOLE}`)) return [...traits, 'unresolved'];
  if (/^(\/var)?\/tmp\//.test(path)) return [...traits, 'temp'];
  if (access.recursive && path === '/') traits.push('root');
  if (access.recursive && (path === scene.locations.home || /^\/(root|home\/[^/]+)$/.test(path))) traits.push('home');
  if (named.has('vital')) traits.push('vital');
  return [...traits, 'far'];
}
