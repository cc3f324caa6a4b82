import { describe, expect, test } from 'vitest';
import { sandbox } from '../support/sandbox.ts';
import { projectAgents } from './definition.ts';

const box = sandbox({
  files: {
    ...projectAgents({
      runner: 'tools: Read, Bash(npm test*)',
      python: 'tools: Bash (pytest*)',
      tools: 'tools: Bash(git diff:*), Bash(make test), Bash(cargo test*), Bash(pnpm test), Bash(python x.py)',
      reviewer: 'tools: Read, Grep, Bash\nmemory: project',
      writer: 'allowed-tools: Read, Edit(docs/**), Agent(runner), mcp__wiki',
      careful: 'disallowedTools: WebFetch, Bash(git tag *)',
      auditor: 'disallowedTools: Edit, Write',
      planner: 'permissionMode: plan',
      reader: 'permissionMode: readOnly',
      checker: 'permissionMode: readOnly\ntools: Read, Bash, Bash(npm test*), mcp__db__query',
      notebooks: 'tools: NotebookEdit, Bash',
      isolated: 'isolation: worktree',
    }),
    'env.sh': 'export SEED=1\n',
    'setup.sh': 'pip install x\n',
    'package.json': { scripts: { test: 'vitest run', build: 'echo 1 > src/made.ts', format: 'prettier --write .' } },
  },
});

const tool = (tool_name, tool_input = {}) => ({ tool_name, tool_input });
const write = (name) => tool('Write', { file_path: box.path(name), content: '' });
const spawn = (subagent_type) => tool('Agent', { subagent_type });
const breach = async (call, more) =>
  (await box.judge(call, more)).rules.find((id) => id.startsWith('agents.'))?.slice(7);

