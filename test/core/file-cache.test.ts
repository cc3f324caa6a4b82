import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fromFiles } from '../../src/core/file-cache.ts';
import { sandbox } from '../support/sandbox.ts';

test('a file is noticed as it comes and goes, however many of its folders were missing', () => {
  const box = sandbox({ dirty: false });
  const names = ['a/b/c/one', 'a/b/two'];
  const texts = fromFiles((files) => names.map((name) => files.text(box.path(name))));
  expect(texts()).toBe(texts());

  box.write('a/other', '');
  expect(texts()).toEqual([undefined, undefined]);
  box.write('a/b/two', '2');
  expect(texts()).toEqual([undefined, '2']);
  box.write('a/b/c/one', '1');
  expect(texts()).toEqual(['1', '2']);
  rmSync(box.path('a'), { recursive: true });
  expect(texts()).toEqual([undefined, undefined]);
});
