import { existsSync, readdirSync, readFileSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { gitAnswers } from '../../src/git/answers.ts';
import { contentOf } from '../../src/git/content.ts';
import { findCheckout } from '../../src/git/layout.ts';
import { openRepository } from '../../src/git/run.ts';
import { restoreSnapshot } from '../../src/git/snapshots/restore.ts';
import { takeSnapshot } from '../../src/git/snapshots/take.ts';
import { sandbox } from '../support/sandbox.ts';

/** Has hookgate do all that it ever does with git. */
async function useEverything({ site, app }) {
  const ask = gitAnswers(site);
  const { ids } = await ask.refs(app);
  await Promise.all([
    ask.checkout(app),
    ask.committedText(join(app, 'README.md')),
    ask.filesInTheWay(app, 'main'),
    ask.strandedCommits(app, ['HEAD'], [], []),
    ask.outgoing(app, [ids.HEAD], 'elsewhere'),
    ask.uncommitted(app, { tracked: [app], untracked: [app], ignored: [] }),
    contentOf(await openRepository(app, site.env)),
  ]);
  const snapshot = await takeSnapshot(
    { root: app, agent: 'main', command: '', changes: [''], everything: [], stashes: true },
    site,
  );
  await restoreSnapshot(snapshot, { isChosen: () => true, stashes: true }, site);
}

/** A sandbox with a program that leaves a mark, named by its first argument, and passes its input on. */
function withTripwire() {
  const box = sandbox({
    files: { '.gitattributes': '*.ts filter=a.b diff=shown\n*.txt filter=long\n*.md diff=driven\n' },
  });
  box.write('~/marks/.keep', '');
  box.write('~/mark', `#!/bin/sh\n: > ${box.path('~/marks')}/"$1"\n[ "$1" != clean ] || cat\n`);
  const marks = () => readdirSync(box.path('~/marks')).filter((name) => name !== '.keep');
  return { ...box, marks, mark: (name) => `${box.path('~/mark')} ${name}` };
}

function tryGit(box, ...args) {
  try {
    box.git(...args);
  } catch {
    // The tripwires do not speak git's protocols, and only their marks matter.
  }
}

describe('nothing that a repository configures is run', () => {
  test('monitors, filters, diff drivers, hooks and pagers', async () => {
    const box = withTripwire();
    box.git('add', 'src/locales.ts');
    box.write('~/included', `[filter "long"]\n\tprocess = ${box.mark('process')}\n`);
    const settings = {
      'core.fsmonitor': box.mark('fsmonitor'),
      'core.pager': box.mark('pager'),
      'filter.a.b.clean': box.mark('clean'),
      'filter.a.b.smudge': box.mark('smudge'),
      'filter.a.b.required': 'true',
      'diff.shown.textconv': box.mark('textconv'),
      'diff.driven.command': box.mark('driver'),
      'diff.external': box.mark('external'),
      'include.path': box.path('~/included'),
    };
    for (const [key, value] of Object.entries(settings)) box.git('config', key, value);
    box.write('.git/hooks/post-index-change', `#!/bin/sh\n${box.mark('hook')}\n`);

    await useEverything(box);
    expect(box.marks()).toEqual([]);

    for (const command of ['diff HEAD', 'log -p', 'diff main HEAD', 'add src', 'add notes.txt'])
      tryGit(box, ...command.split(' '));
    expect(box.marks()).toEqual(
      expect.arrayContaining(['fsmonitor', 'clean', 'textconv', 'driver', 'hook', 'process']),
    );
  });

  test("a submodule's own settings, though its changes are still seen", async () => {
    const box = withTripwire();
    box.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', box.remote, 'vendor/lib');
    box.git('commit', '-qm', 'Add a submodule');
    box.git('config', 'diff.submodule', 'diff');
    box.git('config', 'status.submoduleSummary', 'true');
    box.git('-C', 'vendor/lib', 'config', 'filter.a.b.clean', box.mark('clean'));
    box.write('vendor/lib/src/app.ts', 'export const port = 81;\n');
    utimesSync(box.path('vendor/lib/src/app.ts'), 1, 1);

    await useEverything(box);
    expect((await gitAnswers(box.site).checkout(box.app)).changed).toContain(box.path('vendor/lib/src/app.ts'));
    expect(box.marks()).toEqual([]);
    box.git('status');
    expect(box.marks()).toEqual(['clean']);
  });

  test("the fetch of a partial clone's missing object", async () => {
    const box = withTripwire();
    const blob = box.git('rev-parse', 'HEAD:README.md');
    rmSync(box.path(`.git/objects/${blob.slice(0, 2)}/${blob.slice(2)}`));
    box.git('config', 'remote.origin.promisor', 'true');
    box.git('config', 'remote.origin.uploadpack', box.mark('fetch'));

    await gitAnswers(box.site).committedText(box.path('README.md')).catch(String);
    expect(box.marks()).toEqual([]);
    tryGit(box, 'cat-file', '-p', blob);
    expect(box.marks()).toEqual(['fetch']);
  });

  test('a program named git in the checkout, or a variable of the client', async () => {
    const box = withTripwire();
    box.write('git', `#!/bin/sh\n${box.mark('impostor')}\n`);
    const env = { ...box.env, PATH: `.::${box.env.PATH}`, GIT_DIR: '/nowhere', GIT_TRACE: box.path('~/marks/trace') };
    expect((await gitAnswers({ ...box.site, env }).checkout(box.app)).untracked).toContain(box.path('git'));
    expect(box.marks()).toEqual([]);
  });

  test('a filter whose name cannot be overridden stops git from being run at all', async () => {
    const box = withTripwire();
    box.git('config', 'filter.a=b.clean', box.mark('clean'));
    await expect(gitAnswers(box.site).checkout(box.app)).rejects.toThrow('cannot be switched off');
  });
});

describe('asking git', () => {
  const box = sandbox({ files: { '文 档/a "b".md': 'text\n\n' } });
  const ask = gitAnswers(box.site);

  test('tells what no commit holds, and leaves the index alone', async () => {
    utimesSync(box.path('README.md'), 1, 1);
    const index = readFileSync(box.path('.git/index'));
    expect(await ask.checkout(box.path('src'))).toMatchObject({
      root: box.app,
      changed: ['src/app.ts', 'src/locales.ts'].map(box.path),
      staged: [],
      untracked: [box.path('notes.txt')],
      ignored: ['.env', 'dist'].map(box.path),
    });
    expect(readFileSync(box.path('.git/index'))).toEqual(index);
  });

  test.each([
    ['src/app.ts', 'export const port = 80;\n'],
    ['文 档/a "b".md', 'text\n\n'],
    ['notes.txt', null],
    ['src', null],
    ['~/.gitconfig', null],
  ])('gives the committed text of %s', async (name, text) => {
    expect(await ask.committedText(box.path(name))).toBe(text);
  });

  test('names the cause when git is missing', async () => {
    const without = gitAnswers({ ...box.site, env: { PATH: box.home } });
    await expect(without.checkout(box.app)).rejects.toThrow('git could not be run (ENOENT)');
  });

  test('finds a worktree, and no checkout inside a bare repository', () => {
    box.git('worktree', 'add', '-q', '../second', 'main');
    box.git('init', '-q', '--bare', 'nested');
    expect(findCheckout(box.path('~/second/src/new'))).toEqual({
      root: box.path('~/second'),
      gitDir: box.path('.git/worktrees/second'),
      commonDir: box.path('.git'),
    });
    expect(existsSync(box.path('nested/refs'))).toBe(true);
    expect([box.path('nested/refs'), box.path('.git/refs'), box.home].map((path) => findCheckout(path))).toEqual([
      undefined,
      undefined,
      undefined,
    ]);
  });
});

test('a git that hangs is given up on, though a child of it still holds the output open', async () => {
  const box = sandbox({ dirty: false });
  box.write('~/bin/git', `#!/bin/sh\nwhile [ -d ${box.app} ]; do sleep 1; done &\nwait\n`);
  const env = { ...box.env, PATH: `${box.path('~/bin')}:${box.env.PATH}` };
  await expect(gitAnswers({ ...box.site, env }).checkout(box.app)).rejects.toThrow('git took more than 3 s');
});
