import { isLiteral } from '../../shell/word.ts';
import type { Effect, FileEffect, Run } from '../effect.ts';
import { valuesOf } from '../programs/arguments.ts';
import type { Scene } from '../scene.ts';
import { mayHoldSecret } from './secrets.ts';

/** Options with which a search still shows only lines that hold its words. */
const PLAIN_OPTION = /^-[EFHeihnsw]$/;
/** One alternative of a pattern, which every line that it matches holds a word of. */
const ALTERNATIVE = /^[\^(]{0,2}(\w+)\)?=?$/;
const SETTING = /^(?:# ?)?(?:export )?(\w+)=(["']?)(.*)\2$/;
const PLAIN_NAME = /(?:^|_)(?:PORT|HOST|HOSTNAME|URL|ENV|MODE|LEVEL|REGION|PROVIDER|TIMEOUT|DEBUG)$/;
/** A small number, a word such as `true` or `production`, or an address with no login and no token in it. */
const PLAIN_VALUE =
  /^(?:\d{0,5}|[a-z]{1,12}|[\d.]{7,15}|https?:\/\/[a-z][a-z.-]{0,60}(?::\d{1,5})?(?:\/[a-z\d]{0,8}){0,3})$/;

/** Whether a read of a file of secrets is a search, such as `grep ^PORT= .env`, that finds plain settings and no more. */
export function showsPlainSettings(read: FileEffect, effects: readonly Effect[], scene: Scene): boolean {
  const words = read.by && searchedWords(read.by);
  if (!words || read.remote || !effects.every(leavesFilesAlone)) return false;
  const lines = scene.world.text(read.real)?.split(/\r?\n/) ?? [];
  const found = lines.filter((line) => words.some((word) => line.toLowerCase().includes(word)));
  return found.length > 0 && found.every((line) => isPlainSetting(line, scene));
}

function leavesFilesAlone({ kind, traits }: Effect): boolean {
  return kind === 'run' ? traits.has('read-only') : kind === 'read';
}

function searchedWords({ program, args, traits }: Run): string[] | undefined {
  if (traits.has('unsafe')) return undefined;
  if (!/^(e?grep|rg)$/.test(program) || !args.options.every(({ name }) => PLAIN_OPTION.test(name))) return undefined;
  const given = valuesOf(args, '-e');
  const patterns = given.length > 0 ? given : args.operands.slice(0, 1);
  const words = patterns
    .flatMap(({ text }) => text.split(/\\?\|/))
    .map((each) => ALTERNATIVE.exec(each)?.[1]?.toLowerCase());
  const isClear = patterns.every(isLiteral) && args.operands.every(isLiteral);
  return isClear && words.every((word) => word !== undefined) ? words : undefined;
}

function isPlainSetting(line: string, scene: Scene): boolean {
  const [, name, , value = ''] = SETTING.exec(line) ?? [];
  if (name === undefined || mayHoldSecret(name, scene)) return false;
  return /^(?:true|false)$/.test(value) || (PLAIN_NAME.test(name) && PLAIN_VALUE.test(value));
}