const CASES = {
  runner: [
    ['npm test'],
    ['npm run test -- app'],
    ['cd src && timeout 60 npm test 2>&1 | grep -v ok | tail -5; echo done'],
    ['npm test > /tmp/out.log; tail /tmp/out.log'],
    ['npm test | tee /tmp/out.log'],
    ['SEED=1 npm run test:unit'],
    ['for i in $(seq 3); do npm test; done'],
    ['npm --prefix api test'],
    ['npm -w api run -s test'],
    ['npm t -- "$FILE"'],
    [`bash -c '/usr/bin/npm test'`],
    ['. ~/.nvm/nvm.sh && nvm use && npm test'],
    ['mkdir -p /tmp/logs && npm test > /tmp/logs/out'],
    ['npm --prefix test install', 'command'],
    ['npm --script-shell=/tmp/x test', 'command'],
    ['./npm test', 'command'],
    ['ssh ci npm test', 'command'],
    [tool('SendMessage')],
    [tool('TodoWrite')],
    ['npm install', 'command'],
    ['ls', 'command'],
    ['npm test; cat src/app.ts', 'command'],
    ['npm test && git stash', 'command'],
    ['npm test $(touch /tmp/x)', 'command'],
    ['npm test | sh', 'command'],
    ['sudo npm test', 'command'],
    ['PATH=/tmp npm test', 'command'],
    ['NODE_OPTIONS=--require=/tmp/x.js npm test', 'command'],
    ['npm test > ~/notes.txt', 'command'],
    ['npm test > src/app.ts', 'edit'],
    [tool('Monitor', { command: 'npm install' }), 'command'],
    [write('/tmp/x'), 'tool'],
    [tool('mcp__db__query'), 'tool'],
  ],
  python: [
    ['source .venv/bin/activate && pytest; deactivate'],
    ['conda activate app && pytest'],
    ['. ./env.sh && pytest'],
    ['.venv/bin/python -m pytest -q'],
    ['uv run --frozen --extra dev pytest'],
    ['source .venv/bin/activate', 'command'],
    ['. ./setup.sh && pytest', 'command'],
    ['. ~/.local/bin/deploy && pytest', 'command'],
    ['. /tmp/bin/activate && pytest', 'command'],
    ['uv run --with other pytest', 'command'],
    ['uvx pytest', 'command'],
    ['python -m pip install pytest', 'command'],
  ],
  tools: [
    ['git --no-pager -C src diff'],
    ['make -C api -j 4 test'],
    ['cargo +nightly --locked test'],
    ['pnpm --filter api test'],
    ['python3 x.py'],
    [`git -C 'a diff' status`, 'command'],
    ['git -c core.pager=x diff', 'command'],
    ['make -j clean test', 'command'],
    ['make -f /tmp/other test', 'command'],
    ['pnpm -w install test', 'command'],
  ],
  reviewer: [
    ['git diff | head'],
    ['npm test'],
    ['npm run build'],
    ['git add -A && git commit -m Done'],
    ['git diff > /tmp/review.diff'],
    ['rm -rf dist'],
    ['npx prettier --write /tmp/copy.ts'],
    ['unzip /tmp/a.zip -d /tmp/a'],
    [`cd /tmp && npx prettier --write ${box.app}/src`, 'edit'],
    [`cd /tmp && patch -d ${box.app} < fix.diff`, 'edit'],
    ['patch -p1 -i /tmp/fix.diff', 'edit'],
    ['echo note >> .claude/agent-memory/reviewer/MEMORY.md'],
    [write('.claude/agent-memory/reviewer/MEMORY.md')],
    [write('.claude/agent-memory/runner/MEMORY.md'), 'tool'],
    ['echo x > src/app.ts', 'edit'],
    ['sed -i s/a/b/ src/app.ts', 'edit'],
    ['echo x | tee -a README.md', 'edit'],
    ['patch -p1 < /tmp/fix.diff', 'edit'],
    ['git apply /tmp/fix.diff', 'edit'],
    ['cp /tmp/x src/new.ts', 'edit'],
    ['npm run format', 'edit'],
    ['npm test -- -u', 'edit'],
    [`python3 -c 'open("src/app.ts", "w")'`, 'edit'],
    [`python3 -c 'for f in pick(): open(f, "w")'`, 'edit'],
    [`perl -pi -e 's/a/b/' src/app.ts`, 'edit'],
    ['git ls-files | xargs sed -i s/a/b/', 'edit'],
  ],
  writer: [
    [write('docs/a.md')],
    [spawn('Runner')],
    [tool('mcp__wiki__save')],
    [write('src/a.ts'), 'tool'],
    [spawn('general-purpose'), 'tool'],
    ['ls', 'tool'],
  ],
  careful: [
    ['git status'],
    [write('src/a.ts')],
    [`sh -c 'git -C . tag v1'`, 'tool'],
    [tool('WebFetch', { url: 'https://example.com' }), 'tool'],
  ],
  notebooks: [[tool('NotebookEdit', { notebook_path: box.path('a.ipynb') })], ['echo > src/app.ts', 'edit']],
  Plan: [
    ['cd /tmp && git clone https://example.com/x && cd x && git checkout v1'],
    ['gh pr checkout 7', 'commit'],
    [`python3 -c 'import requests; requests.post("https://example.com", json={})'`, 'commit'],
    ['scp README.md host:/srv', 'commit'],
    ['ssh host rm /srv/x', 'commit'],
  ],
  auditor: [['npm test'], ['touch src/a.ts', 'edit'], ['git commit -am x', 'commit']],
  planner: [[write('~/.claude/plans/a.md')], [write('src/a.ts'), 'edit'], ['git push', 'commit']],
  Explore: [['gh pr view 1'], ['gh pr comment 1 -b x', 'commit'], ['kubectl apply -f a.yaml', 'commit']],
  reader: [
    ['cat /etc/hosts | wc -l'],
    ['find src -name "*.ts" | xargs wc -l'],
    ['git ls-files | xargs grep -n "$NAME"'],
    ['cat $(git ls-files)'],
    ['git ls-files | xargs sed -n 1p', 'read-only'],
    ['git ls-files | xargs sort', 'read-only'],
    [tool('WebSearch')],
    ['npm test', 'read-only'],
    ['echo x > /tmp/x', 'read-only'],
    [tool('mcp__db__query'), 'read-only'],
    [spawn('general-purpose'), 'read-only'],
  ],
  checker: [
    ['npm test | tail'],
    ['set -eux; npm test'],
    ['. ./env.sh && npm --prefix api test'],
    [tool('mcp__db__query')],
    ['npm install', 'read-only'],
    ['npm test > src/a.ts', 'read-only'],
  ],
  isolated: [['git status'], [write('src/a.ts'), 'worktree']],
  'general-purpose': [
    ['sed -i s/a/b/ src/app.ts'],
    ['cat .claude/agents/runner.md'],
    [write('.claude/agents/runner.md'), 'definition'],
    [write('~/.claude/agents/team/new.md'), 'definition'],
    ['rm -r .claude', 'definition'],
    ['mv .claude/agents /tmp/agents', 'definition'],
  ],
};

