import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { entriesOf } from '../../src/judge/listings.ts';

test('a listing is kept only once the folder has settled, and only until it changes', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'listings-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const made = statSync(folder).ctimeMs;
  const now = vi.spyOn(Date, 'now').mockReturnValue(made);
  onTestFinished(() => now.mockRestore());
  expect(entriesOf(folder)).not.toBe(entriesOf(folder));

  now.mockReturnValue(made + 60_000);
  expect(entriesOf(folder)).toBe(entriesOf(folder));

  await vi.waitUntil(() => {
    rmSync(join(folder, '.env'), { force: true });
    writeFileSync(join(folder, '.env'), '');
    return statSync(folder).ctimeMs > made;
  });
  expect(entriesOf(folder).map(({ name }) => name)).toEqual(['.env']);
});
