import { GAP, OPERAND, OPTIONS, type Place, VALUE, WORD } from './secret-syntax.ts';

type Row = readonly [programs: string, beforeSecret: string];

// A folder named `login` and a container named `http` are no programs.
const LOGIN = 'login(?<!/login)';
const HTTP_CLIENTS = '(?:curl|https?|xh)(?!:)(?<!--name [a-z]{2,5})';
const REDIS = '(?:redis|valkey|keydb)-(?:cli|benchmark)';
const SNMP = 'snmp[a-z]{3,8}';
/** `-p 80:80` publishes a port. */
const NO_PORTS = String.raw`(?!(?:[\d.]{7,15}:)?\d{2,5}:\d{2,5}\s)`;
/** A short option, whose value may be attached. */
const short = (letters: string) => `-[${letters}](?:${GAP})?${NO_PORTS}`;

/** Programs, each with the option or the words that come before its secret, anywhere in the command. */
const SECRET_OPTIONS: readonly Row[] = [
  [String.raw`mysql\w{0,6}|mariadb|7z[arz]?`, `-p${NO_PORTS}`],
  ['rar|unrar', '-h?p'],
  [`sshpass(?= -p)|${LOGIN}|useradd|usermod|(?:unlock|create)-keychain|altool|az (?:sql|mysql|postgres)`, short('p')],
  [String.raw`mongo\w{0,7}|cqlsh|cypher-shell|beeline|couchbase-cli|rabbitmqadmin|supabase (?:link|db)`, short('p')],
  ['twine|(?:poetry|uv|vsce|ovsx) publish|nuget (?:add|update)|set-password', short('p')],
  ['sqlcmd|bcp|zip|unzip|ipmitool|mosquitto_[ps]ub|ssh-keygen|security import', short('P')],
  ['influx', '-p '],
  ['(?:influx|codecov|vercel|fly|flyctl|k3s (?:agent|server)|doctl auth|glab auth login|uv publish)(?= )', '-t '],
  [`${REDIS}|hatch publish`, '-a '],
  [REDIS, `(?:AUTH|auth) (?:${WORD} (?=${OPERAND}))?`],
  [REDIS, String.raw`(?:SETUSER|setuser)${OPTIONS}(?=\\>|["']>)`],
  ['ssh-keygen', short('N')],
  ['openssl|nuget|set-key-partition-list', '-[kK] '],
  ['openssl', '-hmac '],
  ['ldap[a-z]{3,6}|add-(?:generic|internet)-password', short('w')],
  ['ldappasswd|slappasswd', short('s')],
  [SNMP, short('cA')],
  [SNMP, short('X')],
  ['pdf(?:to[a-z]{2,5}|info|images)', '-[uo]pw '],
  ['xfreerdp|signtool', '/p[: ]'],
  ['net use', `/user:${WORD} (?!/)`],
  ['smbclient|rpcclient', String.raw`-U ?[^\s%]{1,99}%`],
  ['lftp', String.raw`-u [^\s,]{1,99},`],
  ['etcdctl|ab|hey', String.raw`(?:--user[ =]|-[aAP] )[\w.@-]{1,99}:`],
  ['sqlplus|expdp|impdp|sqlldr|rman', String.raw`\w{1,99}/`],
  [`mysqladmin|nmcli|${LOGIN}`, 'password '],
  ['nmcli', String.raw`[\w-]{1,30}\.psk `],
  ['rabbitmqctl', `(?:add_user|change_password|authenticate_user) ${WORD} `],
  ['curl', String.raw`(?:-b|--cookie) (?=["']?[\w.-]{1,99}=)`],
  ['curl', String.raw`(?:-E|--cert) [^\s:]{2,200}:`],
  ['https?|xh', `(?:-A|--auth-type)[ =]bearer${OPTIONS}-a `],
  ['secret set|put-parameter', `(?:${short('b')}|--(?:body|value)[ =])`],
  ['glab variable (?:set|update)', `(?:${short('v')}|--value[ =])`],
  ['gitlab-runner register', short('rt')],
  ['bw', '--session[ =]'],
  ['hash-password', `(?:${short('p')}|--plaintext[ =])`],
  ['mvnw?|gradlew?|sonar-scanner', String.raw`-Dsonar\.login=`],
];

