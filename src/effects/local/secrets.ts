import { basename, dirname } from 'node:path';
import { globTest } from '../../core/glob.ts';
import { findSecrets, isFilled } from '../../core/secret-patterns.ts';
import type { Scene } from '../scene.ts';
import type { Step } from '../step.ts';
import { namedTraits, SECRET_NAMES } from './names.ts';

const SECRET_WORD =
  /(?:^|_)(?:TOKEN|SECRET|PASSWORD|PASSWD|PASS|PASSPHRASE|CREDENTIALS?|API_?KEYS?|PAT|MNEMONIC)(?:_|$)|PGPASSWORD|SSHPASS|(?:DB|SQL|ADMIN)_PWD$/;
const SOME_KEY = /_KEY(?:_(?:BASE|LIVE|PROD|V?\d+))?$/;
const NO_SECRET_KEY = /(?:CACHE|SORT|PRIMARY|PROJECT|ISSUE)_/;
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
  return isFilled(text) || !findSecrets(text).next().done;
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
  // Other names in lower case are most often a script's own.
  const upper = /^(?:TF_VAR|npm_config)_/.test(name) ? name.toUpperCase() : name;
  const isNamed = SECRET_WORD.test(upper) || (SOME_KEY.test(upper) && !NO_SECRET_KEY.test(upper));
  return isNamed && !ABOUT_A_SECRET.test(upper);
}

/** Whether a variable's name or present value suggests a credential. That is not enough to ask, nor to approve showing it. */
export function mayHoldSecret(name: string, { env }: Scene): boolean {
  const upper = name.includes('_') ? name.toUpperCase() : name;
  return isSecretVariable(upper) || SUSPECT_NAME.test(upper) || holdsSecret(env[name] ?? '');
}

/** Marks a run whose own code takes a variable from the environment. Without a name it takes them all. */
export function showVariable({ mark, scene }: Step, name: string | undefined): void {
  if (name === undefined) mark('prints-environment');
  else if (isSecretVariable(name)) mark('prints-credentials');
  else if (mayHoldSecret(name, scene)) mark('unsafe');
}
