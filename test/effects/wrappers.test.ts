import { describe, expect, test } from 'vitest';
import { readKnowledge } from '../../scripts/compile-knowledge.ts';
import { wrapperSchema } from '../../src/effects/wrappers/schema.ts';
import { analyse, probeRuns, probes } from '../support/analysis.ts';

describe.each(readKnowledge('wrappers', wrapperSchema))('$program', ({ examples, remote }) => {
  test.each(examples)('%s', (command) => {
    expect(probes(command)).toEqual(['one']);
    expect(probeRuns(command)[0].remote !== undefined).toBe(remote === true);
  });
});

test.each([
  ['bash -eo pipefail -lc "probe a"', 'a'],
  ['$SHELL -c \'probe "$@"\' name a b', 'a|b'],
  ["echo 'probe $1' | sh -s -- a", 'a'],
  ['sh - <<EOF\nprobe a\nEOF', 'a'],
  ['source <(echo probe a)', 'a'],
  ['echo probe a | . /dev/stdin', 'a'],
  ['echo probe a | tee >(sh)', 'a'],
  ['echo cHJvYmUgYQ== | base64 -d | sh', 'a'],
  ['fish --command="probe a"', 'a'],
  ['echo a "b c" | xargs probe', 'a|b|c'],
  ['echo a b | xargs -n 1 probe', 'a', 'b'],
  ["printf 'a b\\0c\\0' | xargs -0 probe", 'a b|c'],
  ['echo a b | xargs -I % probe x% y', 'xa b|y'],
  ["echo a | xargs -i sh -c 'probe {}'", 'a'],
  ['other | xargs probe a', 'a|…'],
  ['parallel probe {} x ::: a b', 'a|x', 'b|x'],
  ['parallel probe {2} {1} ::: a ::: b', 'b|a'],
  ["parallel ::: 'probe a' 'probe b'", 'a', 'b'],
  ['echo a | parallel -j 2 probe', 'a'],
  [`lua -e 'os.execute("probe a")'`, 'a'],
  [`osascript -e 'do shell script "probe a"'`, 'a'],
  ["gdb -batch -ex 'shell probe a'", 'a'],
  ["tclsh <<< 'puts [exec probe a]'", 'a'],
  [`Rscript -e 'print("probe a")'`],
  ["vim -es -c 'silent !probe a' '+call system(\"probe b\")'", 'a', 'b'],
  ["PAGER='probe a' man ls", 'a'],
  ['python3.12 -u -m probe a', 'a'],
  ["scp -o 'ProxyCommand probe a' f host:", 'a'],
  ['sudo env A=1 timeout 5 ssh host docker exec box sh -c "\'probe a\'"', 'a'],
])('%j', (command, ...expected) => expect(probes(command)).toEqual(expected));

test.each([
  ['probe', true],
  ['(cd /tmp && timeout 5 nice probe) | other', true],
  ['timeout --unheard-of 5 probe', false],
  ['sudo probe', false],
  ['ssh host probe', false],
  ['npx probe', false],
  ['sh -c probe', false],
])('whether it counts as typed: %s', (command, typed) => expect(probeRuns(command)[0].typed).toBe(typed));

test.each([
  ['probe', 'own'],
  ['cd /tmp && timeout 5 sh -c probe', 'own'],
  ['other | probe', 'own'],
  ['probe && other', 'needed'],
  ['probe || exit 1; other', 'needed'],
  ['set -e; probe; other', 'needed'],
  ['set -o pipefail; probe | other && other', 'needed'],
  ['probe | other', 'lost'],
  ['probe; other', 'lost'],
  ['probe || true', 'lost'],
  ['other || probe', 'lost'],
  ['! probe', 'lost'],
  ['other | xargs -r probe', 'lost'],
  ['probe &', 'lost'],
  ['echo $(probe)', 'lost'],
  ['docker exec -d box probe', 'lost'],
])('what becomes of the exit code: %s', (command, exit) => expect(probeRuns(command)[0].exit).toBe(exit));

test.each([
  ['probe && after', true],
  ['sh -c "probe && other" && sudo sh -c after', true],
  ['if probe; then after; fi', true],
  ['probe; after', false],
  ['probe || after', false],
  ['probe | other && after', false],
  ['probe && other || after', false],
  ['sh -c "probe; other" && after', false],
])('whether a later command needs it: %s', (command, needs) => {
  const effects = analyse(command);
  const [probe, after] = ['probe', 'after'].map((name) => effects.find(({ program }) => program === name));
  expect(after.needs(probe)).toBe(needs);
});

test('variables and input reach the command, and local variables do not reach another machine', () => {
  expect(probeRuns('export A=1; B=2 env C=3 probe <<< text')[0]).toMatchObject({
    env: { A: { text: '1' }, B: { text: '2' }, C: { text: '3' } },
    stdin: { text: 'text\n' },
  });
  expect(Object.keys(probeRuns('A=1 docker exec -e B=2 box probe')[0].env)).toEqual(['B']);
});

test.each([
  ['$GIT status', 'git status'],
  ['"$DOCKER_BIN" rm box', 'docker rm box'],
  ['$X -rf dist', 'rm -rf dist'],
  ['$MAYBE_SUDO rm a', 'rm a'],
  ['r${x}m a', 'rm a'],
])('a program that is not known is also judged as the likely one: %s', (command, likely) => {
  expect(
    analyse(command)
      .filter(({ kind }) => kind === 'run')
      .at(-1)
      .chain.at(-1),
  ).toBe(likely);
});
