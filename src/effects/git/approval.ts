import { dirname, resolve } from 'node:path';
import { fromHome, isWithin } from '../../core/paths.ts';
import { findSecrets } from '../../core/secret-patterns.ts';
import { findCheckout } from '../../git/layout.ts';
import { isLiteral, spell } from '../../shell/word.ts';
import type { Run } from '../effect.ts';
import type { Scene } from '../scene.ts';
import type { GitCall } from './call.ts';

const HARMLESS_GLOBAL =
  /^(-[CPhv]|--(no-(pager|optional-locks|replace-objects|lazy-fetch|advice)|\w+-pathspecs|version|help))$/;
const HARMLESS_SETTING =
  /^((color|advice)\.[\w.]+|core\.(quotepath|abbrev)|log\.(date|decorate))=|^core\.pager=(cat)?$/i;
const INCLUDED = /^\s{0,9}(?:\[include[^\n]{0,300}\] ?)?path ?= ?"?([^"\r\n]+)/gim;
const MOST_FILES = 20;
const HARMLESS_KEY = /(^| )(user|core|branch|push|pull|init)\.[\w.]+$/;
const CREDENTIALS = /:\/\/[^\s/:@]{1,99}:[^\s/@]{1,255}@|extraheader|^\s{0,9}\w{0,9}(pass|password|token) ?=/im;

/** Whether no global option makes git run, load or write something that it otherwise would not. */
export function isPlain({ args }: Run): boolean {
  return args.options.every(({ name, value }) =>
    name === '-c' ? value && isLiteral(value) && HARMLESS_SETTING.test(value.text) : HARMLESS_GLOBAL.test(name),
  );
}

/**
 * Whether a call that only looks can be taken at its word. Even `git status` runs what a repository configures, so it
 * has to be the project's own, or one of its worktrees or submodules.
 */
export function onlyLooks(call: GitCall, scene: Scene): boolean {
  const { name, layout, args } = call;
  if (name === 'version') return true;
  const own = layout && (layout.root === scene.project ? layout : findCheckout(scene.project, scene.world));
  if (!own || !isWithin(layout.commonDir, own.commonDir)) return false;
  // An option's value can swallow a `--`, and what follows it is then an option after all.
  return !args.operands.some(({ text }) => text.startsWith('--')) && !mayShowCredentials(call, layout.commonDir, scene);
}

/** A remote's address or a header in git's configuration can hold a token. */
function mayShowCredentials({ name, words }: GitCall, commonDir: string, { world, locations }: Scene): boolean {
  const showsValues =
    name === 'remote' || name === 'ls-remote' || (name === 'config' && !HARMLESS_KEY.test(spell(words)));
  if (!showsValues && !(name === 'var' && spell(words) === '-l')) return false;
  const files = [`${commonDir}/config`, `${locations.home}/.gitconfig`, `${locations.home}/.config/git/config`];
  for (const file of files) {
    const text = world.text(file) ?? '';
    if (CREDENTIALS.test(text) || !findSecrets(text).next().done || files.length > MOST_FILES) return true;
    for (const [, path = ''] of text.matchAll(INCLUDED))
      files.push(resolve(dirname(file), fromHome(path.trim(), locations.home)));
  }
  return false;
}
