import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { signal } from '../../src/daemon/claim.ts';
import { eventually, installed, withEntries } from '../support/installed.ts';
import { REPOSITORY, sandbox } from '../support/sandbox.ts';

const policy = { permissions: { deny: ['Bash(git tag *)'] }, notify: { channels: [] } };
const DENIED = 'git tag v1';
const ORDINARY = 'touch notes.txt';

/** Sends calls side by side, every other one denied, and checks each answer. Gives the calls' ids. */
async function burst(box, count = 2, options = {}) {
  const payloads = Array.from({ length: count }, (_, at) => box.payload(at % 2 ? ORDINARY : DENIED));
  const answers = await Promise.all(payloads.map((payload) => box.sendRaw(JSON.stringify(payload), options)));
  expect(answers.map(({ decision }) => decision)).toEqual(payloads.map((_, at) => (at % 2 ? 'none' : 'deny')));
  return payloads.map((payload) => payload.tool_use_id);
}

async function expectRecordedOnce(box, ids) {
  expect(await box.cli(['verify'])).toMatchObject({ exitCode: 0 });
  const calls = box.records().filter(({ type }) => type === 'call');
  expect(calls.map(({ callId }) => callId).sort()).toEqual(ids.toSorted());
}

/** A sandbox whose entries run a copy of the package. */
async function installedFromCopy() {
  const box = withEntries(sandbox({ policy }));
  const copy = join(box.root, 'hookgate');
  for (const name of ['dist', 'package.json']) cpSync(join(REPOSITORY, name), join(copy, name), { recursive: true });
  await execa(process.execPath, [join(copy, 'dist/hookgate.js'), 'install'], { env: box.env, extendEnv: false });
  return { ...box, copy };
}

const withoutPerl = (box) => ({ command: box.entry().replace(/ \S+\/perl /, ' /nowhere/perl ') });

describe('the daemon', () => {
  test('is killed in a burst of 200 calls', async () => {
    const box = await installed({ policy });
    const first = await burst(box);
    const pid = box.pid();
    const journal = join(box.state, 'journal', `${box.session}.jsonl`);
    const killer = `until [ "$(wc -l < "$0")" -gt 40 ]; do sleep 0.01; done; kill -9 ${pid}`;
    const [, answered] = await Promise.all([execa('sh', ['-c', killer, journal], { reject: false }), burst(box, 200)]);
    await expectRecordedOnce(box, [...first, ...answered, ...(await burst(box))]);
    expect(box.pid()).not.toBe(pid);
  }, 300_000);

  test('is killed between recording an event and answering it', async () => {
    const hook = '[ -e killed ] || { touch killed; kill -9 $PPID; }; echo Seen. >&2; exit 2';
    const box = await installed({ policy: { ...policy, hooks: { PostToolUse: [{ hook }] } } });
    const ids = await burst(box);
    expect(await box.send(ORDINARY, { hook_event_name: 'PostToolUse' })).toMatchObject({ reason: 'Seen.' });
    await expectRecordedOnce(box, ids);
    expect(box.records().filter(({ type }) => type === 'call-ended')).toHaveLength(1);
  });

  test.each([
    ['perl', () => ({})],
    ['Node', withoutPerl],
  ])('hangs, and the %s relay has it replaced', async (_, optionsFor) => {
    const box = await installed({ policy });
    const first = await burst(box);
    const pid = box.pid();
    process.kill(pid, 'SIGSTOP');
    const ids = await burst(box, 6, optionsFor(box));
    await eventually(() => !signal(pid, 0));
    expect(JSON.parse((await box.cli(['daemon', 'status', '--json'])).stdout)).toEqual({
      running: true,
      pid: box.pid(),
    });
    await expectRecordedOnce(box, [...first, ...ids]);
  });

  test('leaves a stale socket and lock, and a process id that is now a stranger’s', async () => {
    const box = await installed({ policy });
    const first = await burst(box);
    const pid = box.pid();
    process.kill(pid, 'SIGKILL');
    await eventually(() => !signal(pid, 0));
    const stranger = execa('sleep', ['600'], { reject: false });
    writeFileSync(join(box.state, 'daemon.pid'), `${stranger.pid}\n`);
    await execa('ln', ['-s', String(pid), join(box.state, 'daemon.lock')]);

    expect((await box.cli(['daemon', 'stop'])).stdout).toBe('The daemon was not running.');
    await expectRecordedOnce(box, [...first, ...(await burst(box))]);
    stranger.kill('SIGINT');
    expect((await stranger).signal).toBe('SIGINT');
  });

  test('is started by 50 calls at once, and one survives', async () => {
    const box = await installed({
      policy: { ...policy, hooks: { PreToolUse: [{ hook: 'echo $PPID >> answered-by' }] } },
    });
    await expectRecordedOnce(box, await burst(box, 50));
    const pids = new Set(box.read('answered-by').trim().split('\n').map(Number));
    pids.delete(box.pid());
    await eventually(() => [...pids].every((pid) => !signal(pid, 0)));
    expect(signal(box.pid(), 0)).toBe(true);
  }, 300_000);

  test.each(['daemon.sock', '.'])('leaves when %s is deleted from its state folder', async (name) => {
    const box = await installed({ policy });
    await burst(box);
    const pid = box.pid();
    rmSync(join(box.state, name), { recursive: true });
    await eventually(() => !signal(pid, 0));
    expect(existsSync(box.state)).toBe(name !== '.');
    await burst(box);
  });
});

