import type { Running } from '../running.ts';
import { readJust } from './just.ts';
import { readMake } from './make.ts';
import { readPackageManager, readScriptRunner } from './packages.ts';

/** Programs that run commands which are kept in a file of the project. */
export const scriptReaders: Record<string, (step: Running) => void> = {
  make: readMake,
  gmake: readMake,
  just: readJust,
  npm: readPackageManager,
  pnpm: readPackageManager,
  yarn: readPackageManager,
  bun: readPackageManager,
  'npm-run-all': readScriptRunner,
  'run-s': readScriptRunner,
  'run-p': readScriptRunner,
};
