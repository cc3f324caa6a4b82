import { expect, test } from 'vitest';
import { findSecrets } from '../../src/core/secret-patterns.ts';
import { excerpt } from '../../src/journal/excerpt.ts';
import { redact } from '../../src/journal/redact.ts';

const noise = (length) => 'q7Rz2LmX9vKp4TbW'.repeat(20).slice(0, length);
const key = `-----BEGIN RSA PRIVATE KEY-----\n${noise(64)}\n${noise(64)}\n-----END RSA PRIVATE KEY-----`;

// § marks the secret.
test.each([
  ['echo § | gh auth login', `ghp_${noise(36)}`],
  ['aws configure set id §', `AKIA${noise(16).toUpperCase()}`],
  ['use §', `sk-ant-api03-${noise(90)}`],
  ['use §', `sk-${noise(24)}`],
  ['curl -d jwt=§', `eyJ${noise(20)}.eyJ${noise(30)}.${noise(40)}`],
  ['echo "§" > id_rsa', key],
  ['echo "§" > id_rsa && rm -rf src', key.slice(0, 90)],
  ['psql postgres://app:§@db.internal/app', 'p@ss/w0rd'],
  ['git clone https://§@git.internal/a.git', noise(30)],
  ['curl -H "Authorization: Bearer §" https://a.test'],
  ["curl -H 'authorization: Basic §' https://a.test"],
  ['curl -H "X-Api-Key: §" https://a.test'],
  ['curl -H "PRIVATE-TOKEN: §" https://a.test'],
  ['curl -H "Cookie: §" https://a.test', 'a=1; b=2'],
  ['curl -su admin:§ https://a.test'],
  ['curl "https://a.test/x?access_token=§&page=2"'],
  ['curl "https://a.test/x?key=§"'],
  ['curl -d \'{"password": §}\' https://a.test', '"two words"'],
  ['curl -d "{\\"apiKey\\":§}" https://a.test', '\\"hunter2\\"'],
  ['DB_PASSWORD=§ npm start'],
  ['PGPASSWORD=§ psql', "'two words'"],
  ['export AWS_SECRET_ACCESS_KEY=§; make', `${noise(20)}/+${noise(18)}`],
  ['STRIPE_KEY=§ node pay.js'],
  ['SECRET_KEY_BASE=§ rails s'],
  ['deploy --token § --prod'],
  ['deploy --client-secret=§'],
  ['mysql -u root -p§ app'],
  ['echo § | docker login -u me --password-stdin'],
  ['printf "password: §" > db.yaml'],
  ['sshpass -p § ssh host'],
  ['docker login -u me -p § registry.test'],
  ['redis-cli -h db -a § ping'],
  ['aws configure set aws_secret_access_key §'],
  ['gh secret set DEPLOY --body §'],
  ['kubectl create secret generic db --from-literal=url=§'],
  ['psql -c "ALTER USER app PASSWORD §"', "'hunter2'"],
  ['python -c "api_key = §"', "'hunter2'"],
  ['aws_secret_access_key = §'],
  ['GITHUB_TOKEN_RO=§ make'],
  ['DB_PASSWORD_STAGING=§ make'],
  ['KEY=§ make'],
  ['JWT=§ make'],
  ['run --api-key\t§'],
  ['run --token \\\n    § -v'],
  ['curl -H "Authorization: Negotiate §" a.test'],
  ['curl -H "X-Api-Key:§" a.test'],
  ['curl \\\n  -u admin:§ a.test'],
  ['curl -u §: a.test'],
  ['mysql -u root \\\n -p§'],
  ['root:§@tcp(db:3306)/app'],
  ['Server=db;Pwd=§;'],
  ['ssh-keygen -N § -f id'],
  ['htpasswd -bc users admin §'],
  ['smbclient //host/share -U me%§'],
  ['keytool -storepass §'],
  ['<password>§</password>'],
  ['gh auth login --with-token <<< §'],
  ['echo § | chpasswd'],
  ['Through: git push https://me:§… → git'],
  ['TOKEN=§ make', "$'hunter2'"],
  ['TOKEN=§ make', 'a"b c"d'],
  ['curl -H "Authorization: §" a.test', 'Custom hunter2'],
  ['os.environ["API_KEY"] = §', '"hunter2"'],
  ['token := §', '"hunter2"'],
  ['curl -b § a.test', '"sid=1; a=2"'],
  ['deploy --key § --prod'],
  ['deploy --key=§', '3f786850e387550fdab836ed7e6dc881'],
  ['deploy -key §', `"${noise(12)}/${noise(12)}+=="`],
  ['deploy --key §', '1b4e28ba-2fa1-11d2-883f-0016d3cca427'],
  ['{"key": §}', '"hunter2"'],
  ['curl -d \'{"tokens": §, "n": 1}\' a.test', '["a]b", "hunter2"]'],
  ['curl -d "{\\"api_keys\\":§}" a.test', '[\\"a\\",\\"hunter2\\"]'],
  ['{"secrets": §, "n": 1}', '{"db": [{"a": "b"}, {"c": "hunter2"}]}'],
  ['{"token": §', '[\n  "a",\n  "cut off'],
  ['TOKENS=§; make', '(a hunter2)'],
  ['passwords: §', '[a, hunter2]'],
  ['tokens:\n  - §\nport: 80', 'a\n  - hunter2'],
  ['get(url, auth=§)', "('me', 'hunter2')"],
  ['[{"name":"DB_PASSWORD","value":§}]', '"hunter2"'],
  ['--parameters ParameterKey=DbPassword,ParameterValue=§'],
  ["headers.set('X-Api-Key', §)", "'hunter2'"],
  ["run(['--token', §])", "'hunter2'"],
  ['connect({token:§})', "'hunter2'"],
  ['run --api-keys §', 'a,hunter2'],
  ['git config --global github.token §'],
  ['ENV API_TOKEN §'],
  ['SSHPASS=§ sshpass -e ssh host'],
  ['OTEL_EXPORTER_OTLP_HEADERS=§ make', 'team=hunter2'],
  ['curl -H "apikey:§" a.test'],
  ['curl https://a.test/bot123456789:§/getMe', noise(35)],
  ['curl "https://a.test/run?code=§"', noise(40)],
  ['echo "machine a.test login me password §" > .netrc'],
  ['echo -n me:§ | base64'],
  ['echo § | vercel env add DB'],
  ['vault kv put secret/db a=§'],
  ['aws ssm put-parameter --name db --value §'],
  ['security add-generic-password -a me -w §'],
  ['redis-cli AUTH §'],
  ['cargo login §'],
  ['dotnet user-secrets set Db §'],
  ['CREATE USER a IDENTIFIED WITH sha2 BY §', "'hunter2'"],
])('redacts %s', (shape, secret = 'hunter2') => {
  expect(redact(shape.replace('§', () => secret))).toBe(shape.replace('§', '[redacted]'));
});

