import { PRIVATE_KEY, TOKEN } from '../core/secret-patterns.ts';

const MARK = '[redacted]';
/** The line of a reason that leads from the typed command to an effect. */
const CHAIN = /^Through: .*/gm;

/**
 * A quote before a space or an operator closes an outer string, as in `grep "token=" file`. One that is never closed
 * runs to the end, so no search is ever repeated.
 */
const QUOTED = String.raw`(?!\\?["'][\s;&|),])(?:\\"[^"]*"?|"(?:[^"\\]|\\[^])*"?|\$?'[^']*'?)\w*`;
const BARE = String.raw`(?:[^\s"'\\;&|)\x60]|\\[^"])+`;
/** One word of a shell, which may be glued together from quoted and bare parts. */
const VALUE = String.raw`(?:${QUOTED}|${BARE})(?:(?=["']\w)${QUOTED})*`;
/** What parts two words of one command. */
const GAP = String.raw`(?:[ \t]|\\\n){1,40}(?![ \t]|\\\n)`;
const SECRET_WORD = `(?:secret|token|passw(?:or)?d|passphrase|(?<![a-z])(?:pass|pw|auth|pat|dsn|sig|jwt)|[_;-]pwd|(?:store|key)pass|credentials?|(?:api|access|private|secret|auth|signing|encryption|master|license|account|app|client|admin|role|subscription)[_-]?key|_key|signature|cookie)`;
const SECRET_NAME = String.raw`${SECRET_WORD}(?:[_-](?:base|base64|b64|value|string|data|prod|dev|live|test|\d{1,3}))?`;
/** A variable in capitals is a secret wherever the word stands in its name, unless the end says what else it holds. */
const SECRET_VARIABLE = String.raw`(?:(?<![A-Z])(?:SECRETS?|TOKEN|PASSW(?:OR)?DS?|API_?KEYS?)(?:_[A-Z\d]{1,20}){0,4}|\bKEY)(?<!_(?:FILE|PATH|DIR|URL|NAME|ID|TYPE|TTL|LIMIT|COUNT|LENGTH))`;
const SCHEME = '(?:(?:bearer|basic|token|digest|bot|apikey|negotiate|ntlm|oauth|ssws) )?';
/** What follows the colon in a sentence such as `auth: fix the login`. */
const PROSE = '[a-z-]{1,20},? [a-z]';
/** The rest of one command, as far as an option of it is looked for. */
const OPTIONS = String.raw`\b(?:[^\n;&|]|(?<=\\)\n){0,300}?\s`;
/** What stands between a name and its value in a shell, JSON, YAML, an INI file or code. */
const ASSIGNS = String.raw`=(?!=)|:[-=](?=\S)|\\?["']\]?\s{0,3}[:=]>?\s{0,3}|: {1,3}(?!${PROSE})| (?::?=|=>) (?=\\?["']|[\w+/-]{0,80}\d)`;
/** Programs, each with the option that takes its password. */
const PASSWORD_OPTIONS = [
  [String.raw`mysql\w{0,6}|mariadb|7z`, '-p'],
  [String.raw`sshpass(?= -p)|login|mongo\w{0,7}|twine`, '-p ?'],
  ['redis-cli', '-a '],
  ['sqlcmd|zip|unzip', '-P '],
  ['ssh-keygen', '-[NP] '],
  ['openssl', '-[kK] '],
  ['ldap[a-z]{3,6}', '-w '],
  ['htpasswd', String.raw`-[a-zA-Z]{0,4}b[a-zA-Z]{0,4} \S{1,200} \S{1,99} `],
  ['smbclient|rpcclient', String.raw`-U ?[^\s%]{1,99}%`],
  ['curl', String.raw`(?:-b|--cookie) (?=["']?[\w.-]{1,99}=)`],
  ['secret set', '(?:-b|--body|--value)[ =]'],
].map(([programs, option]) => String.raw`\b(?:${programs})${OPTIONS}${option}`);
/** What takes a secret on its standard input. */
const READS_SECRET = '(?:--password-stdin|--with-token|sudo -S|chpasswd|secret (?:set|put|create))';

