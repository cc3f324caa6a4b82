import { describe, expect, test } from 'vitest';
import { sandbox } from '../../support/sandbox.ts';

const box = sandbox();

describe.each([
  {
    trait: 'changes-remote',
    has: [
      'aws ec2 run-instances --image-id ami-1',
      'aws s3 cp README.md s3://site/',
      'az vm stop --name web',
      'gcloud run deploy web',
      'kubectl apply -f app.yaml',
      'gh pr comment 7 --body Thanks',
      'gh api repos/acme/shop/issues -f title=Crash',
      'curl -d a=1 https://a.example',
      "psql -c 'INSERT INTO a VALUES (1)'",
      'fly deploy',
      'npm publish',
    ],
    lacks: [
      'aws s3 cp s3://site/a.txt /tmp/a.txt',
      'gcloud config set project shop',
      'kubectl apply -f app.yaml --dry-run=server',
      'curl -G -d a=1 https://a.example',
      'curl -d a=1 localhost:3000/items',
      "psql -c 'SELECT 1'",
      'docker build .',
      'fly status',
    ],
  },
  {
    trait: 'prints-credentials',
    has: [
      'kubectl get secret db -ojson',
      'aws secretsmanager get-secret-value --secret-id db',
      'gcloud auth print-access-token',
      'az storage account keys list -n shop',
      'gh auth token',
      'vault kv get secret/shop',
      'op read op://shop/db/password',
    ],
    lacks: ['kubectl get secrets', 'aws secretsmanager list-secrets', 'gh secret list', 'vault kv list secret/'],
  },
  {
    trait: 'database',
    has: ['cargo sqlx database reset -y', 'bq load --replace shop.orders a.csv', 'bq cp -f shop.a shop.b'],
    lacks: ['cargo sqlx prepare', 'cargo test reset', 'bq load --noreplace shop.orders a.csv'],
  },
  {
    trait: 'edits',
    has: [
      'prettier --write .',
      'ruff format',
      'cargo fmt',
      'gofmt -w .',
      'terraform fmt',
      'npm install left-pad',
      'npm version patch',
      'uv version --bump minor',
    ],
    lacks: ['prettier --check .', 'ruff format --diff', 'cargo fmt -- --check', 'npm ci', 'npm install'],
  },
])('$trait', ({ trait, has, lacks }) => {
  const isMarked = async (command) => (await box.effects(command)).some(({ traits }) => traits.has(trait));
  test.each(has)('%s has it', async (command) => expect(await isMarked(command)).toBe(true));
  test.each(lacks)('%s lacks it', async (command) => expect(await isMarked(command)).toBe(false));
});

test("a console's code is read across a megabyte of blank space", async () => {
  const gap = ' '.repeat(500_000);
  const { rules } = await box.judge(`rails runner 'puts 1${gap};Order${gap}.delete_all'`);
  expect(rules).toEqual(['database.destroy']);
});
