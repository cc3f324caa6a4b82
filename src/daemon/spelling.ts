import { existsSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import type { HookReply } from '../claude/reply.ts';
import { quote } from '../shell/printing.ts';

/** A command that a message offers: `! hookgate allow`, or one in backticks. */
const OFFERED = /(?:! |`)hookgate ([a-z]+(?: --[a-z]+)?)/;

/** What a user with this PATH has to type in place of `hookgate`, if the name alone finds nothing. */
export function fullCommand(packageFolder: string, path = ''): string | undefined {
  const isOnPath = path.split(delimiter).some((folder) => isAbsolute(folder) && existsSync(join(folder, 'hookgate')));
  return isOnPath ? undefined : quote(join(packageFolder, 'hookgate.js'));
}

/** Adds how to type the command that a reply offers, for a user who installed from a checkout and never linked it. */
export function withFullCommand(reply: HookReply, packageFolder: string, path?: string): HookReply {
  const offered = reply.toUser && OFFERED.exec(reply.toUser)?.[1];
  const command = offered && fullCommand(packageFolder, path);
  if (!command) return reply;
  return { ...reply, toUser: `${reply.toUser}\nhookgate is not on your PATH, so type: ! ${command} ${offered}` };
}