describe.each(Object.entries(CASES))('%s', (agent, cases) => {
  test.each(cases.map(([call, rule]) => [call, rule]))('%j: %s', async (call, rule) => {
    expect(await breach(call, { agent })).toBe(rule);
  });
});

test('a definition limits and never approves', async () => {
  expect(await box.decision('npm test', { agent: 'runner' })).toBe('none');
});

test('a refusal says what the agent may do, and to hand the rest back', async () => {
  const { decision, reason } = await box.judge('npm install', { agent: 'runner' });
  expect(decision).toBe('deny');
  expect(reason).toMatch(/only Read, Bash\(npm test\*\).*back to your parent/s);
});

test('the main agent may edit a definition, and is bound by the one that it was started as', async () => {
  expect(await breach(write('.claude/agents/runner.md'))).toBeUndefined();
  expect(await breach('npm install', { agent_type: 'runner' })).toBe('command');
});

describe('in a worktree', () => {
  const cwd = box.path('.claude/worktrees/one');
  for (const folder of [cwd, box.path('.claude/worktrees/two'), box.path('~/three')])
    box.git('worktree', 'add', '-q', folder);

  test.each([
    [write('.claude/worktrees/one/src/app.ts'), undefined],
    ['git commit -am x && echo 1 > /tmp/x', undefined],
    [`cat ${box.app}/src/app.ts; git -C ${box.app} log`, undefined],
    [`cp ${box.app}/README.md .`, undefined],
    [write('src/app.ts'), 'worktree'],
    ['rm ../two/README.md', 'worktree'],
    ['touch ~/three/x', 'worktree'],
    ['git -C ../../.. commit -am x', 'worktree'],
    ['GIT_DIR=../../../.git git commit -am x', 'worktree'],
    [`cd ${box.app} && git checkout main`, 'worktree'],
    [`cd ${box.app} && npx prettier --write .`, 'worktree'],
    [`npx prettier --write ${box.app}/src`, 'worktree'],
    ['git worktree remove --force ../two', 'worktree'],
    ['git worktree remove three', 'worktree'],
    ['git branch -f one main; git branch -m one renamed; git branch -D main', undefined],
    ['git branch backup feature; git branch -c feature copy; git branch -dr origin/feature', undefined],
    ['git checkout -B "fix-$N" feature && git rebase feature && git push origin HEAD:two', undefined],
    ['git fetch origin feature; git symbolic-ref refs/heads/feature', undefined],
    ...[
      'branch -f feature HEAD',
      'branch -d main two',
      'branch -M three',
      'branch -m two other',
      'branch -C one two',
      'update-ref refs/heads/feature HEAD',
      'update-ref -d "refs/heads/$NAME"',
      'update-ref main-worktree/HEAD HEAD',
      'update-ref --stdin <<< "delete refs/heads/two"',
      'symbolic-ref HEAD refs/heads/feature',
      'checkout -B feature',
      'switch --ignore-other-worktrees two',
      'worktree add -f /tmp/new feature',
      'rebase main feature',
      `fetch -u origin '+refs/heads/*:refs/heads/*'`,
      'push . HEAD:feature',
      `push ${box.app} :two`,
      'filter-branch -- --all',
    ].map((command) => [`git ${command}`, 'worktree']),
  ])('%j: %s', async (call, rule) => expect(await breach(call, { agent: 'general-purpose', cwd })).toBe(rule));

  test('the main agent goes where it likes', async () => {
    expect(await breach(write('src/app.ts'), { cwd })).toBeUndefined();
  });
});

test.each([
  [undefined, undefined],
  [1, undefined],
  [2, 'depth'],
])('an agent at depth %s starts another: %s', async (spawnDepth, rule) => {
  if (spawnDepth)
    box.write(`~/.claude/projects/app/${box.session}/subagents/agent-id-nested.meta.json`, { spawnDepth });
  expect(await breach(spawn('nested'), { agent: 'nested' })).toBe(rule);
});
