import { symlinkSync } from 'node:fs';
import { posix } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { realPath, tidy } from '../../src/core/real-path.ts';
import { diskWorld } from '../../src/judge/disk.ts';
import { sandbox } from '../support/sandbox.ts';

const box = sandbox({ dirty: false });
for (const [link, target] of Object.entries({ code: 'src', dangling: 'code/new/file', loop: 'loop' }))
  symlinkSync(target, box.path(link));

test.each([
  ['code/app.ts', 'src/app.ts', 'file'],
  ['code', 'src', 'folder'],
  ['code/new/file', 'src/new/file', undefined],
  ['dangling', 'src/new/file', undefined],
  ['README.md/below', 'README.md/below', undefined],
  ['loop', 'loop', undefined],
])('%s leads to %s', (name, real, kind) => {
  const [path, world] = [box.path(name), diskWorld()];
  expect([realPath(path), world.realPath(path), world.kind(path)]).toEqual([box.path(real), box.path(real), kind]);
});

test('a path is tidied as Node would resolve it', () => {
  const path = fc.array(fc.constantFrom('', '.', '..', '...', '.a', 'a.', 'a')).map((names) => `/${names.join('/')}`);
  fc.assert(
    fc.property(path, (each) => tidy(each) === posix.resolve(each)),
    { seed: 1, numRuns: 500 },
  );
});
