import { existsSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import type { HookReply } from '../claude/reply.ts';
import { quote } from '../core/quote.ts';

/** A command that a message offers: `! hookgate allow`, or one in backticks. */
const OFFERED = /(! |`)hookgate [a-z]/;

/** What a user with this PATH has to type in place of `hookgate`, if the name alone finds nothing. */
export function fullCommand(packageFolder: string, path = ''): string | undefined {
  const isOnPath = path.split(delimiter).some((folder) => isAbsolute(folder) && existsSync(join(folder, 'hookgate')));
  return isOnPath ? undefined : quote(join(packageFolder, 'hookgate.js'));
}

/**
 * Says where the command is when a reply offers it, for a user who installed from a checkout and never linked it.
 * Its arguments are not repeated, since a message may quote a repository's text.
 */
export function withFullCommand(reply: HookReply, packageFolder: string, path?: string): HookReply {
  const command = reply.toUser && OFFERED.test(reply.toUser) && fullCommand(packageFolder, path);
  if (!command) return reply;
  return { ...reply, toUser: `${reply.toUser}\n\`hookgate\` is not on your PATH, so in its place type ${command}` };
}
