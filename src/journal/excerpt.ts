import { redact } from './redact.ts';

const LIMIT = 2000;
const HEREDOC = /<<-? ?\\?["']?([\w.-]{1,64})/;
const SAVES_INPUT = /\b(?:tee|patch|apply)\b|\bcat\b[^|>]{0,200}>/;

/** What may be kept of a text: no secret, no file written through a here-document, and about 2,000 characters. */
export function excerpt(text: string): string {
  const lean = text.includes('<<') ? withoutFileContents(text) : text;
  if (lean.length <= LIMIT) return redact(lean);
  // A secret that straddles the limit is recognised only if it is seen whole.
  const start = lean.length < 2 * LIMIT ? lean : lean.slice(0, 2 * LIMIT).replace(/\s\S{1,300}$/, '');
  const kept = redact(start).slice(0, LIMIT);
  return `${kept}… [cut from ${text.length} characters]`;
}

function withoutFileContents(command: string): string {
  let kept = '';
  let at = 0;
  while (at < command.length && kept.length < 2 * LIMIT) {
    const end = command.indexOf('\n', at) + 1 || command.length;
    const line = command.slice(at, Math.min(end, at + 2 * LIMIT));
    const delimiter = SAVES_INPUT.test(line) && !line.includes('<<<') ? HEREDOC.exec(line)?.[1] : undefined;
    kept += line;
    at = end;
    if (!delimiter || at === command.length) continue;
    const closing = new RegExp(`^\\t*${delimiter.replaceAll('.', '\\.')}$`, 'gm');
    closing.lastIndex = at;
    const bodyEnd = closing.exec(command)?.index ?? command.length;
    kept += `[${bodyEnd - at} characters left out]\n`;
    at = bodyEnd;
  }
  return kept;
}
