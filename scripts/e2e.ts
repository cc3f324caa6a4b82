// Runs the end-to-end tests: installs the pinned clients, then starts vitest where only loopback can be reached.
// Arguments go to vitest.
import { execFileSync, spawnSync } from 'node:child_process';
import { CLIENTS, clientFolder, clientProgram } from './clients.ts';

for (const version of Object.values(CLIENTS).filter((each) => !clientProgram(each))) {
  const flags = ['--prefix', clientFolder(version), '--ignore-scripts', '--no-audit', '--no-fund'];
  execFileSync('npm', ['install', ...flags, `@anthropic-ai/claude-code@${version}`], { stdio: 'inherit' });
}

// This is `ip link set lo up`, for systems that have no `ip`.
const LOOPBACK_UP = [
  'perl',
  '-e',
  'socket S, 2, 2, 0; ioctl S, 0x8914, $_ = pack "a16 s x22", "lo", 0x41 or die $!; exec @ARGV',
  '--',
];
const WITHOUT_PRIVILEGES = ['unshare', '--map-user=1000', '--map-group=1000'];
const isolation = [
  ['unshare', '--map-root-user', '--net', ...LOOPBACK_UP, ...WITHOUT_PRIVILEGES],
  ['unshare', '--net', ...LOOPBACK_UP],
].find(([program = '', ...args]) => spawnSync(program, [...args, 'true']).status === 0);
if (!isolation) console.warn('This system has no network namespaces, so the client is not cut off from the network.');

const vitest = [
  process.execPath,
  'node_modules/vitest/vitest.mjs',
  'run',
  '--project',
  'e2e',
  ...process.argv.slice(2),
];
const [program = '', ...args] = [...(isolation ?? []), ...vitest];
const env = { ...process.env, HOOKGATE_E2E: '1' };
process.exitCode = spawnSync(program, args, { stdio: 'inherit', env }).status ?? 1;
