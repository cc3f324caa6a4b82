import { resolve } from 'node:path';
import type { Settings } from '../../core/git-questions.ts';
import { isWithin } from '../../core/paths.ts';
import { HOLE, type Word } from '../../shell/word.ts';
import type { Run } from '../effect.ts';
import { hasOption, valuesOf } from '../programs/arguments.ts';
import { type GitCall, operandsOf } from './call.ts';

/** A key of git's configuration with its value. */
export type Setting = readonly [key: string, value: Word];

/** A key as git lists it: only a subsection keeps its case. */
function keyOf(spelled: string): string {
  const [first, last] = [spelled.indexOf('.'), spelled.lastIndexOf('.')];
  return spelled.slice(0, first).toLowerCase() + spelled.slice(first, last) + spelled.slice(last).toLowerCase();
}

function split(word: Word): Setting {
  const [key = '', ...value] = word.text.split('=');
  return [keyOf(key), { ...word, text: value.length > 0 ? value.join('=') : 'true' }];
}

/** What a run is given by variables, `-c` and `--config-env`. */
export function ownSettings({ env, args }: Run): Setting[] {
  if (args.options.length === 0 && Object.keys(env).length === 0) return [];
  const numbered = Object.entries(env).flatMap(([name, key]): Setting[] => {
    const value = name.startsWith('GIT_CONFIG_KEY_') && env[name.replace('KEY', 'VALUE')];
    return value ? [[keyOf(key.text), value]] : [];
  });
  const listed = [...(env.GIT_CONFIG_PARAMETERS?.text.matchAll(/(?:'[^']*'|\\.|=)+/g) ?? [])].map(([entry]) =>
    split({ text: entry.replace(/'([^']*)'|\\(.)/g, '$1$2') }),
  );
  const indirect = valuesOf(args, '--config-env')
    .map(split)
    .map(([key, variable]): Setting => [key, env[variable.text] ?? { text: HOLE }]);
  return [...numbered, ...listed, ...valuesOf(args, '-c').map(split), ...indirect];
}

/** The same, after what the gits that started it were given: they hand theirs down. */
export function givenSettings(run: Run | undefined): Setting[] {
  return run ? [...givenSettings(run.by), ...(run.program === 'git' ? ownSettings(run) : [])] : [];
}

/** What a `git config` call stores. */
export function storedSetting(call: GitCall): Setting | undefined {
  if (call.name !== 'config' || call.run.traits.has('read-only')) return undefined;
  if (hasOption(call.args, '--unset', '--unset-all', '--remove-section', '--rename-section')) return undefined;
  const { operands } = call.args;
  const [key, value] =
    operandsOf(call)[0] === 'set' ? operands.slice(1).filter(({ text }) => !/^--\w+$/.test(text)) : operands;
  return key?.text.includes('.') && value ? [keyOf(key.text), value] : undefined;
}

/** Whether a call points git for good at hooks that are not the checkout's own, or at none. */
export function movesHooks(call: GitCall): boolean {
  const [key, value] = storedSetting(call) ?? [];
  if (key !== 'core.hookspath' || !value) return false;
  const root = call.layout?.root;
  const isOutside = value.text.startsWith('~') || (root !== undefined && !isWithin(resolve(root, value.text), root));
  return isOutside || call.words.some(({ text }) => text === '--global' || text === '--system');
}

export function withSettings(settings: Settings, more: readonly Setting[]): Settings {
  const merged = { ...settings };
  for (const [key, { text }] of more) merged[key] = [...(merged[key] ?? []), text];
  return merged;
}

/** The value that counts, where a key takes only one. */
export function settingOf(settings: Settings, key: string): string | undefined {
  return settings[key]?.at(-1);
}

export function isOn(settings: Settings, key: string): boolean {
  return /^(true|yes|on|[1-9]\d*)$/i.test(settingOf(settings, key) ?? '');
}
