import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { REPOSITORY } from './support/sandbox.ts';

/** Lowest first. A folder may import from the rows above its own. Biome checks for cycles between files. */
const LAYERS = [
  ['core'],
  ['shell', 'claude', 'git'],
  ['effects'],
  ['policy'],
  ['test-runs'],
  ['agents'],
  ['judge'],
  ['journal'],
  ['notify', 'report'],
  ['daemon'],
  ['cli', 'launch.ts'],
];

const rank = (folder) => LAYERS.findIndex((row) => row.includes(folder));
const folderOf = (file) => file.split('/')[0];

test('imports point one way', () => {
  const source = join(REPOSITORY, 'src');
  const files = readdirSync(source, { recursive: true }).filter(
    (file) => file.endsWith('.ts') && folderOf(file) !== 'generated',
  );
  expect(files.filter((file) => rank(folderOf(file)) < 0)).toEqual([]);
  const upward = files.flatMap((file) =>
    [...readFileSync(join(source, file), 'utf8').matchAll(/(?:from |import\()'(\.[^']+)'/g)]
      .map(([, target]) => join(dirname(file), target))
      .filter((target) => folderOf(target) !== folderOf(file) && rank(folderOf(target)) >= rank(folderOf(file)))
      .map((target) => `${file} imports ${target}`),
  );
  expect(upward).toEqual([]);
});
