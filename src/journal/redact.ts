import { PRIVATE_KEY, TOKEN } from '../core/secret-patterns.ts';

const MARK = '[redacted]';

/**
 * A quoted or bare word. A quote before a space or an operator closes an outer string, as in `grep "token=" file`. One
 * that is never closed runs to the end, so no search is ever repeated.
 */
const VALUE = String.raw`(?!\\?["'][\s;&|),])(?:\\"[^"]*"?|"(?:[^"\\]|\\[^])*"?|'[^']*'?)|(?:[^\s"'\\;&|)\x60]|\\[^"])+`;
const SECRET_WORD = `(?:secret|token|passw(?:or)?d|passphrase|(?<![a-z])(?:pass|pw|auth|pat|dsn|sig)|[_-]pwd|credentials?|(?:api|access|private|secret|auth|signing|encryption|master|license|account|app|client|admin|role|subscription)[_-]?key|_key|signature|cookie)`;
const SECRET_NAME = String.raw`${SECRET_WORD}(?:[_-](?:base|base64|b64|value|string|data|prod|dev|live|test|\d{1,3}))?`;
/** What follows the colon in a sentence such as `auth: fix the login`. */
const PROSE = '[a-z-]{1,20},? [a-z]';
/** The rest of one command, as far as an option of it is looked for. */
const OPTIONS = String.raw`\b[^\n;&|]{0,300}?\s`;

/** In each pattern the first group is kept, and the rest of the match is the secret. */
const PLACES: readonly RegExp[] = [
  new RegExp(String.raw`()${PRIVATE_KEY}(?:(?:(?!-----BEGIN)[^])*?-----END [A-Z0-9 ]{0,40}-----|[\w\s+/=:,\\-]*)`, 'g'),
  new RegExp(
    String.raw`()(?:${TOKEN}|\b(?:sk-(?=[\w-]{0,40}\d)|[sr]k_test_|gh[pousr]_|xox[a-z]-)[\w-]{16})[\w-]*`,
    'g',
  ),
  /()(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g,
  /(:\/\/[^\s:/@"']{0,200}:)(?!\d{1,5}\/)[^\s"']{1,300}(?=@[\w[$])/g,
  /(https?:\/\/)[\w.~%-]{16,300}(?=:?@)/g,
  /((?:authorization\\?["']?\s{0,3}[:=]\s{0,3}\\?["']?(?:(?:bearer|basic|token|digest|bot|apikey) )?))[^\s"'\\]+/gi,
  /(\bbearer )(?=[a-z]{0,40}[\d_.-])[\w.~+/=-]{8,}/gi,
  /(\bcookie: ?)[^\n"']+/gi,
  /(\b(?:echo(?: -n)?|printf(?: '%s')?) )(?:"[^"\n]{1,200}"|'[^'\n]{1,200}'|[^\s|]{1,200})(?= ?\|[^\n|;&]{0,200}(?:--password-stdin|--with-token|sudo -S|secret (?:set|put|create)))/g,
  /([?&]key=)[^\s"'&]+/g,
  new RegExp(
    String.raw`(${SECRET_NAME}(?:=(?!=)|\\?["']\s{0,3}[:=]\s{0,3}|: {1,3}(?!${PROSE})| = (?=\\?["'])))(?:${VALUE})`,
    'gi',
  ),
  new RegExp(String.raw`((?<![\w-])--?(?!no-)[\w-]{0,40}?${SECRET_NAME} {1,3})(?![-<>])(?:${VALUE})`, 'gi'),
  new RegExp(String.raw`(\bset {1,3}\S{0,80}?${SECRET_NAME} {1,3})(?![-<>])(?:${VALUE})`, 'gi'),
  /(\b(?:password|identified by) )(?=\\?["'])(?:\\"[^"\n]{1,99}"|'[^'\n]{1,99}')/gi,
  new RegExp(
    String.raw`(\b(?:curl|https?|xh)${OPTIONS}(?:-[a-zA-Z]{0,5}[uUa]|--(?:proxy-)?user)[ =]?["']?[^\s:"']{0,200}:)(?!//)[^\s"']+`,
    'g',
  ),
  new RegExp(String.raw`(\b(?:mysql\w{0,6}|mariadb|7z)${OPTIONS}-p)(?:${VALUE})`, 'g'),
  new RegExp(String.raw`(\b(?:sshpass(?= -p)|login|mongo\w{0,7}|twine)${OPTIONS}-p ?)(?:${VALUE})`, 'g'),
  new RegExp(String.raw`(\bredis-cli${OPTIONS}-a |\b(?:sqlcmd|zip|unzip)${OPTIONS}-P |\bpass:(?=\S))(?:${VALUE})`, 'g'),
  new RegExp(
    String.raw`(\bsecret set${OPTIONS}(?:-b|--body|--value)[ =]|--from-literal[= ][\w.-]{1,99}=)(?:${VALUE})`,
    'g',
  ),
];

/** A value that only names where the secret is, or that cannot be one. */
const HARMLESS = /^\\?["']?(?:\$\{?[A-Za-z_]\w*\}?|\$\(.*|\[redacted\]|true|false|null|)\\?["']?$/;

/** Text with its secrets replaced by a mark, in time linear in its length. */
export function redact(text: string): string {
  let safe = text;
  for (const place of PLACES) safe = safe.replace(place, hide);
  return safe;
}

function hide(match: string, kept: string): string {
  return HARMLESS.test(match.slice(kept.length)) ? match : kept + MARK;
}
