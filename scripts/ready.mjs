// Makes a checkout runnable: installs the dependencies if the lock file is newer than they are, and builds.
// Plain JavaScript, because it runs before anything is installed.
import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';

const modified = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const npm = (...args) => execFileSync('npm', args, { stdio: 'inherit' });

if (modified('node_modules/.package-lock.json') < modified('package-lock.json')) {
  // While npm prepares a git URL for a global install, it passes that setting on to here.
  npm('ci', '--global=false', '--prefix=.', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund');
}
npm('run', '--silent', 'build');
