import { programs } from '../../generated/programs.ts';
import type { Step } from '../step.ts';
import type { Program } from './schema.ts';
import { fitsShape } from './shape.ts';

const BY_NAME = new Map(programs.flatMap((entry) => entry.program.map((name) => [name, entry] as const)));

/** What policies/programs/ says about a program. */
export function programNamed(name: string): Program | undefined {
  return BY_NAME.get(name);
}

/** Applies every use of the run's program that fits its arguments. */
export function readFromTable(step: Step): void {
  for (const use of programNamed(step.run.program)?.uses ?? []) {
    if (fitsShape(use, step.run.args)) step.mark(...(use.is ?? []));
  }
}
