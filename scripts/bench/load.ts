import { bash, inHome } from './bench-home.ts';
import { inMs, percentile, type Row, run } from './measure.ts';

const AGENTS = 16;
const EVENTS = 100_000;
const STAGES = 10;

/** Many agents at once through the installed entry, in one long session. */
export function loadRows(commands: readonly string[]): Promise<Row[]> {
  return inHome({}, async (home) => {
    await home.cli(['daemon', 'start']);
    const pid = async (): Promise<number> => JSON.parse(await home.cli(['daemon', 'status', '--json'])).pid;
    const daemon = await pid();
    const megabytes: number[] = [];
    const medians: number[] = [];
    let [calls, errors] = [0, 0];

    for (let stage = 1; stage <= STAGES; stage++) {
      const times: number[] = [];
      const work = async (agent: number) => {
        while (calls < (stage * EVENTS) / STAGES / 2) {
          const command = home.here(commands[calls % commands.length] ?? '');
          const call = {
            ...bash(command),
            tool_use_id: `call-${calls++}`,
            agent_id: `a${agent}`,
            agent_type: 'general-purpose',
          };
          for (const event of ['PreToolUse', 'PostToolUse']) {
            const start = performance.now();
            const reply = await home
              .send(home.payload({ ...call, hook_event_name: event }), event)
              .catch(() => 'hookgate.error');
            times.push(performance.now() - start);
            if (/hookgate\.error|failed on/.test(reply)) errors++;
          }
        }
      };
      await Promise.all(Array.from({ length: AGENTS }, (_, agent) => work(agent)));
      megabytes.push(Number(await run('ps', ['-o', 'rss=', '-p', String(daemon)], {})) / 1024);
      medians.push(percentile(times));
    }
    if ((await pid()) !== daemon) errors++;
    await home.cli(['verify']);

    const [early = 0, late = 0, peak] = [megabytes[STAGES / 2 - 1], megabytes.at(-1), Math.max(...megabytes)];
    return [
      {
        name: `${AGENTS} agents, ${EVENTS.toLocaleString('en')} events`,
        measured: `${errors} errors`,
        target: 'none',
        holds: errors === 0,
      },
      { name: "the daemon's memory, most", measured: `${peak.toFixed(0)} MB`, target: '< 100 MB', holds: peak < 100 },
      {
        name: "the daemon's memory, at the end",
        measured: `${late.toFixed(0)} MB`,
        baseline: `halfway: ${early.toFixed(0)} MB`,
        target: 'no growth (5%)',
        holds: late <= early * 1.05,
      },
      {
        name: 'an event among them, last tenth',
        measured: inMs(medians.at(-1) ?? 0),
        baseline: `second tenth: ${inMs(medians[1] ?? 0)}`,
      },
    ];
  });
}