/** Commands, each with the operands before its secret. `<name>` is any word, and options may stand at each space. */
const SECRET_OPERANDS: readonly Row[] = [
  ['(?:vault|bao|cargo|wandb) login|(?:vault|bao) operator unseal|snyk auth|bw unlock|rclone obscure', ''],
  ['add-authtoken|ngrok authtoken|nuget set[aA]pi[kK]ey|cloudflared service install', ''],
  ['encrypt_string|ConvertTo-SecureString|set-initial-password|reset-admin-password', ''],
  ['openssl passwd|mkpasswd', '(?: (?:-m|-S|-salt) <value>){0,2}'],
  ['wpa_passphrase|user-secrets set|cf auth|drush (?:user:password|upwd)', ' <name>'],
  ['htpasswd|mosquitto_passwd', `(?=${OPTIONS}-[a-zA-Z]{0,4}b)(?: <file>)? <user>`],
  ['mc (?:alias set|config host add)', ' <alias> <url> <user>'],
  ['setairportnetwork', ' <device> <network>'],
  ['pulumi config set', String.raw`(?=${OPTIONS}--secret\b) <name>`],
  [
    '(?:poetry|composer) config',
    String.raw` (?:(?:pypi-token|git(?:hub|lab)-(?:oauth|token)|bearer)\.<host>|http-basic\.<host> <user>)`,
  ],
  ['bundle config', String.raw`(?: set)? (?!(?:build|local|mirror|gem)\.)(?=[\w-]{1,60}\.)<host>`],
  ['qpdf', `${OPTIONS}--encrypt`],
  ['qpdf', `${OPTIONS}--encrypt <password>`],
];
/** Options between operands. Only a number or a URL can be told to be an option's value. */
const SWITCHES = String.raw`(?:${GAP}-[\w-]{1,30}(?:=${WORD}|${GAP}(?:\d{1,3}|https?://${WORD}))?){0,6}${GAP}`;
const operands = (synopsis: string) => `${synopsis} `.replaceAll(' ', SWITCHES).replace(/<[a-z]+>/g, `(?!-)${WORD}`);

/** Commands in which the value of each `NAME=value` is a secret. */
const SETS_SECRETS = '(?:vault|bao) (?:kv (?:put|patch)|write)|secrets set|functions:config:set';

const anyOf = (programs: string) => new RegExp(String.raw`\b(?:${programs})\b`);

function whereNamed(programs: string, ...patterns: string[]) {
  return { programs, hint: anyOf(programs), places: patterns.map((pattern) => new RegExp(pattern, 'g')) };
}

const COMMANDS = [
  ...SECRET_OPTIONS.map(([programs, option]) =>
    whereNamed(programs, String.raw`(\b(?:${programs})${OPTIONS}${option})${VALUE}`),
  ),
  ...SECRET_OPERANDS.map(([programs, synopsis]) =>
    whereNamed(programs, String.raw`(\b(?:${programs})${operands(synopsis)})${OPERAND}`),
  ),
  whereNamed(SETS_SECRETS, String.raw`(=(?<=\b(?:${SETS_SECRETS}) [^\n;&|]{1,300}))${VALUE}`),
  whereNamed(
    HTTP_CLIENTS,
    String.raw`(\b${HTTP_CLIENTS}${OPTIONS}(?:-[a-zA-Z]{0,5}[uUa]|--(?:proxy-)?user)[ =]?["']?[^\s:"']{0,200}:)(?!//)[^\s"']+`,
    String.raw`(\bcurl${OPTIONS}(?:-u|--user) ["']?)[\w-]{1,200}(?=:(?:[\s"']|$))`,
    String.raw`(\bcurl${OPTIONS}(?:-x|--proxy) ["']?[\w.-]{1,99}:)(?!//)[^\s"']{1,200}(?=@)`,
  ),
  whereNamed('from-literal', String.raw`(--from-literal[= ][\w.-]{1,99}=)${VALUE}`),
  whereNamed('pgpass', String.raw`((?<![^\s"'])(?:[\w.*-]{1,99}:)(?:\d{1,5}|\*):(?:[\w.*-]{1,99}:){2})[^\s"']+`),
];

/** Secrets that are known by the program that is given them. */
export const BY_PROGRAM: Place = {
  hint: anyOf(COMMANDS.map(({ programs }) => programs).join('|')),
  places: COMMANDS,
};

/** What takes a secret on its standard input. */
const READS_SECRET = `(?:${[
  '--password-stdin|--with-token|--passphrase-fd[ =]0',
  String.raw`sudo -[a-zA-Z]{0,3}S|chpasswd|(?<![\w/])(?:(?:smb)?passwd|kinit|cryptsetup)\b`,
  'secrets? (?:set|put|create|versions add)|env add',
].join('|')})`;
/** A command that prints its arguments, with its options or a format that holds no text of its own. */
const PRINTS = String.raw`\b(?:echo(?: -[neE]{1,2}){0,2}|printf(?: ["']?(?:%s|\\{1,2}n|:){1,8}["']?)?) `;

/** Secrets that are piped into a program. */
export const BY_INPUT: Place = {
  hint: new RegExp(`${READS_SECRET}|base64`),
  places: [
    new RegExp(
      String.raw`(${PRINTS})(?:(?:${WORD} ){0,5}${WORD}|[^\s|]{1,200})(?= ?\|[^\n|;&]{0,200}${READS_SECRET})`,
      'g',
    ),
    /(\b(?:echo -n|printf) ["']?[\w.@-]{1,99}:)[^\s"'|]{1,200}(?=["']? ?\| ?base64)/g,
    new RegExp(`(${READS_SECRET}${OPTIONS}<<< ?)${VALUE}`, 'g'),
  ],
};
