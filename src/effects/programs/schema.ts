import * as z from 'zod';

/** One string or a list of them, read as a list. */
export const oneOrMore = z.union([z.string().transform((one) => [one]), z.array(z.string())]);

const conditions = {
  /** The first operands. In each word `|` separates choices (`\|` is a plain bar) and `*` is a wildcard; `**` is any number of words. */
  subcommand: oneOrMore.optional(),
  /** Any of these options is given. `--name=pattern` also looks at its value. */
  flag: oneOrMore.optional(),
  /** No option is given but these. `[]` means none at all. */
  only: oneOrMore.optional(),
  /** Any operand fits one of these patterns. */
  operand: oneOrMore.optional(),
  /** There are no more operands than this, the subcommand's words included. */
  maxOperands: z.int().optional(),
  /** There are no arguments at all. */
  bare: z.literal(true).optional(),
};

/** A way of calling a program. Every condition that is given must hold, and none of `unless`. */
export const shapeFields = { ...conditions, unless: z.array(z.strictObject(conditions)).optional() };

/**
 * Which words are meant:
 * - `operands`, `first`, `second`, `rest` (all but the first), `last`, `but-last`: operands after the use's subcommand
 * - `input`: the lines of the run's standard input
 * - `-o`: that option's values. `-d=@*`: those that fit, cut to what the last `*` stands for
 * - `of=*`, `@*`: the operands that fit, cut likewise
 * - `.`, `./name`, `~/name`, `/name`: that path itself
 */
const picks = oneOrMore.pipe(
  z.array(z.string().regex(/^(operands|first|second|rest|last|but-last|input|-.+|.+\*|[.~]|[.~]?\/.*)$/)),
);

/** If `to` is a folder, each file lands in it under its own name. */
const transfer = z.strictObject({ from: picks, to: picks });

const use = z.strictObject({
  ...shapeFields,
  /** Traits for the run. `help` says that it only prints its usage: it is read-only, and no other use or rule applies. */
  is: oneOrMore.optional(),
  /** Files whose content may reach the output. `-` is never a file. */
  reads: picks.optional(),
  /** Files that are used and not shown, such as a key or an env file. Their reads have the trait `used`. */
  loads: picks.optional(),
  /** Files of which only names, sizes and the like are seen. Their reads have the trait `names-only`. */
  lists: picks.optional(),
  /** Files whose content goes to another machine. Their reads have the trait `sent`. */
  uploads: picks.optional(),
  /** Files whose content is replaced. */
  writes: picks.optional(),
  /** Files that are changed or added to, but not emptied. Their writes have the trait `in-place`. */
  changes: picks.optional(),
  deletes: picks.optional(),
  /** `host:path` and `scheme://host/path` are on another machine if the entry has `remotePaths`. */
  copies: transfer.optional(),
  moves: transfer.optional(),
  links: transfer.optional(),
  /** The path that is meant when the picks find no word, as `.` for a bare `ls`. A search needs to be recursive for that. */
  otherwise: z.string().optional(),
  /** The files are taken with all that is in them: always, or when one of these options is given. */
  recursive: z.union([z.literal(true), oneOrMore]).optional(),
  /** Traits for the files. */
  as: oneOrMore.optional(),
  /** Words that are handed to a shell. */
  runs: picks.optional(),
  /** Hosts or URLs that are contacted. */
  contacts: picks.optional(),
  /** Hosts or URLs that get the run's input. */
  sendsTo: picks.optional(),
  /** Traits of a `destroy` effect. */
  destroys: oneOrMore.optional(),
});

const entry = z.strictObject({
  program: oneOrMore,
  /** The options that take a value. */
  values: z.array(z.string()).optional(),
  /** Short options whose value counts only when attached: `-i.bak`. */
  attached: z.array(z.string()).optional(),
  singleDash: z.boolean().optional(),
  optionsFirst: z.boolean().optional(),
  /**
   * Long options may be cut short, as with GNU's getopt and Python's argparse. This goes for those that the entry names
   * anywhere. Give a list to add more: ones that only a rule names, or that are the start of a longer one.
   */
  abbreviates: z.union([z.literal(true), z.array(z.string())]).optional(),
  /** No option makes it do more than look. Any other program is `unsafe` with a hole, or a glob that may be an option. */
  harmless: z.boolean().optional(),
  /** Nearly `harmless`: an option may make it read other files. With a hole it is `may-expose` in place of `unsafe`. */
  onlyReads: z.boolean().optional(),
  remotePaths: z.boolean().optional(),
  uses: z.array(use).default([]),
  /** Commands that are approved in the tests' standard project, and ones that are not. */
  examples: z
    .strictObject({ readOnly: z.array(z.string()).default([]), not: z.array(z.string()).default([]) })
    .optional(),
});

/**
 * An entry of policies/programs/: how a program's arguments are split, and what its uses do. All that fit apply.
 * A lone `--help` or `--version` is `help` for every program that has an entry.
 */
export const programSchema = entry.transform(({ abbreviates, ...program }) => {
  const named = JSON.stringify([abbreviates, program.values, program.uses]).match(/(?<=")--[\w-]+/g);
  return { ...program, ...(abbreviates && { fullNames: [...new Set(named)] }) };
});

export type Program = z.infer<typeof programSchema>;
export type Use = z.infer<typeof use>;
export type Shape = z.infer<z.ZodObject<typeof shapeFields>>;
