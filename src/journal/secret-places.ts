import { PRIVATE_KEY, TOKEN } from '../core/secret-patterns.ts';

// Where secrets stand in a text. In each pattern the first group is kept, and the rest of the match is the secret.

/** A string in a shell or in code. One that is never closed runs to the end, so no search is ever repeated. */
export const STRING = String.raw`\\"[^"]*"?|"(?:[^"\\]|\\[^])*"?|\$?'[^']*'?`;
/** A quote before a space or an operator closes an outer string, as in `grep "token=" file`. */
const QUOTED = String.raw`(?!\\?["'][\s;&|),])(?:${STRING})\w*`;
const BARE = String.raw`(?:[^\s"'\\;&|)\x60]|\\[^"])+`;
/** One word of a shell, which may be glued together from quoted and bare parts. */
const VALUE = String.raw`(?:${QUOTED}|${BARE})(?:(?=["']\w)${QUOTED})*`;
/** A word that is no option and no redirect. */
const OPERAND = `(?![-<>])${VALUE}`;
const QUOTE = String.raw`\\?["']`;
/** What parts two words of one command. */
const GAP = String.raw`(?:[ \t]|\\\n){1,40}(?![ \t]|\\\n)`;
/** The rest of one command, as far as an option of it is looked for. */
const OPTIONS = String.raw`\b(?:[^\n;&|]|(?<=\\)\n){0,300}?\s`;

const SECRET_WORD = `(?:secret|token|passw(?:or)?ds?|passphrase|mnemonic|(?<![a-z])(?:pass|pw|auth|pat|dsn|sig|jwt|psk|otp|salt)|[_;-]pwd|(?:store|key|ssh|db|require)pass|masterauth|credentials?|(?:api|access|private|secret|auth|signing|encryption|master|license|account|app|client|admin|role|subscription|certificate)[_-]?keys?|_key|signature|cookie|webhook_url|otlp_(?:[a-z]{4,7}_)?headers)`;
const SECRET_NAME = String.raw`${SECRET_WORD}(?:[_-](?:base|base64|b64|value|string|data|prod|dev|live|test|\d{1,3}))?`;
/** A variable in capitals is a secret wherever the word stands in its name, unless the end says what else it holds. */
const SECRET_VARIABLE = String.raw`(?:(?<![A-Z])(?:SECRETS?|TOKEN|PASSW(?:OR)?DS?|API_?KEYS?)(?:_[A-Z\d]{1,20}){0,4}|\bKEY)(?<!_(?:FILE|PATH|DIR|URL|NAME|ID|TYPE|TTL|LIMIT|COUNT|LENGTH))`;
const SCHEME = '(?:(?:bearer|basic|token|digest|bot|apikey|negotiate|ntlm|oauth|ssws) )?';
/** What follows the colon in a sentence such as `auth: fix the login`. */
const PROSE = '[a-z-]{1,20},? [a-z]';
/** What stands between a name and its value in a shell, JSON, YAML, an INI file or code. */
const ASSIGNS = String.raw`=(?!=)|:[-=](?=\S)|${QUOTE}\]?\s{0,3}[:=]>?\s{0,3}|:(?: {1,3}(?!${PROSE})|\t|\\t|(?=${QUOTE}\w))| (?::?=|=>) (?=${QUOTE}|[\w+/-]{0,80}\d)`;

/** One part of a name: a word or a few in camel case, a number, or a version such as `v2`. */
const NAME_PART = String.raw`(?:[A-Z]?[a-z]{1,20}(?:[A-Z][a-z]{2,20}){0,5}(?:Id)?|[A-Z]{1,20}|[a-z]?\d{1,8}[a-z]{0,3})`;
/** What else is called a key: a file, an object in a bucket, a field, a column to sort by, or a structure. */
const NO_SECRET = String.raw`(?:${QUOTE})?(?:[{[]|(?:~|\.\.?|\$\{?\w{1,40}\}?)/|(?:[^\s"']{0,300}\.[a-z][a-z\d]{0,6}|/?${NAME_PART}(?:[-_/.,:#]${NAME_PART}){0,20}[-_/]?)(?![^\s"'\\;&|)]))`;

