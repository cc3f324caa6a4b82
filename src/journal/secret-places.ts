import { PRIVATE_KEY, TOKEN } from '../core/secret-patterns.ts';
import { BY_INPUT, BY_PROGRAM } from './secret-arguments.ts';
import { BY_CALL } from './secret-calls.ts';
import { BY_HEADER, BY_NAME } from './secret-names.ts';
import type { Place } from './secret-syntax.ts';

const BY_FORM = [
  new RegExp(String.raw`()${PRIVATE_KEY}(?:(?:(?!-----BEGIN)[^])*?-----END [A-Z0-9 ]{0,40}-----|[\w\s+/=:,\\-]*)`, 'g'),
  new RegExp(
    String.raw`()(?:${TOKEN}|\b(?:sk-(?=[\w-]{0,40}\d)|[sr]k_test_|gh[pousr]_|xox[a-z]-)[\w-]{16})[\w-]*`,
    'g',
  ),
  /()(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g,
  /(\w:)[^\s"':]{1,200}(?=@(?:tcp|unix)\()/g,
  /(\/bot\d{6,12}:|[?&]code=)[\w%=-]{20,}/g,
];

const IN_URL: Place = {
  hint: /:\/\/|jdbc:/,
  places: [
    // A reason shortens long commands, which can take away the @ that ends a password.
    /(:\/\/[^\s:/@"']{0,200}:)(?!\d{1,5}\/)(?:[^\s"']{1,300}(?=@[\w[$])|[^\s"'…]{1,300}(?=…))/g,
    /(https?:\/\/)[\w.~%-]{16,300}(?=:?@)/g,
    /(\bnats:\/\/)[\w.~%-]{1,300}(?=@)/g,
    /(\bjdbc:oracle:\w{1,9}:\w{1,99}\/)[^\s"']{1,200}(?=@)/g,
    /([?&]appid=|\.(?:infura\.io|alchemy\.com)\/v\d\/)[\w-]{12,}/g,
  ],
};

/** Where secrets stand in a text, in the order of the search. */
export const PLACES: readonly Place[] = [...BY_FORM, IN_URL, BY_HEADER, BY_CALL, BY_NAME, BY_INPUT, BY_PROGRAM];
