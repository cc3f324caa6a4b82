import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { quote } from '../../src/core/quote.ts';
import { fitsWildcard } from '../../src/core/wildcard.ts';
import { HOLE } from '../../src/shell/word.ts';
import { analyse } from '../support/analysis.ts';

// Commands are built only from `probe`, which records its arguments, and from builtins and wrappers that do no harm.
const folder = realpathSync(mkdtempSync(join(tmpdir(), 'hg-oracle-')));
afterAll(() => rmSync(folder, { recursive: true }));
writeFileSync(join(folder, 'probe'), `#!/bin/sh\nfor a; do printf '%s\\0' "$a"; done > "$CALLS/$$"\n[ "$1" != a ]\n`, {
  mode: 0o755,
});

const one = fc.constantFrom;
const fill = (templates, ...fillers) =>
  fc
    .tuple(one(...templates), ...fillers)
    .map(([template, ...texts]) => template.replace(/§(\d)/g, (_, at) => texts[at]));

const { list } = fc.letrec((tie) => {
  const nested = (...options) => fc.oneof({ maxDepth: 4, depthIdentifier: 'shell' }, ...options);
  return {
    atom: one(
      ...[
        'a',
        'b',
        "'c d'",
        '"e  f"',
        'g\\ h',
        "''",
        "$'i\\tj'",
        '{k,l}',
        '{1..2}',
        '\\$x',
        "'$x'",
        '$x',
        '"$x"',
        '$y',
        '"$y"',
      ],
      ...[
        '${x:-m n}',
        '"${y:+o}"',
        '${x#?}',
        '${x%%b*}',
        '${y/a/p}',
        '${#x}',
        '${x:1}',
        '"$@"',
        '$1',
        '$#',
        '"$*"',
        '${v[1]}',
      ],
      ...['"${v[@]}"', '${v[*]}', '$((1 + 2))', ':', '${x^^}', '${y:=q}'],
    ),
    part: nested(
      tie('atom'),
      tie('atom'),
      fill(['$(echo §0)', '"$(printf %s: §0)"', '$(§1\necho r)'], tie('word'), tie('command')),
    ),
    word: fc.array(tie('part'), { minLength: 1, maxLength: 2 }).map((parts) => parts.join('')),
    probe: fill(
      [
        'probe §0',
        'probe §0 §1',
        'pr\\o"be" §0',
        '$(echo probe) §0',
        '{probe,§0}',
        'x=z probe §0',
        'echo §0 | xargs probe',
      ].concat(['env A=1', 'nice -n 1', 'command', 'env -u A nohup', 'time'].map((wrapper) => `${wrapper} probe §0`)),
      tie('word'),
      tie('word'),
    ),
    change: fill(
      [
        'x=§0',
        'y=§0',
        'x+=§0',
        'export y=§0',
        'v=(§0 §1)',
        'v+=(§0)',
        'set -- §0 §1',
        'shift',
        'unset x',
        'IFS=:',
        'read -r x y <<< §0',
        'set -e',
      ],
      tie('word'),
      tie('word'),
    ),
    command: nested(
      tie('probe'),
      tie('change'),
      fill(
        [
          ...[
            '§0 && §1',
            '§0 || §1',
            '{ §0; } | { §1; }',
            '( §0; §1 )',
            '{ §0; §1; }',
            'if §0; then §1; else probe $x; fi',
          ],
          ...['for x in §2 b; do §0; done', 'for y in a b; do §0 || break; §1; done', 'f() { local x=§2; §0; }; f §2'],
          ...[
            'case §2 in a*) §0;; *) §1;; esac',
            '[ §2 = a ] && §0',
            '[[ -n §2 ]] || §0',
            'while read -r y; do §0; done <<< §2',
          ],
        ],
        tie('command'),
        tie('command'),
        tie('word'),
      ),
      fill(
        ['eval §0', 'bash -c §0 name a b', 'printf %s §0 | bash', 'bash <<< §0', '( trap §0 EXIT; x=t )'],
        tie('list').map(quote),
      ),
    ),
    list: fc
      .array(tie('command'), { minLength: 1, maxLength: 4 })
      .map((commands) => `${commands.join('\n')}\nprobe $x "$y"`),
  };
});

let sessions = 0;
function callsInBash(command) {
  const calls = join(folder, String(sessions++));
  mkdirSync(calls);
  const env = { PATH: `${folder}:/usr/bin:/bin`, CALLS: calls };
  spawnSync('bash', ['--norc', '-c', command], { cwd: calls, env, stdio: 'ignore', timeout: 10_000 });
  return readdirSync(calls).map((name) => readFileSync(join(calls, name), 'utf8').split('\0').slice(0, -1));
}

/** Known words must be exactly right. Where a hole may split, only the text around it can be compared. */
function predicts({ words }, call) {
  const args = words.slice(1);
  const fits = (text, actual) => fitsWildcard(text.replaceAll(HOLE, '*'), actual);
  if (args.some(({ splits }) => splits)) return fits(args.map(({ text }) => text).join(''), call.join(''));
  return args.length === call.length && args.every(({ text }, at) => fits(text, call[at]));
}

test('every call that bash makes was predicted, unless the analysis says that it does not know', () => {
  const seen = { calls: 0, exact: 0 };
  const property = fc.property(list, (body) => {
    const command = `x=ab; y=; v=(s 't u')\n${body}`;
    const effects = analyse(command);
    const runs = effects.filter(({ program }) => program === 'probe');
    const unknown = effects.some(({ kind, detail }) => kind === 'unknown' && !detail.includes('defines the function'));
    for (const call of callsInBash(command)) {
      const fitting = runs.filter((run) => predicts(run, call));
      expect(unknown || fitting.length > 0, `probe ${JSON.stringify(call)} in:\n${command}`).toBe(true);
      seen.calls++;
      if (fitting.some(({ words }) => words.every(({ text }) => !text.includes(HOLE)))) seen.exact++;
    }
  });
  fc.assert(property, {
    seed: Number(process.env.ORACLE_SEED ?? 1),
    numRuns: Number(process.env.ORACLE_RUNS ?? 150),
  });
  // An analysis that knew nothing would pass the property, so most calls must be known word for word.
  expect(seen.exact / seen.calls).toBeGreaterThan(0.6);
}, 300_000);
