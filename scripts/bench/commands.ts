import fc from 'fast-check';
import { readText } from '../../src/core/file-cache.ts';

const COUNT = 1500;
const SEED = 1;

/** A seeded sample of a file's commands, one `{"command": …}` a line, or generated ones if no file is named. */
export function commandsFrom(file: string | undefined): string[] {
  if (!file) return fc.sample(generated(), { seed: SEED, numRuns: COUNT });
  const lines = readText(file).split('\n').filter(Boolean);
  const all = lines.map((line): string => JSON.parse(line).command);
  const size = Math.min(COUNT, all.length);
  return fc.sample(fc.shuffledSubarray(all, { minLength: size, maxLength: size }), { seed: SEED, numRuns: 1 }).flat();
}

function generated(): fc.Arbitrary<string> {
  const name = fc.stringMatching(/^[a-z]{3,9}$/);
  const template = fc.constantFrom(
    'ls -la src/@',
    'cat src/@.ts | head -50',
    'grep -rn "@" src --include=*.ts',
    'find . -name "*@*" -not -path "./node_modules/*"',
    'git status --short',
    'git log --oneline -5 -- src/@',
    'git add src/@.ts',
    `git commit -m "$(cat <<'EOF'\nRename @\nEOF\n)"`,
    'npm test -- @ 2>&1 | tail -20',
    'npm run build',
    'mkdir -p src/@',
    "sed -n '1,40p' src/@.ts",
    'for f in src/@/*.ts; do wc -l "$f"; done',
    `python3 -c "import json; print(json.load(open('@.json')))"`,
    'curl -s http://localhost:3000/@ | jq .',
    'docker compose logs @',
  );
  const part = fc.tuple(template, name).map(([text, word]) => text.replace('@', word));
  return fc.array(part, { minLength: 1, maxLength: 3 }).map((parts) => parts.join(' && '));
}
