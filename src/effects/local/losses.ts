import { dirname, relative, resolve } from 'node:path';
import type { Checkout } from '../../core/git-questions.ts';
import { isWithin } from '../../core/paths.ts';
import type { Effect, Run } from '../effect.ts';
import type { Scene } from '../scene.ts';
import type { Access } from './access.ts';
import { namedTraits } from './names.ts';

const TESTS = new Set(['test', '[', '[[']);
const NEVER_MAKES = /^(rm|rmdir|rimraf|cd|pushd|sudo|chmod|chown)$/;
const NAMES_A_FILE = /\w\.[a-z]\w{0,7}$/;
const SNAPSHOT = ['loses-work'];
const UNSAVED = ['loses-work', 'unsaved'];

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
export function lossTraits(path: string, root: string, access: Access, scene: Scene): readonly string[] {
  const has = (trait: string) => access.traits.includes(trait);
  const named = namedTraits(relative(root, path), '/');
  const isPrecious = named.has('secret') || named.has('database');
  const keeps = has('in-place') || has('by-tool') || has('moved') || has('link');
  const deletes = access.kind === 'delete';
  if (deletes && !keeps && access.recursive && holdsMoved(path, access)) return UNSAVED;
  if (named.has('generated')) return ['build'];
  const below = isPrecious || has('by-tool') ? undefined : named.get('output');
  if (below !== undefined && isProvenOutput(path, below, scene)) return ['build'];
  if (keeps) return [];

  const kind = scene.world.kind(path);
  if (!kind) {
    // An earlier `git stash pop` or checkout could bring sources of that name.
    const isOutput =
      named.get('output-if-ignored') === 0 && !access.earlier.some(({ traits }) => traits.has('commits'));
    const isExpected = isOutput || NAMES_A_FILE.test(path);
    return deletes && access.recursive && !isExpected && !wasMade(path, access, scene) ? ['unfound'] : [];
  }
  if (kind !== 'file' && !(deletes && access.recursive)) return [];
  const checkout = checkoutOf(path, scene);
  const isSerious = kind === 'folder' || isPrecious;
  if (!checkout) return isSerious || (deletes && checkout === undefined) ? UNSAVED : SNAPSHOT;

  const overlaps = (other: string) => isWithin(other, path) || isWithin(path, other);
  const ignored = checkout.ignored.filter(overlaps).map((other) => (isWithin(other, path) ? other : path));
  const isIgnoredWork = ignored.some((other) => !isBuildOutput(relative(checkout.root, other)));
  if (isIgnoredWork || checkout.changed.some(overlaps) || checkout.overlooked.some(overlaps)) {
    return deletes || has('empties') || (isPrecious && isIgnoredWork && !wasTested(path, access)) ? UNSAVED : SNAPSHOT;
  }
  if (checkout.untracked.some(overlaps)) return isSerious ? UNSAVED : SNAPSHOT;
  // A checkout's own folder also holds its history.
  if (checkout.root === path) return UNSAVED;
  return ignored.includes(path) ? ['build'] : [];
}

/** Whether a path lies `below` levels under something with the name of build output that is ignored or not there yet. */
function isProvenOutput(path: string, below: number, scene: Scene): boolean {
  const output = resolve(path, '../'.repeat(below));
  if (!scene.world.kind(output)) return true;
  return checkoutOf(output, scene)?.ignored.some((ignored) => isWithin(path, ignored)) ?? false;
}

/** The state of the checkout around a path. */
export function checkoutOf(path: string, { world }: Scene): Checkout | null | undefined {
  let folder = path;
  while (folder !== '/' && !world.kind(`${folder}/.git`)) folder = dirname(folder);
  return folder === '/' ? null : world.ask('checkout', folder);
}

/** Whether the call has made what is at a path that is not on disk: it wrote or unpacked there, or gave a tool its name. */
export function wasMade(path: string, { earlier }: Access, { world }: Scene): boolean {
  const own = new Set<Effect>();
  for (let run = earlier.findLast((each) => each.kind === 'run'); run; run = run.by) own.add(run);
  const isNewAround = (folder: string) => isWithin(path, folder) && !world.kind(folder);
  return earlier.some((effect) => {
    if (effect.kind === 'write') {
      const unpacks = effect.by?.traits.has('edits') && world.kind(effect.real) === 'folder';
      return isWithin(effect.real, path) || (isWithin(path, effect.real) && (unpacks || !world.kind(effect.real)));
    }
    if (effect.kind !== 'run' || own.has(effect) || !effect.cwd || NEVER_MAKES.test(effect.program)) return false;
    const { cwd, args, traits } = effect;
    return !traits.has('read-only') && args.operands.some(({ text }) => isNewAround(resolve(cwd, text)));
  });
}

/** `[ -f .env ] || cp .env.example .env` writes only if nothing is there. */
function wasTested(path: string, { earlier }: Access): boolean {
  const names = ({ args, cwd = '/' }: Run) => args.operands.some(({ text }) => resolve(cwd, text) === path);
  return earlier.some((run) => run.kind === 'run' && TESTS.has(run.program) && names(run));
}

/** Whether the call has moved work there, which the disk does not show yet. */
function holdsMoved(path: string, { earlier }: Access): boolean {
  const moves = earlier.filter(
    (each) =>
      each.kind === 'write' &&
      (each.traits.has('move') || each.traits.has('by-tool')) &&
      (isWithin(each.real, path) || isWithin(path, each.real)),
  );
  const isWork = ({ kind, traits }: Effect) => kind === 'delete' && !traits.has('build') && !traits.has('temp');
  return moves.some((move) => earlier.some((source) => source.by === move.by && isWork(source)));
}
