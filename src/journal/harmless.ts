import { OPTIONS } from './secret-syntax.ts';

/** Values that only tell where a secret is, or that cannot be one. */
const ANYWHERE = [
  String.raw`\$\{?[A-Za-z_]\w*\}?|\$\{#?[A-Za-z_][\w.]*\}|\$\{\w+:\+[a-z]{0,9}\}|\$\(.*`,
  String.raw`\[redacted\]|`,
  '[Tt]rue|[Ff]alse|null|[Nn]one|undefined|yes|no|on|off',
  // A longer number may be a PIN.
  String.raw`\d{1,2}`,
  // Base64 can start with a slash too, so a path needs a known start or a known end.
  String.raw`(?:~|\.\.?|\$HOME|/(?:home|Users|root|etc|run|tmp|var|opt|usr|mnt|srv))/[\w./-]*`,
  String.raw`[\w./-]{1,200}\.(?:pem|crt|pub|p12|json|ya?ml|txt|csv)`,
  String.raw`(?:Bearer|Basic) ?|\(?\.[*+]`,
];
const HARMLESS = new RegExp(
  String.raw`^\\?["']?(?:${ANYWHERE.join('|')})\\?["']?$|^(?:\[\]|\{\}|\[redacted\])[,}\]]*$`,
);

/** A commit message from its start, with nothing in it that the shell would run. */
const MESSAGE = String.raw`\bgit commit${OPTIONS}-a?m (?:"(?:\$\(cat <<)?[^"$\x60]{0,500}|'[^']{0,500})`;

/** Values that are no secret in one place, each with the text that stands right before it. */
const IN_CONTEXT = (
  [
    [/^\d{1,7}$/, String.raw`(?<![a-z])(?:max|min|num)[\w-]{0,20}tokens?[ =]`],
    [/^(?:string|str|number|boolean)[,>]?$/, ': '],
    [/^(?:include|omit|same-origin)$|^["'](?:include|omit|same-origin)["']$/, 'credentials: ?'],
    [/^for$/i, 'set password '],
    [/^[a-z][a-z\d_-]{0,19}$/, '(?:sort|partition|foreign|cache)[_-]key[ =]'],
    // These programs take a secret's name here.
    [/^[\w=,./-]+$/, String.raw`\b(?:gcloud secrets|docker buildx?)${OPTIONS}--secret[ =]`],
    [/^[\w.-]+$/, 'existingSecret=|--show-token |pulumi config set --secret '],
    [/^[a-z]{1,12}(?: [A-Za-z]{1,12})*[.,]?$/, `${MESSAGE} `],
  ] as const
).map(([value, before]) => ({ value, before: new RegExp(`(?<=${before})`, 'iy') }));

/** Whether `value`, which stands at `start` of `text` in a secret's place, can be shown all the same. */
export function mayBeKept(value: string, text: string, start: number): boolean {
  return (
    HARMLESS.test(value) ||
    IN_CONTEXT.some((context) => {
      context.before.lastIndex = start;
      return context.value.test(value) && context.before.test(text);
    })
  );
}
