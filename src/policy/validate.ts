import * as z from 'zod';
import { didYouMean } from '../core/suggestion.ts';
import type { Path } from './document.ts';

/** A part of a file that does not fit its schema. */
interface Flaw {
  readonly path: Path;
  readonly message: string;
}

const KINDS: Record<string, string> = {
  array: 'a list',
  object: 'a mapping',
  record: 'a mapping',
  string: 'text',
  int: 'a whole number',
  number: 'a number',
  boolean: 'true or false',
};

/** Checks a value against a schema. Each flaw is reported and its part left out, so that the rest still counts. */
export function validate<Value>(given: unknown, schema: z.ZodType<Value>): { value: Value; flaws: Flaw[] } {
  const flaws: Flaw[] = [];
  let value = withoutBlanks(given ?? {});
  const dropped = new Set<string>();
  for (;;) {
    const result = schema.safeParse(value, { reportInput: true });
    if (result.success) return { value: result.data, flaws };
    const found = result.error.issues.flatMap((issue) => flawsOf(issue, [], schema));
    // Later rounds only find the gaps that leaving parts out has made.
    if (flaws.length === 0) flaws.push(...found);
    dropped.clear();
    for (const { path } of found) dropped.add(JSON.stringify(reachable(value, path)));
    value = without(value, [], dropped) ?? {};
  }
}

function flawsOf(issue: z.core.$ZodIssue, above: Path, schema: z.ZodType): Flaw[] {
  const path = [...above, ...issue.path];
  const where = path.filter((key) => typeof key === 'string').join('.') || 'the file';
  const flaw = (message: string) => [{ path, message }];
  switch (issue.code) {
    case 'unrecognized_keys':
      return issue.keys.map((key) => ({
        path: [...path, key],
        message: `"${key}" is not a key of ${path.length > 0 ? where : 'a policy'}.${didYouMean(key, keysAt(schema, path))}`,
      }));
    case 'invalid_union': {
      const branches = issue.errors.map((issues) =>
        issues.map((each) => ({ input: issue.input, ...each }) as z.core.$ZodIssue),
      );
      const ofRightType = branches.filter(
        (issues) => !issues.some((each) => each.path.length === 0 && isOtherType(each)),
      );
      const [closest] = ofRightType.sort((a, b) => a.length - b.length);
      if (!closest) return flaw(`${JSON.stringify(issue.input)} is not a valid entry of ${where}.`);
      return closest.flatMap((each) => flawsOf(each, path, schema));
    }
    case 'invalid_value': {
      const choices = issue.values.map(String);
      const given = JSON.stringify(issue.input) ?? 'missing';
      return flaw(
        `${where} must be one of ${choices.join(', ')}, and is ${given}.${didYouMean(String(issue.input), choices)}`,
      );
    }
    case 'invalid_type':
      if (issue.input === undefined) return flaw(`${where} is missing.`);
      // A repository can link its policy to any file, so a file that is no policy at all is not quoted.
      if (path.length === 0) return flaw('the file must be a mapping.');
      return flaw(
        `${where} must be ${KINDS[issue.expected] ?? issue.expected}, and is ${JSON.stringify(issue.input).slice(0, 60)}.`,
      );
    default:
      return flaw(`${where}: ${issue.message}`);
  }
}

function isOtherType({ code, input }: z.core.$ZodIssue): boolean {
  return code === 'invalid_type' || (code === 'invalid_value' && typeof input === 'object');
}

/** The keys that a schema knows at a path. */
function keysAt(schema: z.core.$ZodType | undefined, path: Path): string[] {
  if (schema instanceof z.ZodOptional) return keysAt(schema.unwrap(), path);
  if (schema instanceof z.ZodUnion) return schema.options.flatMap((option) => keysAt(option, path));
  if (schema instanceof z.ZodArray) return keysAt(schema.element, path.slice(1));
  if (schema instanceof z.ZodRecord) return keysAt(schema.valueType, path.slice(1));
  if (!(schema instanceof z.ZodObject)) return [];
  return path.length > 0 ? keysAt(schema.shape[String(path[0])], path.slice(1)) : Object.keys(schema.shape);
}

/** A key with nothing after it, as when all its entries are commented out, is no key. */
function withoutBlanks(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutBlanks);
  if (typeof value !== 'object' || value === null) return value;
  const entries = Object.entries(value).filter(([, each]) => each !== null);
  return Object.fromEntries(entries.map(([key, each]) => [key, withoutBlanks(each)]));
}

/** As much of a path as exists: where a key is missing, the part that lacks it goes. */
function reachable(value: unknown, [key, ...rest]: Path): Path {
  if (key === undefined || typeof value !== 'object' || value === null || !Object.hasOwn(value, key)) return [];
  return [key, ...reachable(Reflect.get(value, key), rest)];
}

function without(value: unknown, path: Path, dropped: ReadonlySet<string>): unknown {
  if (dropped.has(JSON.stringify(path))) return undefined;
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value))
    return value.map((each, at) => without(each, [...path, at], dropped)).filter((each) => each !== undefined);
  const entries = Object.entries(value).map(([key, each]) => [key, without(each, [...path, key], dropped)]);
  return Object.fromEntries(entries.filter(([, each]) => each !== undefined));
}