/** Programs, each with the option or the words that come before its password. */
const PASSWORD_OPTIONS = [
  [String.raw`mysql\w{0,6}|mariadb|7z`, '-p'],
  ['rar|unrar', '-h?p'],
  [String.raw`sshpass(?= -p)|login|mongo\w{0,7}|twine|useradd|usermod|(?:unlock|create)-keychain`, '-p ?'],
  ['redis-cli', '(?:-a|AUTH|auth) '],
  ['sqlcmd|zip|unzip|ipmitool|mosquitto_[ps]ub', '-P '],
  ['ssh-keygen', '-[NP] '],
  ['openssl|nuget', '-[kK] '],
  ['ldap[a-z]{3,6}|add-(?:generic|internet)-password', '-w '],
  ['htpasswd', String.raw`-[a-zA-Z]{0,4}b[a-zA-Z]{0,4} \S{1,200} \S{1,99} `],
  ['smbclient|rpcclient', String.raw`-U ?[^\s%]{1,99}%`],
  ['lftp', String.raw`-u [^\s,]{1,99},`],
  ['sqlplus', String.raw`\w{1,99}/`],
  ['mysqladmin|nmcli|login', 'password '],
  ['rabbitmqctl', String.raw`(?:add_user|change_password) \S{1,99} `],
  ['curl', String.raw`(?:-b|--cookie) (?=["']?[\w.-]{1,99}=)`],
  ['secret set|put-parameter', '(?:-b|--body|--value)[ =]'],
] as const;
const BEFORE_PASSWORD = PASSWORD_OPTIONS.map(([programs, option]) => String.raw`\b(?:${programs})${OPTIONS}${option}`);
/** Commands that take a secret as their next operand. */
const TAKES_SECRET = String.raw`(?:vault|cargo) login|snyk auth|add-authtoken|encrypt_string|ConvertTo-SecureString|openssl passwd(?: -\w{1,4})?|(?:wpa_passphrase|user-secrets set) \S{1,99}|mc alias set(?: \S{1,200}){3}`;
/** What takes a secret on its standard input. */
const READS_SECRET = '(?:--password-stdin|--with-token|sudo -S|chpasswd|secret (?:set|put|create)|env add)';

/** Patterns that can match only a text in which `hint` is found, which spares most commands most of the searches. */
interface Places {
  readonly hint?: RegExp;
  readonly patterns: readonly RegExp[];
}

