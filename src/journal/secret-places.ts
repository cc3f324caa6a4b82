import { PRIVATE_KEY, TOKEN } from '../core/secret-patterns.ts';
import { BY_PROGRAM } from './secret-arguments.ts';
import { BY_NAME } from './secret-names.ts';
import type { Place } from './secret-syntax.ts';

const BY_FORM = [
  new RegExp(String.raw`()${PRIVATE_KEY}(?:(?:(?!-----BEGIN)[^])*?-----END [A-Z0-9 ]{0,40}-----|[\w\s+/=:,\\-]*)`, 'g'),
  new RegExp(
    String.raw`()(?:${TOKEN}|\b(?:sk-(?=[\w-]{0,40}\d)|[sr]k_test_|gh[pousr]_|xox[a-z]-)[\w-]{16})[\w-]*`,
    'g',
  ),
  /()(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g,
  // A reason shortens long commands, which can take away the @ that ends a password.
  /(:\/\/[^\s:/@"']{0,200}:)(?!\d{1,5}\/)(?:[^\s"']{1,300}(?=@[\w[$])|[^\s"'…]{1,300}(?=…))/g,
  /(\w:)[^\s"':]{1,200}(?=@(?:tcp|unix)\()/g,
  /(https?:\/\/)[\w.~%-]{16,300}(?=:?@)/g,
  /(\/bot\d{6,12}:|[?&]code=)[\w%=-]{20,}/g,
];

/** Where secrets stand in a text, in the order of the search. */
export const PLACES: readonly Place[] = [...BY_FORM, BY_NAME, BY_PROGRAM];
