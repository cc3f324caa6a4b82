import { bash, inHome } from './bench-home.ts';
import { interleave, percentile, type Row, within } from './measure.ts';

/** Everything that has to start Node. */
export function startUpRows(commands: readonly string[]): Promise<Row[]> {
  return inHome({}, async (home) => {
    const batch = commands.map((command) => home.payload(bash(home.here(command)))).join('\n');
    const times = await interleave(15, {
      node: home.bareNode,
      help: () => home.cli(['--help']),
      check: () => home.cli(['check', 'grep -rn port src | head']),
      batch: () => home.cli(['check', '--batch'], batch),
      async first() {
        const start = performance.now();
        await home.send(home.payload(bash('grep -rn port src | head')));
        const ms = performance.now() - start;
        await home.cli(['daemon', 'stop']);
        return ms;
      },
    });
    const row = (name: string, measured: number[], most: number) =>
      within(name, percentile(measured), "node -e ''", percentile(times.node), most);
    return [
      row('first call, with no daemon', times.first, 5),
      row('--help', times.help, 4),
      row('check', times.check, 4),
      row(`check --batch on ${commands.length} commands`, times.batch, 20),
    ];
  });
}
