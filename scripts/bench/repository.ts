import { setTimeout as sleep } from 'node:timers/promises';
import { bash, inHome } from './bench-home.ts';
import { interleave, percentile, type Row, within } from './measure.ts';

const FILES = 50_000;

/** The calls that need git, in a large repository. */
export function repositoryRows(): Promise<Row[]> {
  const files = Array.from({ length: FILES }, (_, at) => [
    `src/part-${at % 500}/file-${at}.ts`,
    `export const n = ${at};\n`,
  ]);
  const policy = 'push: { require: [tests] }\nnotify: { channels: [terminal] }';
  return inHome({ ...Object.fromEntries(files), '../.config/hookgate/policy.yaml': policy }, async (home) => {
    home.write('src/app.ts', 'export const pushed = true;\n');
    await home.git('commit', '-qam', 'Change');
    // Git reads a file again as long as it is as young as the index.
    await sleep(1500);
    await home.git('status');
    await home.cli(['daemon', 'start']);

    const expecting = async (pattern: RegExp, reply: Promise<string>) => {
      if (!pattern.test(await reply)) throw new Error(`expected a reply like ${pattern}, got ${await reply}`);
    };
    const ordinary = () => home.send(home.payload(bash('ls src')));
    const push = () => expecting(/"ask".*passed/, home.send(home.payload(bash('git push origin HEAD:main'))));
    const status = () => home.git('status', '--porcelain');
    const ending = { hook_event_name: 'PostToolUse', tool_response: { stdout: ' Tests  4 passed (4)' } };
    const timed = async (work: () => Promise<unknown>) => {
      const start = performance.now();
      await work();
      return performance.now() - start;
    };

    const tested = await interleave(9, {
      status,
      // The end of a run is answered at once, so the push that waits for its receipt shows when that is there.
      async receiptAndPush(round) {
        const run = { ...bash('npm test'), tool_use_id: `run-${round}` };
        await home.send(home.payload(run));
        await home.send(home.payload({ ...run, ...ending }), 'PostToolUse');
        await push();
      },
    });
    const pushed = await interleave(9, {
      status,
      push,
      ordinary,
      async meanwhile() {
        const pushing = push();
        await sleep(10);
        const ms = await timed(ordinary);
        await pushing;
        return ms;
      },
    });
    const saved = await interleave(9, {
      status,
      snapshot(round) {
        home.write('src/app.ts', `export const unsaved = ${round};\n`);
        return expecting(/"ask"/, home.send(home.payload(bash('git reset --hard'))));
      },
    });
    const where = `in ${FILES.toLocaleString('en')} files`;
    const receipt = percentile(tested.receiptAndPush) - percentile(pushed.push);
    return [
      within(`push decision ${where}`, percentile(pushed.push), 'git status', percentile(pushed.status), 3),
      within(`receipt, start and end, ${where}`, receipt, 'git status', percentile(tested.status), 3),
      within(`decision and snapshot ${where}`, percentile(saved.snapshot), 'git status', percentile(saved.status), 3),
      within(
        'another call during that push decision',
        percentile(pushed.meanwhile),
        'alone',
        percentile(pushed.ordinary),
      ),
    ];
  });
}
