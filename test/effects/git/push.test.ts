import { describe, expect, test } from 'vitest';
import { sandbox } from '../../support/sandbox.ts';

// In pieces, so that no scanner takes this file for a leak.
const TOKEN = ['ghp', 'k3Jd8'.repeat(8).slice(0, 36)].join('_');
const PRIVATE_KEY = `${['-----BEGIN RSA', 'PRIVATE KEY-----'].join(' ')}\n${'MIIE'.repeat(16)}\n`;

function table(box, cases) {
  test.each(cases)('%s: %s', async (command, rules) => {
    expect((await box.judge(command)).rules.sort().join(' ').replaceAll('push.', '')).toBe(rules);
  });
}

describe('where a push goes', () => {
  const box = sandbox();
  box.git('tag', 'v1');
  box.git('config', 'alias.ship', 'push origin HEAD:main');
  box.git('worktree', 'add', '-q', '../on-main', 'main');
  table(box, [
    ['git push', ''],
    ['git push --force-with-lease=feature:abc origin feature', ''],
    ['git push origin main:other', ''],
    ['git push -n --no-dry-run origin main', 'protected'],
    ['git push origin @:heads/main', 'protected'],
    ['git ship', 'protected'],
    ['git -C ../on-main push', 'protected'],
    ['cd ../on-main && git push -f', 'force-protected forced protected'],
    ['git push --del origin main', 'delete delete-protected protected'],
    ['git push origin v1', 'tags'],
    ['git push origin tag v1', 'tags'],
    ['git push origin :v1', 'delete'],
    ["git push origin 'refs/heads/*'", 'protected'],
    ['git send-pack --force origin main', 'force-protected forced protected'],
    ['git subtree push -P docs origin main', 'protected'],
    ['git push $ARGS', 'unknown-destination'],
    ['git push origin "$(git rev-parse --abbrev-ref HEAD)"', ''],
    ['B=$(git branch --show-current); git push origin $B', ''],
    ['git push origin "HEAD:$(git branch --show-current)"', ''],
    ['git checkout main && B=$(git branch --show-current) && git checkout - && git push origin $B', 'protected'],
    ['git push origin HEAD~1', 'unknown-destination'],
    ['ssh host git push -f origin main', 'force-protected forced protected unscanned'],
    ['git switch main; git push', 'protected'],
    ['git checkout main && git checkout - && git push', ''],
    ['git checkout main; git checkout feature; git push', 'protected'],
    ['git -C ../on-main checkout -b fix && git -C ../on-main push -u origin HEAD', ''],
    ['git checkout -b fix origin/main && git push', ''],
    ['git checkout -b fix origin/main && git -c push.default=upstream push', 'protected'],
    ['git config push.default upstream && git branch -u origin/main && git push', 'protected'],
    ['git branch -m master && git push -u origin HEAD', 'protected'],
    ['gh pr checkout 7 && git push', 'unknown-destination'],
    ['git checkout "$B" && git push', 'unknown-destination'],
    ['git -c push.followTags=true push', ''],
    ['git tag -am Next v2 && git -c push.followTags=true push', 'tags'],
  ]);

  test.each([
    ['git push origin HEAD:main', '1 commit → origin/main (protected).'],
    ['git commit -am x && git push', '1 commit and what this command adds → origin/feature.'],
    ['git push origin :feature', 'Deletes origin/feature.'],
    ['git push https://me:pw@example.com/a v1', '2 commits → tag v1 on https://example.com/a.'],
  ])('%s is summed up', async (command, detail) => {
    expect((await box.effects(command)).find(({ kind }) => kind === 'push').detail).toContain(detail);
  });

  test.each([
    ['git push', 'HEAD', false],
    ['git checkout main && git push', 'main', false],
    ['git checkout -b fix && git add . && git push origin fix', 'HEAD', false],
    ['git commit -am x && git push', 'HEAD', true],
    ['git commit -am x && git checkout -b fix && git push origin fix', 'HEAD', true],
    ['git commit -am x && git push origin HEAD~0:feature', 'HEAD', true],
    ['git pull --rebase; git push', 'HEAD', true],
  ])('%s pushes %s, pending: %s', async (command, revision, pending) => {
    const push = (await box.effects(command)).find(({ kind }) => kind === 'push');
    expect(push).toMatchObject({ checkout: box.app, tips: [box.git('rev-parse', revision)], pending });
  });
});

