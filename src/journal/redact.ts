import { mayBeKept } from './harmless.ts';
import { BEFORE_COLLECTION } from './secret-names.ts';
import { PLACES } from './secret-places.ts';
import { type Place, STRING } from './secret-syntax.ts';

const MARK = '[redacted]';
/** The line of a reason that leads from the typed command to an effect. */
const CHAIN = /^Through: .*/gm;
const BRACKETS = new RegExp(String.raw`${STRING}|([[{(])|([\]})])`, 'g');

/** Text with its secrets replaced by a mark, in time linear in its length. */
export function redact(text: string): string {
  const safe = PLACES.reduce(hideAt, /[:=>]\s{0,3}[[{(]/.test(text) ? hideCollections(text) : text);
  return safe.includes(MARK) ? safe.replace(CHAIN, cutLinks) : safe;
}

function hideAt(text: string, place: Place): string {
  if (place instanceof RegExp) return text.replace(place, hide);
  return place.hint.test(text) ? place.places.reduce(hideAt, text) : text;
}

function hide(match: string, kept: string, index: number, text: string): string {
  return mayBeKept(match.slice(kept.length), text, index + kept.length) ? match : kept + MARK;
}

/** Hides each list or table that has a secret's name, however it is nested. */
function hideCollections(text: string): string {
  let safe = '';
  let done = 0;
  for (const { 0: name, index } of text.matchAll(BEFORE_COLLECTION)) {
    const start = index + name.length;
    if (start < done) continue;
    const end = endOfCollection(text, start);
    const collection = text.slice(start, end);
    // In code only strings are data: `tokens = [a, b]` and `tokens={n}` name variables. Numbers alone are no secret.
    const isCode = name.includes(' = ') || (name.endsWith('=') && collection.startsWith('{'));
    const holdsData = (isCode ? /["']/ : /[a-z]/i).test(collection);
    safe += text.slice(done, start) + (holdsData ? MARK : collection);
    done = end;
  }
  return safe + text.slice(done);
}

function endOfCollection(text: string, start: number): number {
  let depth = 0;
  BRACKETS.lastIndex = start;
  for (let found = BRACKETS.exec(text); found; found = BRACKETS.exec(text)) {
    if (found[1]) depth++;
    if (found[2] && --depth === 0) return BRACKETS.lastIndex;
  }
  return text.length;
}

/** A chain's commands have lost their quotes, so nothing tells where a secret ends: each is cut at its first. */
function cutLinks(chain: string): string {
  return chain
    .split(' → ')
    .map((link) => link.replace(/(?<=\[redacted\]).+/, '…'))
    .join(' → ');
}
