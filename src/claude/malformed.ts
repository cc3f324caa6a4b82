import type * as z from 'zod';

/** What a schema found wrong, on one line: `cwd: expected string, received number`. */
export function describeIssues({ issues }: z.ZodError): string {
  const describe = ({ path, message }: z.core.$ZodIssue) =>
    [path.join('.'), message.replace('Invalid input: ', '')].filter(Boolean).join(': ');
  return issues.map(describe).join('; ');
}
