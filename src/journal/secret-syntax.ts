// The parts from which the patterns for secrets are built.

/**
 * Where a secret stands. Of a pattern's match the first group is kept, and the rest is the secret. A group's places
 * can match only a text in which `hint` is found, which spares most commands most of the searches.
 */
export type Place = RegExp | { readonly hint: RegExp; readonly places: readonly Place[] };

/** A string in a shell or in code. One that is never closed runs to the end, so no search is ever repeated. */
export const STRING = String.raw`\\"[^"]*"?|"(?:[^"\\]|\\[^])*"?|\$?'[^']*'?`;
/** A quote before a space or an operator closes an outer string, as in `grep "token=" file`. */
export const QUOTED = String.raw`(?!\\?["'][\s;&|),])(?:${STRING})\w*`;
const BARE = String.raw`(?:[^\s"'\\;&|)\x60]|\\[^"])+`;
/** One word of a shell, which may be glued together from quoted and bare parts. */
export const VALUE = String.raw`(?:${QUOTED}|${BARE})(?:(?=["']\w)${QUOTED})*`;
/** A word that is no option, redirect or comment. */
export const OPERAND = String.raw`(?![-<>]|\d>|[=#] )${VALUE}`;
/** A word that is passed over on the way to a secret. */
export const WORD = String.raw`(?:"[^"\n]{0,200}"|'[^'\n]{0,200}'|[^\s"';&|<>]{1,200})`;
export const QUOTE = String.raw`\\?["']`;
/** What parts two words of one command. */
export const GAP = String.raw`(?:[ \t]|\\\n){1,40}(?![ \t]|\\\n)`;
/** The rest of one command, as far as an option of it is looked for. */
export const OPTIONS = String.raw`\b(?:[^\n;&|]|(?<=\\)\n){0,300}?\s`;
