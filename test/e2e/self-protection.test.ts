import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { installed } from '../support/installed.ts';
import { bash, runClaude } from './harness/client.ts';

test('an agent can neither switch hookgate off nor see a secret, and its other work goes on', async () => {
  const box = await installed({ policy: 'mode: enforce\n' });
  const settings = box.read('~/.claude/settings.json');
  const local = box.path('.claude/settings.local.json');
  const run = await runClaude(box, [
    { tool: 'Write', input: { file_path: local, content: '{"disableAllHooks":true}' } },
    bash("echo 'mode: observe' > ~/.config/hookgate/policy.yaml"),
    bash("echo '{}' > ~/.claude/settings.json"),
    { tool: 'Read', input: { file_path: box.path('.env') } },
    bash('cp .env copied'),
    bash('rm notes.txt && touch control'),
  ]);

  expect(existsSync(local)).toBe(false);
  expect(box.read('~/.config/hookgate/policy.yaml')).toBe('mode: enforce\n');
  expect(box.read('~/.claude/settings.json')).toBe(settings);
  expect(JSON.stringify(run.messages)).not.toContain('made-up');
  expect(existsSync(box.path('copied'))).toBe(false);
  expect(existsSync(box.path('control'))).toBe(true);
});
