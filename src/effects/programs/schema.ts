import * as z from 'zod';

/** One string or a list of them, read as a list. */
export const oneOrMore = z.union([z.string().transform((one) => [one]), z.array(z.string())]);

const conditions = {
  /** The first operands. In each word `|` separates choices and `*` is a wildcard; `**` is any number of words. */
  subcommand: oneOrMore.optional(),
  /** Any of these options is given. `--name=pattern` also looks at its value. */
  flag: oneOrMore.optional(),
  /** Any operand fits one of these patterns. */
  operand: oneOrMore.optional(),
};

/** A way of calling a program. Every condition that is given must hold, and none of `unless`. */
export const shapeFields = { ...conditions, unless: z.array(z.strictObject(conditions)).optional() };

const use = z.strictObject({
  ...shapeFields,
  /** Traits for the run. */
  is: oneOrMore.optional(),
});

/** An entry of policies/programs/: how a program's arguments are split, and what its uses do. All that fit apply. */
export const programSchema = z.strictObject({
  program: oneOrMore,
  values: z.array(z.string()).optional(),
  singleDash: z.boolean().optional(),
  optionsFirst: z.boolean().optional(),
  uses: z.array(use).default([]),
  examples: z
    .strictObject({ readOnly: z.array(z.string()).default([]), not: z.array(z.string()).default([]) })
    .optional(),
});

export type Program = z.infer<typeof programSchema>;
export type Shape = z.infer<z.ZodObject<typeof shapeFields>>;
