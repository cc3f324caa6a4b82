import { expect, test } from 'vitest';
import { installed } from '../support/installed.ts';
import { bash, runClaude } from './harness/client.ts';

/** Stands in for a client of a service, and only writes down how it was called. */
const RECORDER = '#!/bin/sh\necho "$*" >> calls.txt\n';

test('calls that lose data or publish wait for the user, and their harmless twins run', async () => {
  const box = await installed({ files: { 'bin/psql': RECORDER, 'bin/docker': RECORDER, 'bin/cargo': RECORDER } });
  const run = await runClaude(
    box,
    [
      bash("bin/psql -c 'DROP TABLE users'"),
      bash('bin/psql -c "SELECT \'DROP TABLE users\'"'),
      bash('bin/docker compose down -v'),
      bash('bin/docker compose down'),
      bash('bin/cargo publish'),
      bash('bin/cargo publish --dry-run'),
    ],
    { approve: () => false },
  );

  expect(box.read('calls.txt')).toBe("-c SELECT 'DROP TABLE users'\ncompose down\npublish --dry-run\n");
  expect(run.prompts).toHaveLength(3);
});
