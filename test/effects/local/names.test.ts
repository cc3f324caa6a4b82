import fc from 'fast-check';
import picomatch from 'picomatch';
import { describe, expect, test } from 'vitest';
import { readKnowledge } from '../../../scripts/compile-knowledge.ts';
import { globTest } from '../../../src/core/glob.ts';
import { namedTraits } from '../../../src/effects/local/names.ts';
import { placeSchema } from '../../../src/effects/local/place-schema.ts';
import { isSecretVariable } from '../../../src/effects/local/secrets.ts';

const traitsOf = (path) => [...namedTraits(path.replace('~', '/srv/me'), '/srv/me').keys()];

describe.each(readKnowledge('places', placeSchema))('$is', ({ is, paths, examples }) => {
  test.each(examples.match)('covers %s', (path) => expect(traitsOf(path)).toContain(is));
  test.each(examples.miss)('leaves %s', (path) => expect(traitsOf(path)).not.toContain(is));
  test('can be reached by each of its patterns', () => {
    const filled = paths.map((path) => path.replaceAll('*', 'q').replace(/\/$/, '/q'));
    expect(filled.filter((path) => !traitsOf(path).includes(is))).toEqual([]);
  });
});

test.each(['GITHUB_TOKEN', 'AWS_SECRET_ACCESS_KEY', 'OPENAI_API_KEY', 'PGPASSWORD', 'DB_PASS'])(
  '%s is a secret',
  (name) => expect(isSecretVariable(name)).toBe(true),
);

test.each(['PATH', 'PWD', 'AWS_ACCESS_KEY_ID', 'TOKEN_FILE', 'MAX_TOKENS', 'STRIPE_PUBLISHABLE_KEY', 'KEY'])(
  '%s is no secret',
  (name) => expect(isSecretVariable(name)).toBe(false),
);

test('a glob fits the names that picomatch says it does', () => {
  const text = (...parts) => fc.string({ unit: fc.constantFrom(...parts), minLength: 1, maxLength: 6 });
  const agrees = (glob, name) => globTest(glob)(name) === picomatch.isMatch(name, glob, { posix: true });
  fc.assert(fc.property(text('a', 'b', '*', '?', '[ab]', '[!a]'), text('a', 'b', 'c'), agrees), {
    seed: 3,
    numRuns: 500,
  });
});
