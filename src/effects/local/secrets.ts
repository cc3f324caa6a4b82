import { basename, dirname } from 'node:path';
import { globTest } from '../../core/glob.ts';
import { findSecrets, PASSWORD_IN_ADDRESS } from '../../core/secret-patterns.ts';
import type { Scene } from '../scene.ts';
import type { Step } from '../step.ts';
import { namedTraits, SECRET_NAMES } from './names.ts';

/** A private key, or a name such as `_authToken` or an Authorization header that is given a literal value. */
const FILLED =
  /PRIVATE KEY|(?:token|secret|passw(?:or)?d|_auth|[_-]key|apikey|authorization)["']? ?(?:[=:]|(?<='),(?= ?')) ?["']?(?:(?:bearer|basic)(?: |%20))?(?!process\.|var\.)[\w+/.-]{8}/i;

const SECRET_WORD =
  /(?:^|_)(?:TOKEN|SECRET|PASSWORD|PASSWD|PASS|PASSPHRASE|CREDENTIALS?|APIKEY|PAT|MNEMONIC)(?:_|$)|(?<!CACHE|SORT|PRIMARY|PROJECT|ISSUE)_KEY(?:_(?:BASE|LIVE|PROD|V?\d+))?$|API_KEYS|PGPASSWORD|SSHPASS|._PWD$/;
const ABOUT_A_SECRET =
  /_(?:FILE|PATH|DIR|URL|URI|ID|NAME|ARN|TYPE|COUNT|LIMIT|LENGTH|TTL|RATE|ENABLED)$|(?:PUBLIC|PUBLISHABLE)_|^GOOGLE_APPLICATION_CREDENTIALS$/;
const SUSPECT_NAME =
  /(?:DATABASE|DB|POSTGRES(?:QL)?|MYSQL|MONGO|REDIS|AMQP|BROKER|SMTP)_(?:\w{1,20}_)?UR[LI]|WEBHOOK|DSN$|CONNECTION_STRING$|_(?:AUTH|AUTH_CONFIG|SESSION|COOKIE|HEADERS)$/;

/** Whether a path, absolute or not, is a secret by its name alone. */
export function isSecretName(path: string, home = '/'): boolean {
  return namedTraits(path, home).has('secret');
}

/** Whether a file is a secret, by its name or, where the name leaves it open, by what is in it. */
export function isSecret(path: string, scene: Scene, named = namedTraits(path, scene.locations.home)): boolean {
  if (named.has('secret')) return true;
  const text = named.has('secret-if-filled') && scene.world.text(path);
  return !!text && holdsSecret(text);
}

function holdsSecret(text: string): boolean {
  return FILLED.test(text) || PASSWORD_IN_ADDRESS.test(text) || !findSecrets(text).next().done;
}

/** Whether a glob spells enough of a secret's name to be aimed at it: `.en*` does, and `*.json` does not. */
export function aimsAtSecret(pattern: string, home: string): boolean {
  const last = basename(pattern);
  const spelled = last.startsWith('*') ? '' : last.replace(/\[[^[\]]*\]|[*?]/g, '');
  return (
    spelled.length >= (last.startsWith('.') ? 2 : 3) &&
    SECRET_NAMES.filter(globTest(last)).some((name) => isSecretName(`${dirname(pattern)}/${name}`, home))
  );
}

/** Whether an environment variable's name says that it holds a credential. */
export function isSecretVariable(name: string): boolean {
  // One word in lower case, such as `pass`, is a script's own variable.
  const upper = name.includes('_') ? name.toUpperCase() : name;
  return SECRET_WORD.test(upper) && !ABOUT_A_SECRET.test(upper);
}

/** Whether a variable's name or present value suggests a credential. That is not enough to ask, nor to approve showing it. */
export function mayHoldSecret(name: string, { env }: Scene): boolean {
  return isSecretVariable(name) || SUSPECT_NAME.test(name) || holdsSecret(env[name] ?? '');
}

/** Marks a run whose own code takes a variable from the environment. Without a name it takes them all. */
export function showVariable({ mark, scene }: Step, name: string | undefined): void {
  if (name === undefined) mark('prints-environment');
  else if (isSecretVariable(name)) mark('prints-credentials');
  else if (mayHoldSecret(name, scene)) mark('unsafe');
}
