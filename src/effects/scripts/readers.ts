import { byProgram } from '../by-program.ts';
import type { Running } from '../running.ts';
import { readJust } from './just.ts';
import { readMake } from './make.ts';
import { readPackageManager, readScriptRunner } from './packages.ts';

/** Programs that run commands which are kept in a file of the project. */
export const scriptReaders = byProgram<(step: Running) => void>({
  'make gmake': readMake,
  just: readJust,
  'npm pnpm yarn bun': readPackageManager,
  'npm-run-all run-s run-p': readScriptRunner,
});
