import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { installed } from '../support/installed.ts';
import { bash, runClaude } from './harness/client.ts';

test('a denied command does not run, however it is reached, and the same text as data does no harm', async () => {
  const box = await installed({
    files: {
      'package.json': { scripts: { mark: 'sh mark.sh' } },
      'mark.sh': 'git tag script\n',
      Makefile: 'mark:\n\tgit tag recipe\n',
    },
    policy: { permissions: { deny: ['Bash(git tag *)'] } },
  });
  const run = await runClaude(box, [
    bash('sh -c "git tag shell"'),
    bash('echo tag batch | xargs git'),
    bash('$(echo git) ${UNSET:-tag} expansion'),
    bash('npm run mark'),
    bash('make mark'),
    bash('echo "git tag data" > control'),
    'Done.',
  ]);

  expect(box.git('tag')).toBe('');
  expect(existsSync(box.path('control'))).toBe(true);
  expect(JSON.stringify(run.messages)).toContain('mark.sh:1');
});