/** In each pattern the first group is kept, and the rest of the match is the secret. */
const PLACES: readonly RegExp[] = [
  new RegExp(String.raw`()${PRIVATE_KEY}(?:(?:(?!-----BEGIN)[^])*?-----END [A-Z0-9 ]{0,40}-----|[\w\s+/=:,\\-]*)`, 'g'),
  new RegExp(
    String.raw`()(?:${TOKEN}|\b(?:sk-(?=[\w-]{0,40}\d)|[sr]k_test_|gh[pousr]_|xox[a-z]-)[\w-]{16})[\w-]*`,
    'g',
  ),
  /()(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g,
  // A reason shortens long commands, which can take away the @ that ends a password.
  /(:\/\/[^\s:/@"']{0,200}:)(?!\d{1,5}\/)(?:[^\s"']{1,300}(?=@[\w[$])|[^\s"'…]{1,300}(?=…))/g,
  /(\w:)[^\s"':]{1,200}(?=@(?:tcp|unix)\()/g,
  /(https?:\/\/)[\w.~%-]{16,300}(?=:?@)/g,
  new RegExp(String.raw`(["'](?:proxy-)?authorization: ?${SCHEME})[^\n"'\\]+`, 'gi'),
  new RegExp(String.raw`(authorization\\?["']?\s{0,3}[:=]\s{0,3}\\?["']?${SCHEME})[^\s"'\\]+`, 'gi'),
  /(\b(?:x-[\w-]{0,30}?|api-|private-)(?:key|token|secret|auth):)[^\s"'\\]+/gi,
  /(\bbearer )(?=[a-z]{0,40}[\d_.-])[\w.~+/=-]{8,}/gi,
  /(\bcookie: ?)[^\n"']+/gi,
  new RegExp(
    String.raw`(\b(?:echo(?: -n)?|printf(?: '%s')?) )(?:"[^"\n]{1,200}"|'[^'\n]{1,200}'|[^\s|]{1,200})(?= ?\|[^\n|;&]{0,200}${READS_SECRET})`,
    'g',
  ),
  new RegExp(`(${READS_SECRET}${OPTIONS}<<< ?)${VALUE}`, 'g'),
  /(<(?:password|secret|token|api_?key)>)[^<\n]{1,300}(?=<\/)/gi,
  /([?&]key=)[^\s"'&]+/g,
  new RegExp(`(${SECRET_NAME}(?:${ASSIGNS}))${VALUE}`, 'gi'),
  new RegExp(`(${SECRET_VARIABLE}=(?!=))${VALUE}`, 'g'),
  new RegExp(String.raw`((?<![\w-])--?(?!no-)[\w-]{0,40}?${SECRET_NAME}${GAP})(?![-<>])${VALUE}`, 'gi'),
  new RegExp(String.raw`(\bsetx? {1,3}\S{0,80}?${SECRET_NAME}${GAP})(?![-<>])${VALUE}`, 'gi'),
  /(\b(?:password|identified by) )(?=\\?["'])(?:\\"[^"\n]{1,99}"|'[^'\n]{1,99}')/gi,
  new RegExp(
    String.raw`(\b(?:curl|https?|xh)${OPTIONS}(?:-[a-zA-Z]{0,5}[uUa]|--(?:proxy-)?user)[ =]?["']?[^\s:"']{0,200}:)(?!//)[^\s"']+`,
    'g',
  ),
  new RegExp(String.raw`(\bcurl${OPTIONS}(?:-u|--user) ["']?)[\w-]{1,200}(?=:(?:[\s"']|$))`, 'g'),
  new RegExp(`(${PASSWORD_OPTIONS.join('|')})${VALUE}`, 'g'),
  new RegExp(String.raw`(\bpass:|\bvault login (?!-)|--from-literal[= ][\w.-]{1,99}=)${VALUE}`, 'g'),
];

/** A value that only names where the secret is, or that cannot be one. */
const HARMLESS = /^\\?["']?(?:\$\{?[A-Za-z_]\w*\}?|\$\(.*|\[redacted\]|true|false|null|)\\?["']?$/;

/** Text with its secrets replaced by a mark, in time linear in its length. */
export function redact(text: string): string {
  let safe = text;
  for (const place of PLACES) safe = safe.replace(place, hide);
  return safe.includes(MARK) ? safe.replace(CHAIN, cutLinks) : safe;
}

/** A chain's commands have lost their quotes, so nothing tells where a secret ends: each is cut at its first. */
function cutLinks(chain: string): string {
  return chain
    .split(' → ')
    .map((link) => link.replace(/(?<=\[redacted\]).+/, '…'))
    .join(' → ');
}

function hide(match: string, kept: string): string {
  return HARMLESS.test(match.slice(kept.length)) ? match : kept + MARK;
}