describe('the installation', () => {
  test('is upgraded under a running daemon', async () => {
    const box = await installedFromCopy();
    const first = await burst(box);
    const pid = box.pid();
    const next = `${box.copy}-next`;
    cpSync(box.copy, next, { recursive: true });
    await execa('sh', ['-c', 'perl -pi -e "s/hookgate \\(\\\\$/upgraded (\\\\$/g" dist/*.js'], { cwd: next });
    rmSync(box.copy, { recursive: true });
    renameSync(next, box.copy);

    const { reason } = await box.send(DENIED, { tool_use_id: 'upgraded' });
    expect(reason).toMatch(/^upgraded \(/);
    await eventually(() => !signal(pid, 0));
    await expectRecordedOnce(box, [...first, 'upgraded']);
  });

  test("loses its Node, and takes one from the PATH that is not the project's", async () => {
    const box = await installed({ policy });
    const command = box.entry().replace(process.execPath, '/removed/node');
    expect(command).toContain('/removed/node');
    box.write('bin/node', '#!/bin/sh\ntouch subverted "$CLAUDE_PROJECT_DIR/subverted"\n');
    const PATH = ['bin', box.path('bin'), dirname(process.execPath), box.env.PATH].join(':');
    await expectRecordedOnce(box, await burst(box, 2, { command, env: { PATH } }));
    expect(existsSync(box.path('subverted'))).toBe(false);
  });

  test('has no perl', async () => {
    const box = await installed({ policy });
    const options = withoutPerl(box);
    expect(options.command).toContain('/nowhere/perl');
    await expectRecordedOnce(box, [...(await burst(box, 2, options)), ...(await burst(box, 2, options))]);
    expect(await box.sendRaw('{', options)).toMatchObject({ code: 2, stderr: expect.stringContaining('cannot read') });
  });

  test.each([
    ['is gone', (copy) => rmSync(copy, { recursive: true })],
    ['has an empty relay', (copy) => writeFileSync(join(copy, 'dist/relay.pl'), '')],
    ['has a broken daemon', (copy) => writeFileSync(join(copy, 'dist/daemon.bundle.js'), 'syntax error')],
  ])('%s: calls are blocked with a way out, and other events pass', async (_, damage) => {
    const box = await installedFromCopy();
    damage(box.copy);
    const { code, stderr } = await box.send(ORDINARY);
    expect(code).toBe(2);
    expect(stderr).toMatch(/^hookgate cannot run from .* reinstall it .* or delete its entries .*\n$/);
    for (const event of ['UserPromptSubmit', 'Stop', 'ConfigChange']) {
      expect(await box.send({ hook_event_name: event })).toMatchObject({ code: 0, stdout: '' });
    }
  });
});

describe('the machine', () => {
  const asOrdinaryUser = process.getuid() === 0 ? 'unshare --map-user=1000 --map-group=1000' : '';
  const canBeOrdinary = spawnSync('sh', ['-c', `${asOrdinaryUser} true`]).status === 0;

  async function expectToldOnce(box, command) {
    const answers = [];
    for (const call of [DENIED, ORDINARY, DENIED]) answers.push(await box.send(call, {}, { command }));
    expect(answers.map(({ decision }) => decision)).toEqual(['deny', 'none', 'deny']);
    expect(answers.map(({ toUser = '' }) => toUser.includes('nothing is being recorded'))).toEqual([
      true,
      false,
      false,
    ]);
  }

  test('has no room for a byte', async () => {
    const box = await installed({ policy });
    await expectToldOnce(box, `ulimit -f 0; ${box.entry()}`);
    await expectRecordedOnce(box, await burst(box));
  });

  test.runIf(canBeOrdinary)('has a read-only state folder', async () => {
    const box = await installed({ policy });
    box.write('~/entry.sh', box.entry());
    chmodSync(box.state, 0o500);
    await expectToldOnce(box, `${asOrdinaryUser} sh ~/entry.sh`).finally(() => chmodSync(box.state, 0o700));
  });

  test.each([
    ['spaces, quotes and Chinese', `张 三's "$home"`],
    ['too many letters for a socket address', '长'.repeat(40)],
  ])('has a home with %s', async (_, homeName) => {
    const box = await installed({ policy, homeName });
    const first = await burst(box);
    const pid = box.pid();
    await expectRecordedOnce(box, [...first, ...(await burst(box))]);
    expect(JSON.parse((await box.cli(['daemon', 'status', '--json'])).stdout)).toEqual({ running: true, pid });
  });

  test.each([
    ['missing', undefined],
    ['slow', '#!/bin/sh\nexec /bin/sleep 100\n'],
  ])('has a git that is %s', async (_, script) => {
    const box = await installed({ policy });
    if (script) box.write('~/bin/git', script);
    const options = { env: { PATH: box.path('~/bin') } };
    const first = await burst(box, 2, options);
    const pid = box.pid();
    const needingGit = ['git push --force origin main', 'git reset --hard', 'git push'];
    const answers = Promise.all(needingGit.map((command) => box.send(command, { tool_use_id: command }, options)));
    const meanwhile = await burst(box, 2, options);
    expect((await answers).map(({ decision }) => decision)).toEqual(['deny', 'ask', 'ask']);
    expect(box.pid()).toBe(pid);
    await expectRecordedOnce(box, [...first, ...needingGit, ...meanwhile]);
  });

  test('has lost the working folder', async () => {
    const box = await installed({ policy });
    const ids = [];
    for (const { command } of [withoutPerl(box), { command: box.entry() }]) {
      const cwd = box.path('gone');
      for (const [call, decision] of [
        [DENIED, 'deny'],
        [ORDINARY, 'none'],
      ]) {
        mkdirSync(cwd);
        const options = { cwd, command: `rmdir "$PWD"; ${command}` };
        ids.push(`call-${ids.length}`);
        expect(await box.send(call, { cwd, tool_use_id: ids.at(-1) }, options)).toMatchObject({ decision });
      }
      await box.stop();
    }
    await expectRecordedOnce(box, ids);
  });
});
