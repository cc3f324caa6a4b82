import { GAP, OPERAND, type Place, QUOTE, QUOTED, VALUE } from './secret-syntax.ts';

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

export const BY_NAME: Place = {
  hint: new RegExp(`${SECRET_WORD}|key|bearer|identified|x-honeycomb`, 'i'),
  places: [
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

/** A secret's name, up to the bracket that opens a list or a table of values. */
export const BEFORE_COLLECTION = new RegExp(
  String.raw`${SECRET_NAME}s?(?:${QUOTE})?\]? ?[:=]>?\s{0,3}(?=[[{(](?!${QUOTE}[\s;&|]))`,
  'gi',
);
