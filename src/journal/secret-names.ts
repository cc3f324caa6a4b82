import { GAP, OPERAND, type Place, QUOTE, QUOTED, VALUE } from './secret-syntax.ts';

/** What a key is for, if that makes it a secret. */
const KEY_KINDS =
  'api|access|private|secret|auth|signing|encryption|master|license|account|app|application|client|admin|role|subscription|certificate|write';
const SECRET_WORD = `(?:${[
  String.raw`secret(?:_id)?|token|passw(?:or)?d[s\d]?|pass(?:phrase|code)|credentials?|signature|cookie`,
  `(?:${KEY_KINDS})[_-]?keys?|_key|_sk(?![a-z])`,
  // Short words are parts of others, as in `bypass`, so they count alone or after a known word.
  '(?<![a-z])(?:pass|pw|auth|pat|dsn|sig|jwt|psk|otp|salt|creds)',
  '(?:store|key|ssh|db|require|admin|root|user|smtp|mail)p(?:ass|wd?)|masterauth',
  // `pwd` is also the working directory.
  String.raw`[_;-]pwd|pwd(?<![a-z$\{]pwd)(?!["']?[=:] ?["']?/)`,
  'mnemonic|seed[_-]?phrase|code_verifier|bw_session|webhook_url|_webhook|otlp_(?:[a-z]{4,7}_)?headers',
].join('|')})`;
/** What may follow the word in the name of a secret. */
const VARIANT = String.raw`[_-](?:base|base64|b64|value|string|data|prod|dev|live|test|v?\d{1,3})|[_-]?confirm(?:ation)?`;
const SECRET_NAME = `${SECRET_WORD}(?:${VARIANT})?`;
const SETTINGS = 'FILE|PATH|DIR|URL|NAME|ID|TYPE|TTL|LIMIT|COUNT|LENGTH|LEN|SIZE|EXPIRY|TIMEOUT|REGION';
/** A variable in capitals is a secret wherever the word stands in its name, unless the end says what else it holds. */
const SECRET_VARIABLE = String.raw`(?:(?<![A-Z])(?:SECRETS?|TOKEN|PASSW(?:OR)?DS?|API_?KEYS?)(?:_[A-Z\d]{1,20}){0,4}|\bKEY)(?<!_(?:${SETTINGS}))`;
/** The scheme of an authorization, which code may join to the rest with `+`. */
const SCHEME = String.raw`(?:(?:bearer|basic|token|digest|bot|apikey|negotiate|ntlm|oauth|ssws) (?:${QUOTE} ?\+ ?${QUOTE})?)?`;
/** What follows the colon in a sentence such as `auth: fix the login`. */
const PROSE = '[a-z-]{1,20},? [a-z]';
/** What stands between a name and its value in a shell, JSON, YAML, an INI file or code. */
const ASSIGNS = [
  String.raw`(?:\]|%5D)?=(?!=)|:[-=](?=\S)`,
  String.raw`${QUOTE}\]?\s{0,3}[:=]>?\s{0,3}`,
  `: ?str(?:ing)? ?= ?(?=${QUOTE})`,
  String.raw`:(?: {1,3}(?!${PROSE})|\t|\\t|(?=${QUOTE}\w))`,
  String.raw` (?::?=|=>) (?=${QUOTE}|[\w+/-]{0,80}\d)`,
].join('|');
/** In sed's `s/name=old/name=new/` a slash ends each value. */
const IN_SED = String.raw`(?<=["' ;]s/[^/\n]{1,80}(?:/[^/\n]{1,80})?)(?:[^\s/"'\\]|\\.){1,200}(?=/(?:\w{1,60}=[^=/]|g?["';]))`;
const ASSIGNED = `(?:${IN_SED}|${VALUE})`;
/** Words after which a name and its value are two arguments. */
const SETTERS = String.raw`\b(?:setx?|setenv|config|kv put|arg|rclone config (?:create|update)(?: \S{1,99}){1,12}?)(?: --?\w{1,9}){0,3}`;

/** One part of a name: a word or a few in camel case, a number, or a version such as `v2`. */
const NAME_PART = String.raw`(?:[A-Z]?[a-z]{1,20}(?:[A-Z][a-z]{2,20}){0,5}(?:Id)?|[A-Z]{1,20}|[a-z]?\d{1,8}[a-z]{0,3})`;
/** What else is called a key: a file, an object in a bucket, a field, a column to sort by, or a structure. */
const NO_SECRET = String.raw`(?:${QUOTE})?(?:[{[]|(?:~|\.\.?|\$\{?\w{1,40}\}?)/|(?:[^\s"']{0,300}\.[a-z][a-z\d]{0,6}|/?${NAME_PART}(?:[-_/.,:#]${NAME_PART}){0,20}[-_/]?)(?![^\s"'\\;&|)]))`;

const SQL_BEFORE_SECRET = String.raw`password |identified(?: with \w{1,40})? by |password for \S{1,200} ?= ?|pragma (?:re)?key ?= ?`;

const SECRET_HEADER = String.raw`[\w-]{0,60}(?:(?<!idempotency-|websocket-)key|token|secret|auth|authentication|-api|session(?:-id)?|bypass)`;

/** Secrets in a header that is given as an option, where any name that ends as a secret's does counts. */
export const BY_HEADER: Place = {
  hint: /-H|--header/,
  places: [new RegExp(String.raw`((?:-H|--header)[ =]?\\?["']?${SECRET_HEADER}: ?${SCHEME})[^\s"'\\]+`, 'gi')],
};

/** Secrets that are known by the name of their variable, option, field or header. */
export const BY_NAME: Place = {
  hint: new RegExp(`${SECRET_WORD}|key|bearer|identified|x-honeycomb`, 'i'),
  places: [
    new RegExp(String.raw`(["'](?:proxy-)?authorization: ?${SCHEME})[^\n"'\\]+`, 'gi'),
    new RegExp(
      String.raw`(authorization\\?["']?\s{0,3}[:=]\s{0,3}\\?["'\x60]?${SCHEME})(?:[^\s"'\x60\\]|\b\x60\b)+`,
      'gi',
    ),
    /(\b(?:(?:x-[\w-]{0,30}?|api-?|private-|subscription-)(?:key|token|secret|auth):|x-honeycomb-team[:=] ?))[^\s"'\\]+/gi,
    /(\bbearer )(?=[a-z]{0,40}[\d_.-])[\w.~+/=-]{8,}/gi,
    /(\bcookie: ?)[^\n"']+/gi,
    /(<(?:password|secret|token|api_?key)>)[^<\n]{1,300}(?=<\/)/gi,
    /([?&]key=|\s(?:-[dF]|--data|--form) ["']?key=)[^\s"'&]+/g,
    new RegExp(String.raw`(\bpass:)${VALUE}`, 'g'),
    new RegExp(`(${SECRET_NAME}(?:${ASSIGNS}))${ASSIGNED}`, 'gi'),
    new RegExp(`(${SECRET_VARIABLE}(?:=(?!=)|(?<=\\bENV \\w{1,99}) ))${ASSIGNED}`, 'g'),
    new RegExp(String.raw`((?<![\w-])--?(?!no-)[\w-]{0,40}?${SECRET_NAME}${GAP})${OPERAND}`, 'gi'),
    new RegExp(String.raw`(${SETTERS} {1,3}\S{0,80}?${SECRET_NAME}${GAP})${OPERAND}`, 'gi'),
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
    new RegExp(String.raw`(\b(?:${SQL_BEFORE_SECRET}))(?:\\"[^"\n]{1,99}"|'[^'\n]{1,99}')`, 'gi'),
  ],
};

/** A secret's name, up to the bracket that opens a list or a table of values. */
export const BEFORE_COLLECTION = new RegExp(
  String.raw`(?:${SECRET_NAME}s?|stringData)(?:${QUOTE})?\]? ?[:=]>?\s{0,3}(?=[[{(](?!${QUOTE}[\s;&|]))`,
  'gi',
);
