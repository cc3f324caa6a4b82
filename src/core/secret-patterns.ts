/**
 * Credentials that can be told by their form alone. Every repeat is bounded, so a search takes linear time, and no
 * pattern has a capturing group.
 */
const TOKEN_FORMATS: readonly (readonly [name: string, pattern: RegExp])[] = [
  ['AWS access key', /(?:AKIA|ASIA)[A-Z0-9]{16}\b/],
  ['GitHub token', /gh[pousr]_[A-Za-z0-9]{36,255}|github_pat_\w{50,255}/],
  ['GitLab token', /gl(?:pat|ptt|rt|dt|cbt)-[\w.-]{20,255}/],
  ['Anthropic key', /sk-ant-[a-z]{2,8}\d{2}-[\w-]{32,255}/],
  ['OpenAI key', /sk-(?:proj|svcacct|admin)-[\w-]{40,255}|sk-[A-Za-z0-9]{48}\b/],
  ['OpenRouter key', /sk-or-v1-[a-f0-9]{64}/],
  ['Stripe key', /[sr]k_live_[A-Za-z0-9]{20,255}|whsec_[A-Za-z0-9+/]{32,255}/],
  ['Slack token', /xox[abeprs]-\d{1,20}-[A-Za-z0-9-]{10,255}|xapp-\d-[A-Za-z0-9-]{30,255}/],
  ['Slack webhook', /hooks\.slack\.com\/(?:services|workflows|triggers)\/[A-Z0-9]{8,14}\/[A-Za-z0-9/]{24,99}/],
  ['Discord webhook', /discord(?:app)?\.com\/api\/webhooks\/\d{16,22}\/[\w-]{60,99}/],
  ['Google key', /AIza[\w-]{35}|GOCSPX-[\w-]{28}|ya29\.[\w-]{50,2000}/],
  ['npm token', /npm_[A-Za-z0-9]{36}\b/],
  ['PyPI token', /pypi-AgE[\w-]{50,500}/],
  ['RubyGems key', /rubygems_[a-f0-9]{48}/],
  ['Docker token', /dckr_[po]at_[\w-]{27,64}/],
  ['Hugging Face token', /hf_[A-Za-z0-9]{34}\b/],
  ['Groq key', /gsk_[A-Za-z0-9]{52}\b/],
  ['SendGrid key', /SG\.[\w-]{22}\.[\w-]{43}/],
  ['DigitalOcean token', /do[opr]_v1_[a-f0-9]{64}/],
  ['Shopify token', /shp(?:at|ca|pa|ss)_[a-fA-F0-9]{32}/],
  ['Supabase key', /sbp_[a-f0-9]{40}|sb_secret_[\w-]{30,64}/],
  ['Vault token', /hv[sb]\.[\w-]{24,500}/],
  ['Doppler token', /dp\.(?:pt|st|sa|ct)\.[\w.-]{40,99}/],
  ['Databricks token', /dapi[a-f0-9]{32}\b/],
  ['Grafana token', /glsa_\w{41}|glc_[A-Za-z0-9+/]{32,400}/],
  ['Linear key', /lin_api_[A-Za-z0-9]{40}/],
  ['Atlassian token', /ATATT3[\w=-]{100,255}/],
  ['Sentry token', /sntry[su]_[\w+/=]{60,400}/],
  ['Tailscale key', /tskey-[a-z]{3,8}-[A-Za-z0-9-]{30,99}/],
  ['Azure storage key', /AccountKey=[A-Za-z0-9+/]{86}==/],
  ['age key', /AGE-SECRET-KEY-1[A-Z0-9]{58}/],
];

/** The source of a pattern for a token of any known format. */
export const TOKEN = `\\b(?:${TOKEN_FORMATS.map(([, pattern]) => pattern.source).join('|')})`;

/** The source of a pattern for the line that opens a private key. */
export const PRIVATE_KEY = '-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----';

// Code that handles keys names the opening line too, so key material has to follow it.
const KEY_WITH_MATERIAL = `${PRIVATE_KEY}[^]{0,120}?[A-Za-z0-9+/]{60}`;
const SECRET = new RegExp(`${TOKEN}|${KEY_WITH_MATERIAL}`, 'g');
const PLACEHOLDER = /example|placeholder|your[_-]|redacted|x{8}|0{12}|\*{4}/i;

/** Each credential in a text: its kind, and where it starts. Documentation's placeholders are passed over. */
export function* findSecrets(text: string): Generator<{ name: string; index: number }> {
  for (const { 0: found, index } of text.matchAll(SECRET)) {
    if (found.startsWith('-----')) yield { name: 'private key', index };
    else if (!PLACEHOLDER.test(found)) yield { name: formatOf(found), index };
  }
}

function formatOf(token: string): string {
  return TOKEN_FORMATS.find(([, pattern]) => pattern.exec(token)?.index === 0)?.[0] ?? 'token';
}

const PASSWORD_IN_ADDRESS = /:\/\/[^\s/:@]{1,99}:[^\s/@$]{1,255}@(?!localhost|127\.)/i;
const SECRET_NAME = '(?:token|secret(?:_?key)?|passw(?:or)?d|_pass|_auth|[_-]key|apikey|authorization)(?:_base)?';
/** With nothing on either side of a colon, as in `artisan secret:generate`, it is a task's name. */
const IS_GIVEN = `(?:["']? {0,9}=|["'] ?:|:(?=[ "'])|' ?,(?= ?')) {0,9}["']?(?:(?:bearer|basic)(?: |%20))?`;
const NO_VALUE = String.raw`process\.|var\.|your[_-]|(?:password|bearer|basic)\b`;
const LITERAL_SECRET = new RegExp(String.raw`PRIVATE KEY|${SECRET_NAME}${IS_GIVEN}(?!${NO_VALUE})[\w+/.-]{7}`, 'i');

/** Whether a text has a private key, or a literal value for a secret's name or in the address of another machine. */
export function isFilled(text: string): boolean {
  return LITERAL_SECRET.test(text) || PASSWORD_IN_ADDRESS.test(text);
}
