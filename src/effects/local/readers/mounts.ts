import { fromHome } from '../../../core/paths.ts';
import { lineOf } from '../../../shell/word.ts';
import { absolute } from '../../frame.ts';
import type { Step } from '../../step.ts';
import { namedTraits } from '../names.ts';
import { guardedHoldings, guardedTraits, holdings } from '../places.ts';

const MOUNT_OPTION = /^(?:-[dit]*v=?|--volume(?:=|$)|--mount(?:=|$))(.*)/s;
const READ_ONLY = /[:,](ro|readonly)(=(true|1))?(,|$)/;
const GUARDED = new Set(['home', 'hookgate', 'claude-settings', 'claude-config']);

/** Marks a container `mounts-host` if it sees the whole machine, or can change the system, the home or the guard. */
export function readMounts(step: Step): void {
  const { words, cwd, remote } = step.run;
  const line = lineOf(words);
  // Through the first process's root, such a container has every file.
  if (/ --privileged( |=true)/.test(line) && / --pid[ =]host\b/.test(line)) step.mark('mounts-host');
  words.forEach(({ text }, at) => {
    const attached = MOUNT_OPTION.exec(text)?.[1];
    const mount = attached === '' ? words[at + 1]?.text : attached;
    // Any other source is the name of a volume.
    const source = mount && /^[.~/][^:]*(?=:)|(?<=(?:^|,)(?:source|src)=)[./][^,]*/.exec(mount)?.[0];
    const path = source && absolute({ text: fromHome(source, step.scene.locations.home) }, cwd);
    if (path === '/' || (path && !remote && !READ_ONLY.test(mount) && isGuarded(path, step))) step.mark('mounts-host');
  });
}

function isGuarded(path: string, { scene }: Step): boolean {
  const real = scene.world.realPath(path);
  const named = namedTraits(real, scene.locations.home);
  const traits = [
    ...holdings(real, scene),
    ...guardedHoldings(real, scene),
    ...guardedTraits(real, scene),
    ...named.keys(),
  ];
  return named.has('vital') || traits.some((trait) => GUARDED.has(trait));
}
