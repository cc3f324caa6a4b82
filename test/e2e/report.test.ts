import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { writeSession } from '../../scripts/bench/sessions.ts';
import { call, recorded, stoppedBy } from '../support/journal.ts';
import { sandbox } from '../support/sandbox.ts';

const executablePath = process.env.PATH.split(delimiter)
  .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)))
  .find(existsSync);
if (!executablePath) throw new Error('these tests need Chromium or Chrome on the PATH');

const box = sandbox({ dirty: false });
const { state } = box.site.locations;
const long = writeSession(state, { seed: 1, calls: 10_000, start: 1e12, transcript: box.path('~/long.jsonl') });
const summary = JSON.parse((await box.cli(['show', long.id, '--json'])).stdout);
const browser = await chromium.launch({ executablePath, env: box.env });
afterAll(() => browser.close());

/** Opens a report. The test fails if the page makes a request, logs anything or throws. */
async function open(args, options = {}) {
  const file = box.path('report.html');
  await box.cli(['report', ...args, '--out', file]);
  const page = await browser.newPage(options);
  const noise = [];
  page.on('request', (request) => request.isNavigationRequest() || noise.push(request.url()));
  for (const event of ['console', 'pageerror', 'dialog']) page.on(event, (what) => noise.push(what));
  onTestFinished(async () => {
    await page.close();
    expect(noise).toEqual([]);
  });
  await page.goto(pathToFileURL(file).href);
  return page;
}

const rowCount = async (page) => Number(await page.getByRole('grid').getAttribute('aria-rowcount')) - 1;

test('10,000 calls are drawn with few elements, and filtered', async () => {
  const page = await open([long.id]);
  expect(await page.locator('.lane').count()).toBe(6);
  expect(await page.getByRole('region', { name: 'Tokens' }).locator('.bar').count()).toBe(6);
  for (const kind of ['deny', 'passed', 'failed', 'push']) {
    expect(await page.locator(`.lane .mark.${kind}`).count()).toBeGreaterThan(0);
  }
  expect(await page.locator('*').count()).toBeLessThan(3000);
  expect(await rowCount(page)).toBe(10_000);

  await page.getByRole('button', { name: 'Denied', exact: true }).click();
  expect(await rowCount(page)).toBe(summary.denied);
  await page.getByRole('button', { name: 'bug-fixer', exact: true }).click();
  expect(await rowCount(page)).toBe(2400);
  await page.getByRole('searchbox').fill('nothing like this');
  expect(await page.getByText('Nothing matches.').isVisible()).toBe(true);
});

test('the keyboard reaches marks, rows and the filter', async () => {
  const page = await open([long.id]);
  const selected = page.locator('tr[aria-selected=true]');
  for (const key of ['Tab', 'Tab', 'Tab', 'ArrowRight']) await page.keyboard.press(key);
  const label = await page.locator('.spot:focus').getAttribute('aria-label');
  await page.keyboard.press('Enter');
  expect(label).toContain(await selected.locator('.subject').innerText());

  await page.keyboard.press('End');
  await page.keyboard.press('ArrowUp');
  expect(await selected.getAttribute('aria-rowindex')).toBe('10000');
  const [row, frame] = [await selected.boundingBox(), await page.locator('.grid').boundingBox()];
  expect(row.y > frame.y && row.y + row.height <= frame.y + frame.height).toBe(true);

  await page.keyboard.type('/secrets.read');
  expect(await rowCount(page)).toBe(summary.rules.find(({ rule }) => rule === 'secrets.read').asked);
});

test('the theme follows the system and can be switched', async () => {
  const page = await open([long.id], { colorScheme: 'dark' });
  const brightness = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)));
  expect(await brightness()).toBeLessThan(50);
  await page.getByRole('button', { name: 'Switch between light and dark' }).click();
  expect(await brightness()).toBeGreaterThan(200);
});

test('recorded text stays text', async () => {
  const markup = '</script><!--<script><img src=x onerror=alert(1)> $&';
  const entry = {
    ...call('a', markup, { ...stoppedBy(markup, 'deny'), tool: markup }),
    agent: { id: markup, type: markup },
  };
  const { session } = recorded({ state, project: markup }).add(entry);
  const page = await open([session]);
  await page.locator('.spot').click();
  expect(await page.locator('.detail pre').innerText()).toBe(markup);
  expect(await page.locator('img').count()).toBe(0);
});

test('without an id, the page lists the sessions', async () => {
  const page = await open([]);
  await page.getByRole('searchbox').fill('shop');
  expect(await rowCount(page)).toBe(1);
  expect(await page.getByRole('grid').innerText()).toContain('10,000');
});
