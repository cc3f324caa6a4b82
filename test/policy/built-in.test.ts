import { describe, expect, test } from 'vitest';
import { readKnowledge } from '../../scripts/compile-knowledge.ts';
import { ruleSchema } from '../../src/policy/rule-schema.ts';
import { sandbox } from '../support/sandbox.ts';

const box = sandbox();
const rules = readKnowledge('rules', ruleSchema);

test('no two rules share an id', () => {
  const ids = rules.map(({ id }) => id);
  expect(ids.filter((id, at) => ids.indexOf(id) !== at)).toEqual([]);
});

describe.each(rules.filter(({ examples }) => examples).map((rule) => [rule.id, rule]))('%s', (id, { examples }) => {
  test.each(examples.match)('matches %s', async (command) => {
    expect((await box.judge(command)).rules).toContain(id);
  });
  test.each(examples.miss)('misses %s', async (command) => {
    expect((await box.judge(command)).rules).not.toContain(id);
  });
});
