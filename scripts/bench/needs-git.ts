import { shellCall } from '../../src/claude/tools.ts';
import { diskWorld } from '../../src/judge/disk.ts';
import { judge } from '../../src/judge/judge.ts';
import { loadPolicy } from '../../src/policy/load.ts';
import { testRunIn } from '../../src/test-runs/lifecycle.ts';
import type { BenchHome } from './bench-home.ts';

/** Whether answering a command starts git: to judge it, or to note the content that a full test run begins on. */
export async function asksGit(command: string, { site }: BenchHome): Promise<boolean> {
  const policy = loadPolicy(site);
  const { unanswered, effects } = await judge(shellCall(command, site.project), { site, policy, consultGit: false });
  return unanswered || (testRunIn(effects, policy, diskWorld())?.full ?? false);
}
