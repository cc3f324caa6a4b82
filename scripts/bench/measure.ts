import { type SpawnOptions, spawn } from 'node:child_process';

/** One line of the results. */
export interface Row {
  readonly name: string;
  readonly measured: string;
  readonly baseline?: string;
  readonly ratio?: string;
  readonly target?: string;
  readonly holds?: boolean;
}

/** Does one round of work. It gives its own time in milliseconds if it has more to do than what is measured. */
type Task = (round: number) => unknown;

/** Times each task once a round, so that a busy moment hits them all alike. */
export async function interleave<Name extends string>(
  rounds: number,
  tasks: Record<Name, Task>,
): Promise<Record<Name, number[]>> {
  const entries = Object.entries<Task>(tasks).map(([name, task]) => ({ name, task, times: [] as number[] }));
  for (let round = 0; round < rounds; round++) {
    // Whatever follows a heavy task pays for its cold caches, so the order turns round.
    for (const { task, times } of round % 2 ? entries.toReversed() : entries) {
      const start = performance.now();
      const own = await task(round);
      times.push(typeof own === 'number' ? own : performance.now() - start);
    }
  }
  return Object.fromEntries(entries.map(({ name, times }) => [name, times])) as Record<Name, number[]>;
}

export function percentile(times: readonly number[], share = 0.5): number {
  return times.toSorted((a, b) => a - b)[Math.min(times.length - 1, Math.floor(times.length * share))] ?? Number.NaN;
}

export function inMs(ms: number): string {
  return `${Number(ms.toPrecision(3))} ms`;
}

/** A time beside its baseline, with how many times the baseline it may take. */
export function within(name: string, ms: number, baseline: string, baselineMs: number, most?: number): Row {
  const row = {
    name,
    measured: inMs(ms),
    baseline: `${baseline}: ${inMs(baselineMs)}`,
    ratio: `${(ms / baselineMs).toFixed(2)}×`,
  };
  return most ? { ...row, target: `≤ ${most}×`, holds: ms <= most * baselineMs } : row;
}

/** A time beside a rival's, with how many times faster it has to be. */
export function faster(name: string, ms: number, rival: string, rivalMs: number, least: number): Row {
  const ratio = `${(rivalMs / ms).toFixed(1)}× faster`;
  return { ...within(name, ms, rival, rivalMs), ratio, target: `≥ ${least}×`, holds: rivalMs >= least * ms };
}

/** Runs a process to its end and gives what it printed. A failure is an error, so that no failure is ever timed. */
export function run(program: string, args: string[], options: SpawnOptions, input = ''): Promise<string> {
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, options);
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr'] as const) {
      child[name]?.setEncoding('utf8').on('data', (text: string) => {
        output[name] += text;
      });
    }
    child.stdin?.on('error', () => {}).end(input);
    child.on('error', reject).on('close', (code) => {
      if (code === 0) resolve(output.stdout);
      else reject(new Error(`${program} ${args.join(' ').slice(0, 80)} exited with ${code}: ${output.stderr}`));
    });
  });
}
