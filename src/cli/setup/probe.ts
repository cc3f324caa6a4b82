import { execa } from 'execa';
import { probePayload } from '../../claude/hook-input.ts';
import { readHookOutput } from '../../claude/hook-output.ts';
import type { HookReply } from '../../claude/reply.ts';
import { installedEntries } from '../../claude/settings-edits.ts';
import type { Site } from '../../core/locations.ts';
import { readExactly, settingsFile } from './settings-file.ts';

/** The command that Claude Code runs before each call, from the user's settings or else the project's. */
export function installedGate(site: Site): string | undefined {
  return [false, true]
    .flatMap((forProject) => installedEntries(readExactly(settingsFile(site, forProject))))
    .find(({ event }) => event === 'PreToolUse')?.entry.command;
}

/** Has an installed entry judge a command, as Claude Code would. Nothing is run or recorded. Throws if the entry fails. */
export async function probe(entry: string, command: string, site: Site): Promise<HookReply> {
  const { exitCode, stdout, stderr, shortMessage } = await execa('/bin/sh', ['-c', entry], {
    input: JSON.stringify(probePayload(command, site.project)),
    env: { CLAUDE_PROJECT_DIR: site.project },
    timeout: 60_000,
    reject: false,
  });
  if (exitCode !== 0) throw new Error(stderr || shortMessage);
  const { reply, failure } = readHookOutput('PreToolUse', { exitCode, stdout, stderr });
  if (failure) throw new Error(`the entry ${failure}`);
  return reply;
}
