import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The versions of Claude Code that the end-to-end tests run: the newest tested, and the oldest supported. */
export const CLIENTS = { current: '2.1.358', oldest: '2.1.226' } as const;

export function clientFolder(version: string): string {
  return fileURLToPath(new URL(`../.cache/claude-code/${version}`, import.meta.url));
}

/** The client's program, which npm puts in a package named after the platform. Nothing if it is not installed. */
export function clientProgram(version: string): string | undefined {
  const scope = join(clientFolder(version), 'node_modules/@anthropic-ai');
  const packages = existsSync(scope) ? readdirSync(scope).sort() : [];
  return packages.map((name) => join(scope, name, 'claude')).find(existsSync);
}
