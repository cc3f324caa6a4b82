import { type Place, QUOTE, QUOTED } from './secret-syntax.ts';

/** Functions, each with the number of arguments that come before its secret. */
const FUNCTIONS = [
  [String.raw`(?:set_?|make_|check_|hash_?)?password|bcrypt\.(?:hash|compare)(?:Sync|pw)?`, 0],
  [String.raw`auth|login|changeUserPassword|HTTP(?:Basic|Digest)Auth|jwt\.(?:sign|verify|encode|decode)`, 1],
  ['create_(?:super)?user', 2],
] as const;
const ARGUMENT = String.raw`(?:\{[^{}\n]{0,200}\}|[^,(){}\n]{1,99}), {0,3}`;

/** Secrets that are written as a string in a call of a function, in code or in SQL. */
export const BY_CALL: Place = {
  hint: new RegExp(String.raw`\((?<=\b(?:${FUNCTIONS.map(([names]) => names).join('|')})\()`, 'i'),
  places: FUNCTIONS.map(
    ([names, before]) =>
      new RegExp(String.raw`(\b(?:${names})\((?:${ARGUMENT}){${before}}b?)(?=${QUOTE})${QUOTED}`, 'gi'),
  ),
};
