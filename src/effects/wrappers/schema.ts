import * as z from 'zod';
import { oneOrMore } from '../programs/schema.ts';

/** Options, written on one line with spaces between them. */
const options = z
  .string()
  .transform((line) => line.trim().split(/\s+/))
  .optional();

/** An entry of policies/wrappers/: a program that runs another. The first entry that fits a run is used. */
export const wrapperSchema = z.strictObject({
  program: oneOrMore,
  /** The words that must come first. Options may stand between them. */
  subcommand: oneOrMore.optional(),
  /** The options that take a value, besides those that are named below. */
  values: options,
  /** The options that take none. A read-only wrapper is not approved with an option that is named nowhere. */
  switches: options,
  /** With any of these options nothing is run. */
  unless: options,
  /** Options that give the command another name, by which programs such as git and busybox choose what to do. */
  renames: options,
  /** How many operands stand before the command. */
  skip: z.number().optional(),
  /** The command is what follows `--` or one of these words. Without it there is none, unless `skip` is given. */
  after: options,
  /** `NAME=value` words may stand before the command. */
  assignments: z.boolean().optional(),
  /**
   * What the remaining words are: a program and its arguments (the default), the same with a package for a program
   * (`prisma@5`), a `line` for a shell once joined, `program-or-line` for a line if there is just one word,
   * `lines` with one in each word, `keys` to type into a
   * terminal, or `nothing` that is run.
   */
  takes: z.enum(['package', 'line', 'program-or-line', 'lines', 'keys', 'nothing']).optional(),
  /** Options that turn the remaining words into a line for a shell. */
  lineWith: options,
  /** Options that turn a line back into a program and its arguments. */
  programWith: options,
  /** Options whose value is a line for a shell. */
  code: options,
  /** Options whose value is the program, so that the remaining words are its arguments. */
  entry: options,
  /** Options whose value is the command's working folder, a `NAME=value` for it, or a file that the wrapper writes. */
  folder: options,
  env: options,
  writes: options,
  /** With no command it starts a shell, which reads the input. */
  opensShell: z.boolean().optional(),
  /** The command runs on the host or in the container that the first operand names. */
  remote: z.boolean().optional(),
  /** The wrapper's exit code is not the command's: always, or with these options. */
  detaches: z.union([z.literal(true), options]).optional(),
  /** `read-only` if it does nothing else, `harmless` if an allow rule may look past it as well, and any other traits. */
  is: oneOrMore.optional(),
  /** Commands in which `probe one` is run. A test checks each. */
  examples: z.array(z.string()).default([]),
});

export type Wrapper = Omit<z.infer<typeof wrapperSchema>, 'examples'>;
