import type { HookOutput } from '../../claude/hook-output.ts';
import type { Environment } from '../../core/locations.ts';
import { signal } from '../claim.ts';

const MAX_OUTPUT_BYTES = 8 * 2 ** 20;
/** How long output may still arrive after the hook has exited. What it left in the background is not waited for. */
const DRAIN_MS = 100;

interface HookProcess {
  readonly command: string;
  readonly payload: Buffer;
  readonly cwd: string;
  readonly env: Environment;
  readonly seconds: number;
}

/** Runs one of the user's hooks. `error` says why it gave no exit code. On a timeout its children are killed too. */
export async function runHook(hook: HookProcess): Promise<HookOutput | { error: string; stderr: string }> {
  const { spawn } = await import('node:child_process');
  return new Promise((resolve) => {
    const child = spawn('/bin/sh', ['-c', hook.command], { cwd: hook.cwd, env: hook.env, detached: true });
    const output = { stdout: '', stderr: '' };
    let error: string | undefined;
    const abort = (why: string) => {
      error ??= why;
      if (child.pid && child.exitCode === null) signal(-child.pid, 'SIGKILL');
    };
    const finish = () => {
      clearTimeout(timer);
      const { exitCode, signalCode } = child;
      if (error === undefined && exitCode !== null) resolve({ ...output, exitCode });
      else resolve({ error: error ?? `was ended by ${signalCode}`, stderr: output.stderr });
    };
    let timer = setTimeout(abort, hook.seconds * 1000, `took longer than ${hook.seconds} s`);

    for (const stream of ['stdout', 'stderr'] as const) {
      child[stream].setEncoding('utf8').on('data', (text: string) => {
        if (output[stream].length < MAX_OUTPUT_BYTES) output[stream] += text;
      });
    }
    child.stdin.on('error', () => {}).end(hook.payload);
    child.on('error', ({ message }) => abort(`could not start in ${hook.cwd} (${message})`));
    child.on('exit', () => {
      clearTimeout(timer);
      timer = setTimeout(() => setImmediate(finish), DRAIN_MS);
    });
    child.on('close', finish);
  });
}
