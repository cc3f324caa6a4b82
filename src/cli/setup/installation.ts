import { accessSync, constants } from 'node:fs';
import { delimiter, dirname, isAbsolute, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Installation } from '../../claude/hook-entries.ts';
import type { Environment, Site } from '../../core/locations.ts';
import { socketPath } from '../../daemon/address.ts';
import { assignments, type Context } from '../../daemon/context.ts';
import { fullCommand } from '../../daemon/spelling.ts';

/** The folder of the built files, since this module is part of the bundle there. */
const PACKAGE_FOLDER = dirname(fileURLToPath(import.meta.url));

/** The variables from which `locate` gives this site's locations again, leaving out those that change nothing. */
function fixedVariables({ locations, env }: Site): Environment {
  const { home, claude, userPolicy, state } = locations;
  const unless = (value: string, usual: string) => (value === join(home, usual) ? undefined : value);
  return {
    HOME: home,
    CLAUDE_CONFIG_DIR: unless(claude, '.claude'),
    XDG_CONFIG_HOME: unless(dirname(dirname(userPolicy)), '.config'),
    XDG_STATE_HOME: unless(dirname(state), '.local/state'),
    HOOKGATE_ETC: env.HOOKGATE_ETC,
    // A company's own certificates, for webhooks and export.
    NODE_EXTRA_CA_CERTS: env.NODE_EXTRA_CA_CERTS,
  };
}

/** This copy of hookgate, on this machine, for this user. */
export function thisInstallation(site: Site): Installation {
  const folders = ['/usr/bin', ...(site.env.PATH ?? '').split(delimiter).filter(isAbsolute)];
  return {
    packageFolder: PACKAGE_FOLDER,
    node: process.execPath,
    perl: folders.map((folder) => join(folder, 'perl')).find(isExecutable) ?? '',
    socket: socketPath(site.locations.state),
    fixed: assignments(fixedVariables(site)),
  };
}

/** What this installation's entries would send to the daemon from a site. */
export function contextAt(site: Site): Context {
  const socket = socketPath(site.locations.state);
  return { packageFolder: PACKAGE_FOLDER, socket, fixed: fixedVariables(site), env: site.env };
}

/** What to tell a user whose shell cannot find `hookgate`, which every refusal and hint names. */
export function pathAdvice(site: Site): string | undefined {
  const command = fullCommand(PACKAGE_FOLDER, site.env.PATH);
  const link = `\`npm link\` in ${dirname(PACKAGE_FOLDER)}`;
  return command && `\`hookgate\` is not on your PATH. Run ${link}, or type ${command} in its place.`;
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
