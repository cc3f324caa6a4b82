import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { planPush } from '../../../src/effects/git/push-plan.ts';
import { parseArguments } from '../../../src/effects/programs/arguments.ts';
import { programNamed } from '../../../src/effects/programs/table.ts';
import { gitAnswers } from '../../../src/git/answers.ts';
import { sandbox } from '../../support/sandbox.ts';

const box = sandbox({ dirty: false });
const fork = `${box.root}/fork.git`;
box.git('init', '-q', '--bare', fork);
box.git('remote', 'add', 'fork', fork);
box.git('push', '-q', 'fork', 'main', 'main:theirs');
box.git('push', '-q', 'origin', 'main:stale');
box.commit();
box.git('branch', 'topic');
box.git('tag', 'v1');
const baseConfig = box.read('.git/config');

const maybe = (...values) => fc.option(fc.constantFrom(...values), { freq: 2 });
const settings = fc.record({
  '[push] default': maybe('simple', 'current', 'upstream', 'matching', 'nothing'),
  '[remote] pushDefault': maybe('fork', 'origin'),
  '[branch "feature"] pushRemote': maybe('fork', 'origin'),
  '[branch "feature"] merge': maybe('refs/heads/main', 'refs/heads/other'),
  '[branch "topic"] remote': maybe('fork', 'origin'),
  '[branch "topic"] merge': maybe('refs/heads/main', 'refs/heads/topic'),
  '[remote "origin"] push': maybe(
    'HEAD',
    'HEAD:main',
    '+refs/heads/*:refs/heads/me/*',
    'refs/heads/topic:refs/heads/main',
    ':',
  ),
});
const refspecs = fc.constantFrom(
  ...'HEAD @ main +main topic feature heads/topic v1 : +: :stale HEAD:main topic:new main:heads/new v1:v2'.split(' '),
  ...[
    'HEAD~0:refs/heads/x',
    'tag v1',
    'refs/heads/*:refs/heads/*',
    'refs/heads/f*:refs/heads/g*',
    'origin/main:refs/heads/y',
  ],
);
const commands = fc
  .tuple(
    fc.constantFrom(
      '',
      '',
      '',
      '',
      '-uf',
      '--all',
      '--tags',
      '--del',
      '--prune',
      '--repo=fork',
      '-o x',
      '--force-with-lease',
    ),
    fc.option(fc.tuple(fc.constantFrom('origin', 'fork'), fc.array(refspecs, { maxLength: 2 })), { freq: 3 }),
  )
  .map((parts) => parts.flat(2).join(' ').split(' ').filter(Boolean));
const heads = fc.constantFrom(
  'ref: refs/heads/feature',
  'ref: refs/heads/topic',
  'ref: refs/heads/main',
  box.git('rev-parse', 'HEAD'),
);

test('a plan names the remote and the refs that git itself would push', async () => {
  let compared = 0;
  const property = fc.asyncProperty(settings, heads, commands, async (chosen, head, words) => {
    const lines = Object.entries(chosen).flatMap(([key, value]) => (value ? [`${key} = ${value}\n`] : []));
    const base = chosen['[branch "feature"] merge']
      ? baseConfig.replace('\tmerge = refs/heads/feature\n', '')
      : baseConfig;
    writeFileSync(box.path('.git/config'), base + lines.join(''));
    writeFileSync(box.path('.git/HEAD'), `${head}\n`);
    const { stdout } = spawnSync('git', ['push', '--dry-run', '--porcelain', ...words], {
      cwd: box.app,
      env: box.env,
      encoding: 'utf8',
    });
    const pushed = [...stdout.matchAll(/^.\t(.*):(.*)\t/gm)].map(([, from, to]) => `${from ? 'set' : 'delete'} ${to}`);
    // Where several patterns fit one ref git takes only the first, and the plan errs on the side of all.
    if (pushed.length === 0 || words.filter((word) => /\*|^\+?:$/.test(word)).length > 1) return;

    const args = parseArguments(
      words.map((text) => ({ text })),
      programNamed('git push'),
    );
    const { remote, updates } = planPush(args, await gitAnswers(box.site).refs(box.app));
    const planned = updates
      .filter(({ target }) => !target.includes('\0'))
      .map(({ source, target }) => `${source ? 'set' : 'delete'} ${target}`);
    expect(stdout).toContain(`To ${box.root}/${remote}.git`);
    expect(new Set(planned)).toEqual(new Set(pushed));
    compared++;
  });
  await fc.assert(property, { seed: 5, numRuns: Number(process.env.PUSH_RUNS ?? 150) });
  expect(compared).toBeGreaterThan(60);
});
