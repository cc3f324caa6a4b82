import { join } from 'node:path';
import { isWithin } from '../../core/paths.ts';
import { fitsWildcard } from '../../core/wildcard.ts';
import { EMPTY } from '../../shell/word.ts';
import { producersOf } from '../code.ts';
import type { Effect, Run } from '../effect.ts';
import { hasOption, valuesOf } from '../programs/arguments.ts';
import type { Scene } from '../scene.ts';

/** The name under which the daemon shows in a process list. */
const TITLE = 'hookgate daemon';
const SIGNALLERS = new Set(['kill', 'pkill', 'killall', 'skill', 'fuser', 'gdb', 'lldb', 'prlimit', 'cpulimit']);
const SEARCHERS = new Set(['pgrep', 'pidof', 'grep', 'egrep', 'rg', 'lsof']);

/** Marks the runs that signal hookgate's daemon or name its socket `reaches-daemon`. */
export function markDaemonContact(effects: readonly Effect[], scene: Scene): void {
  for (const run of effects) {
    if (run.kind !== 'run' || run.remote || run.traits.has('help')) continue;
    const connects = () => effects.some(({ kind, by }) => kind === 'network' && by === run);
    const acts = !run.traits.has('read-only');
    if (namesSocket(run, scene) && (acts || connects())) run.traits.add('reaches-daemon');
    if (acts && SIGNALLERS.has(run.program) && signalsDaemon(run, scene)) run.traits.add('reaches-daemon');
  }
}

function namesSocket({ words }: Run, { locations }: Scene): boolean {
  return words.some(
    ({ text }) =>
      text.includes('.sock') &&
      (text.includes(`${locations.state}/`) || /\/hookgate-[\w.-]{1,64}\/\w+\.sock/.test(text)),
  );
}

function signalsDaemon(run: Run, scene: Scene): boolean {
  if (run.program !== 'kill' && findsDaemon(run, scene)) return true;
  const pid = scene.world.text(join(scene.locations.state, 'daemon.pid'))?.match(/\d+/)?.[0];
  if (pid && run.words.some(({ text }) => text === pid || text === `-${pid}`)) return true;
  const feeders = [...run.words, run.by?.stdin ?? EMPTY].flatMap(producersOf);
  return feeders.some((feeder) => findsDaemon(feeder, scene));
}

/** Whether a run picks the daemon out: by a pattern that fits its name, by its files, or by asking hookgate. */
function findsDaemon({ program, args, words, stdin }: Run, { locations }: Scene): boolean {
  if (program === 'hookgate') return true;
  if ([...words.map(({ text }) => text), stdin?.file ?? ''].some((text) => isWithin(text, locations.state)))
    return true;
  if (program === 'awk') return words.some(({ text }) => text.includes('hookgate'));
  if (!(SIGNALLERS.has(program) || SEARCHERS.has(program)) || hasOption(args, '-v')) return false;
  return [...args.operands, ...valuesOf(args, '-e')].some(({ text }) => text.split(/\\?\|/).some(fitsTitle));
}

/** Reads a regular expression as a wildcard, so that a user's pattern is never run. */
function fitsTitle(pattern: string): boolean {
  const wildcard = pattern
    .toLowerCase()
    .replace(/\[(.)\]/g, '$1')
    .replace(/\.[*+]?/g, '*')
    .replace(/[\^$()\\]/g, '');
  return wildcard !== '' && fitsWildcard(`*${wildcard}*`, TITLE);
}
