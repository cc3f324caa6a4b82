import { basename, dirname, resolve } from 'node:path';
import { isWithin } from '../../../core/paths.ts';
import { HOLE, isKnown, type Word } from '../../../shell/word.ts';
import { isFileEffect } from '../../effect.ts';
import { programNamed } from '../../programs/table.ts';
import type { Step } from '../../step.ts';
import { namedTraits } from '../names.ts';
import { projectFolderOf } from '../places.ts';
import { isSecret } from '../secrets.ts';
import { type Found, isSourceName, walk } from '../walk.ts';
import { type Action, type Expression, parseExpression, STARTS_COMMAND } from './find-expression.ts';

/** Past this many files, only secrets and links are looked at one by one. */
const MAX_FILES = 100;
const MAX_STARTS = 8;
const NO_TRAITS = new Map<string, number>();
const LOOSE_OBJECTS = /\/\.git\/objects\/\w\w$/;
const NARROWS = /^-(?!(type|depth|d|xdev|mount|mindepth|print0?|ls|true|follow)$)/;

/** find's actions are judged on the files that its tests may let through. */
export function readFind(step: Step): void {
  const words = step.run.words.slice(1);
  const takeWhile = (fits: (text: string) => boolean) => {
    const end = words.findIndex(({ text }) => !fits(text));
    return words.splice(0, end < 0 ? words.length : end);
  };
  const flags = takeWhile((text) => /^-([HLPEXdsx]|O\d|-)$/.test(text));
  const given = takeWhile((text) => !/^(-.|[!(]$)/.test(text));
  const roots = given.length > 0 ? given : [{ text: '.' }];
  const expression = parseExpression(words);
  const { actions, primaries, name } = expression;
  const followsLinks = flags.some(({ text }) => text === '-L') || primaries.has('-follow');
  const acts = actions.some((action) => action.name !== '-prune');

  if (expression.isUnderstood && !(followsLinks && acts)) step.mark('read-only');
  if (followsLinks) step.mark('follows-links');
  if (!acts && !primaries.has('-printf')) {
    step.prints(roots.map(({ text }) => `${text}/${HOLE}${name ? `/${name}` : ''}\n`).join(''), '');
  }
  for (const root of roots) {
    step.file('read', root, { traits: ['names-only'] });
    for (const action of actions) {
      if (action.name === '-delete') deleteFound(step, root, expression, action);
      else if (STARTS_COMMAND.test(action.name)) runOnFound(step, root, expression, action);
      else if (action.words[0]) step.file('write', action.words[0]);
    }
  }
}

function takesAll({ primaries, actions }: Expression): boolean {
  if (actions.some(({ name }) => name === '-prune') || /^[dl]$/.test(primaries.get('-type')?.text ?? '')) return false;
  return ![...primaries.keys()].some((name) => NARROWS.test(name));
}

function deleteFound(step: Step, root: Word, expression: Expression, action: Action): void {
  if (takesAll(expression)) step.file('delete', root, { recursive: true });
  else if (expression.primaries.has('-empty') && expression.isConjunction) {
    step.file('delete', root, { traits: ['empty'] });
  } else for (const file of filesFor(step, root, expression, action)) step.file('delete', file);
}

function runOnFound(step: Step, root: Word, expression: Expression, action: Action): void {
  const { name, words } = action;
  const files = filesFor(step, root, expression, action);
  const isEmbedded = words.some(({ text }) => text !== '{}' && text.includes('{}'));
  const before = step.earlier.length;
  // A file's name inside a longer word may turn into code, and -execdir runs in folders of find's choosing.
  if (isEmbedded || name.endsWith('dir')) step.mark('unsafe');
  if (isEmbedded) {
    const more = files.length > MAX_STARTS ? [{ text: `${root.text}/${HOLE}` }] : [];
    for (const file of [...files.slice(0, MAX_STARTS), ...more]) {
      step.start(words.map((word) => ({ ...word, text: word.text.replaceAll('{}', () => file.text) })));
    }
  } else step.start(words.flatMap((word) => (word.text === '{}' ? files : [word])));

  if (!takesAll(expression)) return;
  const top = resolve(step.run.cwd ?? '/', root.text);
  const changes = step.earlier
    .slice(before)
    .filter(isFileEffect)
    .filter(({ kind, path }) => kind !== 'read' && path.startsWith(top));
  const change = changes.find(
    ({ kind, traits }) =>
      (kind === 'delete' && !traits.has('empty') && !traits.has('moved')) || traits.has('permissions'),
  );
  if (change)
    step.file(change.kind, root, {
      recursive: true,
      traits: change.kind === 'write' ? ['in-place', 'metadata', 'permissions'] : [],
    });
}

/** The files that an action may be given. Where they cannot be listed, a word with a glob or a hole stands for them. */
function filesFor(step: Step, root: Word, expression: Expression, action: Action): Word[] {
  const { scene, run } = step;

  const unlisted = { ...root, text: `${root.text}/${expression.name ?? HOLE}`, glob: true };
  if (run.remote || !run.cwd || !isKnown(root) || root.glob) return [unlisted, { text: `${root.text}/${HOLE}` }];
  const top = scene.world.realPath(resolve(run.cwd, root.text));
  const onlyReads =
    action.name !== '-delete' &&
    programNamed(action.words[0]?.text ?? '')?.uses.some(({ is }) => is?.includes('read-only'));
  // Outside the project, only hookgate's own folders are looked through.
  const isOutside = !projectFolderOf(top, scene);
  const guarded = [scene.locations.state, dirname(scene.locations.userPolicy)].map(scene.world.realPath);
  const isOnTheWay = (path: string) => guarded.some((each) => isWithin(path, each) || isWithin(each, path));
  if (isOutside && (onlyReads || !isOnTheWay(top))) return [unlisted];

  const files: Word[] = [];
  let count = 0;
  const maxDepth = Number(expression.primaries.get('-maxdepth')?.text ?? Infinity);
  const minDepth = Number(expression.primaries.get('-mindepth')?.text ?? 0);
  const visit = (found: Found) => {
    if (isOutside && !isOnTheWay(found.path)) return 'skip';
    const spelled = found.depth === 0 ? root.text : root.text.replace(/\/$/, '') + found.path.slice(top.length);
    const isPlain = found.type === 'file' && isSourceName(found.name);
    const traits = isPlain ? NO_TRAITS : namedTraits(found.path, scene.locations.home);
    // Loose objects are many, and the files beside them stand for them.
    const isLeftOut =
      traits.get('generated') === 0 || (onlyReads ? found.name === '.git' : LOOSE_OBJECTS.test(found.path));
    let enters = !(found.depth >= maxDepth) && (found.depth === 0 || !isLeftOut);
    if (found.depth < minDepth) return enters ? 'enter' : 'skip';
    const reach = (reached: Action, isSure: boolean) => {
      if (reached.name === '-prune' && isSure) enters = false;
      if (reached !== action) return;
      if (found.type === 'link' || traits.has('git-history') || isSecret(found.path, scene, traits))
        files.unshift({ text: spelled });
      else if (count++ < MAX_FILES) files.push({ text: spelled });
    };
    expression.test({ ...found, path: spelled }, reach, true);
    return enters ? 'enter' : 'skip';
  };
  const type = scene.world.kind(top) === 'folder' ? 'folder' : 'file';
  const sawAll =
    visit({ path: top, name: basename(root.text), type, depth: 0 }) === 'skip' || walk(top, scene.world, visit);
  if (isOutside) return [unlisted, ...files];
  if (!sawAll || (count > MAX_FILES && !onlyReads)) files.push({ text: `${root.text}/${HOLE}` });
  return files.length > 0 ? files : [{ ...unlisted, text: `${root.text}/${expression.name ?? 'none'}`, glob: false }];
}
