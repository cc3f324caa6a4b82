import type { Environment } from '../core/locations.ts';

/** What a hook entry sends along with every payload. */
export interface Context {
  /** The folder of the built files that the entry runs. */
  readonly packageFolder: string;
  readonly socket: string;
  /** The variables that decide where hookgate's files are, as they were at `install`. */
  readonly fixed: Environment;
  /** The client's environment, which a project's settings can add to. */
  readonly env: Environment;
}

export function assignments(variables: Environment): string[] {
  return Object.entries(variables).flatMap(([name, value]) => (value === undefined ? [] : `${name}=${value}`));
}

export function variablesOf(fields: readonly string[]): Environment {
  return Object.fromEntries(
    fields.map((field) => [field.slice(0, field.indexOf('=')), field.slice(field.indexOf('=') + 1)]),
  );
}

export function encodeContext({ packageFolder, socket, fixed, env }: Context): string {
  return [packageFolder, socket, ...assignments(fixed), '', ...assignments(env)].join('\0');
}

export function decodeContext(text: string): Context {
  const [packageFolder = '', socket = '', ...fields] = text.split('\0');
  const gap = fields.indexOf('');
  return { packageFolder, socket, fixed: variablesOf(fields.slice(0, gap)), env: variablesOf(fields.slice(gap + 1)) };
}
