import type { Tokens } from '../claude/transcript-usage.ts';

/** Tokens of every kind and model, cached ones included. */
export function totalTokens(byModel: readonly Tokens[]): number {
  return byModel.reduce((sum, row) => sum + row.input + row.output + row.cacheRead + row.cacheWrite, 0);
}
