import * as z from 'zod';
import { oneOrMore, shapeFields } from '../effects/programs/schema.ts';

const traits = {
  /** The effect has all of these traits. */
  with: oneOrMore.optional(),
  /** It has none of these. */
  without: oneOrMore.optional(),
};

const kind = z.enum(['run', 'read', 'write', 'delete', 'network', 'destroy', 'push', 'spawn', 'unknown']);

const matcher = z.union([
  z.strictObject({ program: oneOrMore, ...shapeFields, ...traits }),
  z.strictObject({ effect: oneOrMore.pipe(z.array(kind)), ...traits }),
]);

/** An entry of policies/rules/. With no `match`, the rule is raised by code that knows more than one effect. */
export const ruleSchema = z.strictObject({
  id: z.string().regex(/^[a-z]+\.[a-z-]+$/),
  decision: z.enum(['log', 'ask', 'deny']),
  reason: z.string(),
  instead: z.string(),
  match: z.array(matcher).default([]),
  /** Shell commands, run through the judge in the tests' standard project. */
  examples: z.strictObject({ match: z.array(z.string()), miss: z.array(z.string()) }).optional(),
});

export type Rule = z.infer<typeof ruleSchema>;
export type Matcher = Rule['match'][number];
