import { basename, dirname } from 'node:path';
import { globTest } from '../../core/glob.ts';
import { findSecrets } from '../../core/secret-patterns.ts';
import type { Scene } from '../scene.ts';
import { namedTraits, SECRET_NAMES } from './names.ts';

/** A private key, or a name such as `_authToken` or an Authorization header that is given a literal value. */
const FILLED =
  /PRIVATE KEY|(?:token|secret|passw(?:or)?d|_auth|[_-]key|apikey|authorization)["']? ?(?:[=:]|(?<='),(?= ?')) ?["']?(?:(?:bearer|basic)(?: |%20))?(?!process\.|var\.)[\w+/.-]{8}/i;

const SECRET_WORD =
  /(?:^|_)(?:TOKEN|SECRET|PASSWORD|PASSWD|PASS|PASSPHRASE|CREDENTIALS?|APIKEY|PAT)(?:_|$)|_KEY(?:_BASE)?$|PGPASSWORD|^MYSQL_PWD$/;
const ABOUT_A_SECRET =
  /_(?:FILE|PATH|DIR|URL|URI|ID|NAME|ARN|TYPE|COUNT|LIMIT|LENGTH|TTL|RATE|ENABLED)$|(?:PUBLIC|PUBLISHABLE|CACHE|SORT|PRIMARY|PROJECT|ISSUE)_|^GOOGLE_APPLICATION_CREDENTIALS$/;

/** Whether a path, absolute or not, is a secret by its name alone. */
export function isSecretName(path: string, home = '/'): boolean {
  return namedTraits(path, home).has('secret');
}

/** Whether a file is a secret, by its name or, where the name leaves it open, by what is in it. */
export function isSecret(path: string, scene: Scene, named = namedTraits(path, scene.locations.home)): boolean {
  if (named.has('secret')) return true;
  const text = named.has('secret-if-filled') && scene.world.text(path);
  return !!text && (FILLED.test(text) || !findSecrets(text).next().done);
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
  return SECRET_WORD.test(name) && !ABOUT_A_SECRET.test(name);
}

/** Whether a variable is named like an address that often has a password in it. Showing it is not asked about, nor approved. */
export function mayHoldPassword(name: string): boolean {
  return /(?:DATABASE|DB|POSTGRES(?:QL)?|MYSQL|MONGO|REDIS|AMQP|BROKER|SMTP|WEBHOOK)_UR[LI]$|DSN$|CONNECTION_STRING$/.test(
    name,
  );
}