const BY_FORM: Places = {
  patterns: [
    new RegExp(
      String.raw`()${PRIVATE_KEY}(?:(?:(?!-----BEGIN)[^])*?-----END [A-Z0-9 ]{0,40}-----|[\w\s+/=:,\\-]*)`,
      'g',
    ),
    new RegExp(
      String.raw`()(?:${TOKEN}|\b(?:sk-(?=[\w-]{0,40}\d)|[sr]k_test_|gh[pousr]_|xox[a-z]-)[\w-]{16})[\w-]*`,
      'g',
    ),
    /()(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g,
    // A reason shortens long commands, which can take away the @ that ends a password.
    /(:\/\/[^\s:/@"']{0,200}:)(?!\d{1,5}\/)(?:[^\s"']{1,300}(?=@[\w[$])|[^\s"'…]{1,300}(?=…))/g,
    /(\w:)[^\s"':]{1,200}(?=@(?:tcp|unix)\()/g,
    /(https?:\/\/)[\w.~%-]{16,300}(?=:?@)/g,
    /(\/bot\d{6,12}:|[?&]code=)[\w%=-]{20,}/g,
  ],
};

const BY_NAME: Places = {
  hint: new RegExp(`${SECRET_WORD}|key|bearer|identified|x-honeycomb`, 'i'),
  patterns: [
    new RegExp(String.raw`(["'](?:proxy-)?authorization: ?${SCHEME})[^\n"'\\]+`, 'gi'),
    new RegExp(String.raw`(authorization\\?["']?\s{0,3}[:=]\s{0,3}\\?["']?${SCHEME})[^\s"'\\]+`, 'gi'),
    /(\b(?:(?:x-[\w-]{0,30}?|api-?|private-|subscription-)(?:key|token|secret|auth):|x-honeycomb-team[:=] ?))[^\s"'\\]+/gi,
    /(\bbearer )(?=[a-z]{0,40}[\d_.-])[\w.~+/=-]{8,}/gi,
    /(\bcookie: ?)[^\n"']+/gi,
    /(<(?:password|secret|token|api_?key)>)[^<\n]{1,300}(?=<\/)/gi,
    /([?&]key=)[^\s"'&]+/g,
    new RegExp(`(${SECRET_NAME}(?:${ASSIGNS}))${VALUE}`, 'gi'),
    new RegExp(`(${SECRET_VARIABLE}(?:=(?!=)|(?<=\\bENV \\w{1,99}) ))${VALUE}`, 'g'),
    new RegExp(String.raw`((?<![\w-])--?(?!no-)[\w-]{0,40}?${SECRET_NAME}${GAP})${OPERAND}`, 'gi'),
    new RegExp(String.raw`(\b(?:setx?|config(?: --\w{1,9})?) {1,3}\S{0,80}?${SECRET_NAME}${GAP})${OPERAND}`, 'gi'),
    new RegExp(String.raw`((?<![\w-])--?key(?:=|${GAP})|"key\\?": ?)(?!${NO_SECRET})${OPERAND}`, 'g'),
    // A name and its value as two fields, two arguments, or two lines. Looking back for the name is the faster way.
    new RegExp(
      String.raw`(value(?<=${SECRET_NAME}(?:${QUOTE})?,\s{0,40}(?:${QUOTE})?(?:parameter)?value)(?:${QUOTE})? ?[:=] ?)${VALUE}`,
      'gi',
    ),
    new RegExp(
      String.raw`((?:\w\(${QUOTE}|["']--)[\w-]{0,40}?${SECRET_NAME}${QUOTE}, ?)(?=${QUOTE}[^-])${QUOTED}`,
      'gi',
    ),
    new RegExp(String.raw`(:\n(?<=${SECRET_NAME}s?:\n) {0,40}- )[^\n"']*(?:\n {0,40}- [^\n"']*)*`, 'gi'),
    /(\b(?:password|identified(?: with \w{1,40})? by) )(?=\\?["'])(?:\\"[^"\n]{1,99}"|'[^'\n]{1,99}')/gi,
  ],
};

const CLIENTS = 'curl|https?|xh';

const BY_PROGRAM: Places = {
  hint: new RegExp(
    String.raw`\b(?:${PASSWORD_OPTIONS.map(([programs]) => programs).join('|')}|${TAKES_SECRET}|${CLIENTS}|pass:|vault|base64)|${READS_SECRET}|--from-literal`,
  ),
  patterns: [
    new RegExp(
      String.raw`(\b(?:echo(?: -n)?|printf(?: '%s')?) )(?:"[^"\n]{1,200}"|'[^'\n]{1,200}'|[^\s|]{1,200})(?= ?\|[^\n|;&]{0,200}${READS_SECRET})`,
      'g',
    ),
    /(\b(?:echo -n|printf) ["']?[\w.@-]{1,99}:)[^\s"'|]{1,200}(?=["']? ?\| ?base64)/g,
    new RegExp(`(${READS_SECRET}${OPTIONS}<<< ?)${VALUE}`, 'g'),
    new RegExp(
      String.raw`(\b(?:${CLIENTS})${OPTIONS}(?:-[a-zA-Z]{0,5}[uUa]|--(?:proxy-)?user)[ =]?["']?[^\s:"']{0,200}:)(?!//)[^\s"']+`,
      'g',
    ),
    new RegExp(String.raw`(\bcurl${OPTIONS}(?:-u|--user) ["']?)[\w-]{1,200}(?=:(?:[\s"']|$))`, 'g'),
    new RegExp(`(${BEFORE_PASSWORD.join('|')})${VALUE}`, 'g'),
    new RegExp(String.raw`(\b(?:${TAKES_SECRET}) )${OPERAND}`, 'g'),
    new RegExp(
      String.raw`(\bpass:|--from-literal[= ][\w.-]{1,99}=|=(?<=\bvault (?:kv (?:put|patch)|write) [^\n;&|]{1,300}))${VALUE}`,
      'g',
    ),
  ],
};

export const PLACES: readonly Places[] = [BY_FORM, BY_NAME, BY_PROGRAM];

/** A secret's name, up to the bracket that opens a list or a table of values. */
export const BEFORE_COLLECTION = new RegExp(
  String.raw`${SECRET_NAME}s?(?:${QUOTE})?\]? ?[:=]>?\s{0,3}(?=[[{(](?!${QUOTE}[\s;&|]))`,
  'gi',
);
