import picomatch from 'picomatch';

const PARTS = /\[[!^]?(?:\[:\w{1,9}:\]|[^[]){1,64}?\]|./gsu;
const ESCAPED_PARTS = new RegExp(`\\\\.|${PARTS.source}`, 'gsu');

/** A test for one character, or a star. */
type Part = '*' | ((character: string) => boolean);

/**
 * The test for one name against a glob with `*`, `?` and `[…]`. A regular expression would backtrack, so picomatch only
 * gets the character classes, and the time taken is at most the product of the two lengths.
 */
export function globTest(glob: string, { escapes = false } = {}): (name: string) => boolean {
  const parts = (glob.match(escapes ? ESCAPED_PARTS : PARTS) ?? []).map(partOf);
  return (name) => {
    const characters = [...name];
    let [next, star, taken] = [0, -1, 0];
    for (let at = 0; at < characters.length; ) {
      const part = parts[next];
      if (part === '*') [star, taken] = [next++, at];
      else if (part?.(characters[at] ?? '')) [next, at] = [next + 1, at + 1];
      else if (star < 0) return false;
      else [next, at] = [star + 1, ++taken];
    }
    return parts.slice(next).every((part) => part === '*');
  };
}

function partOf(text: string): Part {
  if (text === '*') return '*';
  if (text === '?') return () => true;
  if (text.length > 1 && text.startsWith('[')) {
    // picomatch matches no name that is just a dot.
    const fits = picomatch(`_${text}`, { posix: true });
    return (character) => fits(`_${character}`);
  }
  const literal = text.replace(/^\\(?=.)/s, '');
  return (character) => character === literal;
}
