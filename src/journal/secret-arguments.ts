import { OPERAND, OPTIONS, type Place, VALUE } from './secret-syntax.ts';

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

const CLIENTS = 'curl|https?|xh';

export const BY_PROGRAM: Place = {
  hint: new RegExp(
    String.raw`\b(?:${PASSWORD_OPTIONS.map(([programs]) => programs).join('|')}|${TAKES_SECRET}|${CLIENTS}|pass:|vault|base64)|${READS_SECRET}|--from-literal`,
  ),
  places: [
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
