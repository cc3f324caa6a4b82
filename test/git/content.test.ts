import { rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { compareWithCommit, contentOf } from '../../src/git/content.ts';
import { openRepository } from '../../src/git/run.ts';
import { sandbox } from '../support/sandbox.ts';

async function opened(options) {
  const box = sandbox(options);
  const repository = await openRepository(box.app, box.env);
  const compare = (content, revision = 'HEAD') =>
    compareWithCommit(repository, content, box.git('rev-parse', revision));
  return { ...box, compare, content: () => contentOf(repository) };
}

test('content equals the commit that is later made of it, and taking it writes nothing', async () => {
  const box = await opened({ files: { '.gitattributes': '*.bat text eol=crlf\n' } });
  for (const name of ['new\nline "é".txt', ':colon', '-dash']) box.write(name, name);
  box.write('run.bat', 'a\r\n');
  symlinkSync('nowhere', box.path('link'));
  rmSync(box.path('README.md'));
  if (process.platform === 'linux') writeFileSync(Buffer.from(box.path('caf\xe9'), 'latin1'), 'x');
  const objects = box.git('count-objects');
  const content = JSON.parse(JSON.stringify(await box.content()));
  expect(box.git('count-objects')).toBe(objects);

  box.commit();
  expect(await box.compare(content)).toEqual({ differing: [], extra: [] });
});

test('tells which files of a commit were otherwise, and which were only on disk', async () => {
  const box = await opened({});
  const content = await box.content();
  box.write('README.md', '# later\n');
  box.write('later.txt', 'later\n');
  box.git('add', 'README.md', 'later.txt', 'src/app.ts');
  box.git('commit', '-qm', 'Part');
  const { differing, extra } = await box.compare(content);
  expect(differing.sort()).toEqual(['README.md', 'later.txt', 'src/locales.ts']);
  expect(extra).toEqual(['notes.txt']);
});

test.each(['--assume-unchanged', '--skip-worktree'])('sees through %s', async (flag) => {
  const box = await opened({ dirty: false });
  box.git('update-index', flag, 'README.md');
  expect((await box.compare(await box.content())).differing).toEqual([]);
  box.write('README.md', '# hidden\n');
  expect((await box.compare(await box.content())).differing).toEqual(['README.md']);
});
