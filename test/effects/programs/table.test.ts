import { describe, expect, test } from 'vitest';
import { readKnowledge } from '../../../scripts/compile-knowledge.ts';
import { programSchema } from '../../../src/effects/programs/schema.ts';
import { sandbox } from '../../support/sandbox.ts';

const box = sandbox();
const entries = readKnowledge('programs', programSchema);

test('no program has two entries', () => {
  const names = entries.flatMap(({ program }) => program);
  expect(names.filter((name, at) => names.indexOf(name) !== at)).toEqual([]);
});

describe.each(entries.filter(({ examples }) => examples).map(({ program, examples }) => [program[0], examples]))(
  '%s',
  (_, { readOnly, not }) => {
    test.for(readOnly)('approves %s', async (command) => expect(await box.decision(command)).toBe('allow'));
    test.for(not)('does not approve %s', async (command) => expect(await box.decision(command)).not.toBe('allow'));
  },
);

test.each([
  ['rm --help', 'allow'],
  ['rsync --version', 'allow'],
  ['unheard-of --version', 'none'],
  ['rm -rf ~ --help', 'deny'],
  ['sort -- *.md', 'allow'],
  ['sort ./*.md', 'allow'],
  ['sort *.md', 'none'],
  ['sort "$FLAG" README.md', 'none'],
])('%s gives %s', async (command, decision) => expect(await box.decision(command)).toBe(decision));