test.each([
  'git commit -m "Fix the token refresh and password reset"',
  'curl -H "Authorization: Bearer $TOKEN" http://localhost:3000/a@b',
  'TOKEN=$(cat file) API_KEY="${KEY}" run --max-tokens 100',
  'git commit -m "auth: fix the login"',
  'grep "token=" a && grep \'PASSWORD=\' b; rm -rf c',
  'docker login --password-stdin -u me',
  'mkdir -p a && ssh -p 22 git@host',
  'git checkout 3f786850e387550fdab836ed7e6dc881de23001b task-runner-for-2-environments',
  'TOKEN_FILE=a.txt MAX_TOKENS=100 SECRET_NAME=db curl -b jar.txt a.test',
  'token = next(words)',
  'sort --key=2 --bypass=1 file',
  '/home/dev/app/src/auth/token.ts',
  'secrets.read: Shows a secret. Ask the user.',
  'curl --key client.pem --key ~/.ssh/id_ed25519 --key /etc/ssl/private/site --key "$DIR/k8s" --key $KEY a.test',
  'aws s3api get-object --key logs/2027/01/app-v2 --key "a1b2c3.tar.gz" --key README',
  'sort --key 2,2n; lookup --key userId --key user_id --key \'{"id": 1}\'',
  '{"key": "name", "tokens": [1, 2], "secrets": [], "max_tokens": 5}',
  'tokens = [next(word) for word in words]',
  "if state not in ('pass', 'skip'): print(f'tokens={count}')",
  'cache drop --key build-',
  'grep \'"tokens": [\' a.json && make',
  'git config --get github.token; cargo login --help',
])('keeps %s', (text) => {
  expect(redact(text)).toBe(text);
});

test.each([
  [`const token = "ghp_${noise(36)}";`, ['GitHub token']],
  [key, ['private key']],
  [JSON.stringify({ key }), ['private key']],
  ['if (pem.startsWith("-----BEGIN PRIVATE KEY-----")) return;', []],
  [`AKIAIOSFODNN7${'EXAMPLE'} ghp_${'x'.repeat(36)}`, []],
])('finds the credentials in text %#', (text, names) => {
  expect([...findSecrets(text)].map(({ name }) => name)).toEqual(names);
});

test.each([
  ["cat > a.txt <<'EOF'\nprivate\nEOF\nnpm test", "cat > a.txt <<'EOF'\n[8 characters left out]\nEOF\nnpm test"],
  ['cat <<EOF | sudo tee /etc/a\nprivate', 'cat <<EOF | sudo tee /etc/a\n[7 characters left out]\n'],
  ['python3 <<EOF\nprint(1)\nEOF', 'python3 <<EOF\nprint(1)\nEOF'],
  [`echo ${'a'.repeat(1e6)}`, `echo ${'a'.repeat(1995)}… [cut from 1000005 characters]`],
  [`${'a '.repeat(990)}ghp_${noise(36)}`, `${'a '.repeat(990)}[redacted]… [cut from 2020 characters]`],
])('keeps an excerpt of command %#', (command, kept) => {
  expect(excerpt(command)).toBe(kept);
});

test('a secret of several words is kept out of a chain, which shows no quotes', () => {
  expect(redact('Through: sh -c x → mysql --password two words -e drop → y\nInstead: Ask.')).toBe(
    'Through: sh -c x → mysql --password [redacted]… → y\nInstead: Ask.',
  );
});
