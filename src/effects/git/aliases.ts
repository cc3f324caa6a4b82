import { isKnown, type Word } from '../../shell/word.ts';
import { parseArguments } from '../programs/arguments.ts';
import { programNamed } from '../programs/table.ts';
import type { Step } from '../step.ts';
import type { Place } from './call.ts';
import { earlierChanges } from './earlier.ts';
import { givenSettings, settingOf, storedSetting } from './settings.ts';

/**
 * Runs the alias that a name stands for, if it is one. Git's own subcommands cannot be redefined, so the configuration
 * is only read for other names.
 */
export function runAlias(step: Step, { folder, layout }: Place, name: string, rest: readonly Word[]): boolean {
  if (programNamed(`git ${name}`)) return false;
  const alias = aliasNamed(step, name, folder);
  if (!alias) return false;

  const { words, args } = step.run;
  if (alias.text.startsWith('!')) {
    const code = { ...alias, text: `${alias.text.slice(1)}${rest.length > 0 ? ' "$@"' : ''}` };
    const cwd = layout?.root ?? folder;
    step.start([{ text: 'sh' }, { text: '-c' }, code, { text: name }, ...rest], cwd ? { cwd: { text: cwd } } : {});
    return true;
  }
  const expansion = splitAlias(alias);
  if (isLoop(step, expansion)) return false;
  // Starting the expansion as a run of its own shows it in the chain, and holds it to the users' rules.
  step.start([...words.slice(0, words.length - args.operands.length), ...expansion, ...rest]);
  if (isKnown(alias)) step.mark('read-only');
  return true;
}

function aliasNamed(step: Step, name: string, folder: string | undefined): Word | undefined {
  const { run, scene } = step;
  const key = `alias.${name.toLowerCase()}`;
  const stored = earlierChanges(step)
    .filter((call) => call.name === 'config')
    .map(storedSetting);
  const given = [...stored, ...givenSettings(run)].findLast((setting) => setting?.[0] === key);
  if (given || run.remote) return given?.[1];
  const from = folder !== undefined && scene.world.kind(folder) === 'folder' ? folder : scene.project;
  const text = settingOf(scene.world.ask('gitSettings', from) ?? {}, key);
  return text === undefined ? undefined : { text };
}

/** Git splits an alias at spaces, with quotes and backslashes but no other shell syntax. */
function splitAlias(alias: Word): Word[] {
  const pieces = alias.text.match(/(?:'[^']*'|"(?:[^"\\]|\\.)*"|\\.|[^\s'"\\])+/gs) ?? [];
  const unquote = (_: string, single?: string, double?: string, escaped?: string) =>
    single ?? double?.replace(/\\(.)/gs, '$1') ?? escaped ?? '';
  return pieces.map((piece) => ({ text: piece.replace(/'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)/gs, unquote) }));
}

/** Git refuses an alias that leads back to itself. */
function isLoop({ run }: Step, expansion: readonly Word[]): boolean {
  const next = parseArguments(expansion, programNamed('git')).operands[0]?.text;
  for (let each: typeof run | undefined = run; each?.program === 'git'; each = each.by) {
    if (each.args.operands[0]?.text === next) return true;
  }
  return false;
}