describe("a policy's protected branches replace the usual ones, but the default branch is never forced", () => {
  const box = sandbox({ policy: { push: { protected: ['release/*'] } } });
  box.git('push', '-q', 'origin', 'main:trunk');
  box.git('remote', 'set-head', 'origin', 'trunk');
  table(box, [
    ['git push origin main', ''],
    ['git push origin HEAD:trunk', ''],
    ['git push origin HEAD:release/1.x', 'protected'],
    ['git push origin +HEAD:trunk', 'force-protected forced'],
  ]);
});

describe('secrets in outgoing commits', () => {
  const box = sandbox({ dirty: false, files: { 'old.js': `const token = '${TOKEN}';\n`, '.env.shared': 'PORT=1\n' } });
  const branches = {
    token: { 'src/深 a.js': `const token = '${TOKEN}';\n` },
    hidden: { '.gitattributes': '* -diff\n', 'a.txt': TOKEN },
    deep: { 'big.txt': `${'word '.repeat(13_105)}${TOKEN}\n${'more\n'.repeat(20_000)}` },
    key: { 'deploy/server.txt': PRIVATE_KEY },
    file: { 'config/.env.local': 'A=1\n' },
    npmrc: { '.npmrc': '//registry.example.com/:_authToken=0a1b2c3d4e5f\n' },
    filled: { '.env.shared': 'PORT=1\nDB_PASSWORD=hunter2\n' },
    camel: { 'secrets.json': { accessKey: '0a1b2c3d4e5f' } },
    suffix: { '.envrc': 'export API_TOKEN_PROD=0a1b2c3d4e5f\n' },
    rails: { 'config/secrets.yml': 'secret_key_base: 0a1b2c3d4e5f\n' },
    settings: { '.claude/settings.json': { env: { ANTHROPIC_AUTH_TOKEN: 'made-up-value' } } },
    harmless: {
      '.claude/settings.json': {
        permissions: { allow: ['Bash(php artisan key:generate)', 'Bash(npm run secret:generate)'] },
        apiKeyHelper: 'scripts/key.sh',
        env: { MAX_THINKING_TOKENS: '128000' },
      },
      '.env.example': 'API_KEY=\n',
      '.cursor/mcp.json': { env: { API_KEY: 'YOUR_API_KEY' } },
      'k8s/secret.yaml': 'secretKey: password\nkey: prod/db\n',
      'local.settings.json': { KeyVaultName: 'myvault' },
      '.env.shared': 'PORT=2\n',
      '.npmrc': '_authToken=${NPM_TOKEN}\n',
      '.env.production': 'VITE_API=https://example.com\n',
      'docs/aws.md': ['AKIA', 'IOSFODNN7EXAMPLE'].join(''),
      'test/fixtures/tls.key': PRIVATE_KEY,
      'old.js': `const token = '${TOKEN}';\nexport {};\n`,
    },
  };
  for (const [branch, files] of Object.entries(branches)) {
    box.git('checkout', '-qb', branch, 'main');
    for (const [name, text] of Object.entries(files)) box.write(name, text);
    box.commit();
  }
  box.git('checkout', '-qb', 'removed', 'token');
  box.git('revert', '--no-edit', 'HEAD');
  box.git('checkout', '-qb', 'message', 'main');
  box.commit(`Use ${TOKEN}`);
  box.git('checkout', '-q', 'feature');
  box.write('new/config.js', TOKEN);
  box.write('README.md', '# edited\n');
  table(box, [
    ...[
      'token',
      'hidden',
      'deep',
      'key',
      'file',
      'filled',
      'npmrc',
      'camel',
      'suffix',
      'rails',
      'settings',
      'removed',
      'message',
    ].map((branch) => [`git push origin ${branch}`, 'secret']),
    ['git push origin harmless', ''],
    [`git push origin ${box.git('rev-parse', '--short', 'token')}:refs/heads/x`, 'secret'],
    ['git push -n origin token', ''],
    ['git push', ''],
    ['git merge token && git push', 'secret'],
    ['git checkout -b copy token~0 && git push origin copy', 'secret'],
    ['git add . && git commit -m x && git push', 'secret'],
    ['git commit -am x && git push', ''],
    ['git add README.md && git commit -m x && git push', ''],
    [`echo ${TOKEN} > src/a.js && git add src && git commit -m x && git push`, 'secret'],
    [`git commit -am "Use ${TOKEN}" && git push`, 'secret'],
  ]);

  test('the refusal names the file and the commit, and not the value', async () => {
    const { reason } = await box.judge('git push origin removed');
    expect(reason).toContain(`GitHub token in src/深 a.js (commit ${box.git('rev-parse', '--short=7', 'token')})`);
    expect(reason).not.toContain(TOKEN);
  });
});
