import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { generatedDocs } from '../scripts/generated-docs.ts';
import { loadPolicy } from '../src/policy/load.ts';
import { REPOSITORY, sandbox } from './support/sandbox.ts';

const read = (file) => readFileSync(join(REPOSITORY, file), 'utf8');
const pages = [
  'README.md',
  ...readdirSync(join(REPOSITORY, 'docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
];
const blocks = (page, language) =>
  [...read(page).matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, 'gms'))].map(([, text]) => text);

const box = sandbox();

test.each(Object.entries(generatedDocs()))('%s is as `npm run docs` would write it', (file, text) => {
  expect(read(file)).toBe(text);
});

describe.each(pages)('%s', (page) => {
  test('links only to files that exist', () => {
    const targets = [...read(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) => target);
    expect(targets.filter((target) => !existsSync(join(REPOSITORY, dirname(page), target)))).toEqual([]);
  });

  // A list is an entry of policies/, and no policy.
  test.each(blocks(page, 'yaml').filter((text) => !text.startsWith('- ')))(
    'policy %# loads, and its cases pass',
    async (text) => {
      box.write('~/.config/hookgate/policy.yaml', text);
      const { problems, tested } = loadPolicy(box.site);
      expect(problems).toEqual([]);
      for (const { run, agent, expect: decision } of tested)
        expect(await box.decision(run, { agent }), run).toBe(decision);
    },
  );

  const checks = blocks(page, 'console').flatMap((text) => [
    ...text.matchAll(/^\$ hookgate check '([^']+)'\n((?:(?!\$ ).*\n)*)/gm),
  ]);
  test.each(checks.map(([, command, output]) => [command, output]))(
    'shows what `check` prints for %s',
    async (command, output) => {
      box.write('~/.config/hookgate/policy.yaml', '');
      expect((await box.cli(['check', command])).stdout).toContain(output.trimEnd());
    },
  );
});
