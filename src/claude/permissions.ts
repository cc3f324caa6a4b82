import { join } from 'node:path';
import type { Call, PermissionMode } from '../core/call.ts';
import type { Files } from '../core/file-cache.ts';
import type { Site } from '../core/locations.ts';

/** One of Claude Code's settings files. */
interface SettingsFile {
  readonly scope: 'managed' | 'user' | 'project' | 'local';
  readonly file: string;
  /** What a single leading `/` means in its path rules. */
  readonly root: string;
}

/** The settings files whose `permissions` apply at a site, whether or not they exist. */
export function settingsFilesAt({ locations, project }: Site, files: Files): SettingsFile[] {
  const { claude, claudeManaged } = locations;
  const dropIns = join(claudeManaged, 'managed-settings.d');
  const managed = files.isFolder(claudeManaged)
    ? [join(claudeManaged, 'managed-settings.json'), ...files.list(dropIns).map((name) => join(dropIns, name))]
    : [];
  const shared = join(project, '.claude/settings.json');
  const user = join(claude, 'settings.json');
  return [
    ...managed
      .filter((file) => file.endsWith('.json'))
      .map((file) => ({ scope: 'managed' as const, file, root: project })),
    { scope: 'user', file: user, root: claude },
    ...(shared === user ? [] : [{ scope: 'project' as const, file: shared, root: project }]),
    { scope: 'local', file: join(project, '.claude/settings.local.json'), root: project },
  ];
}

const PROTECTED_PATH =
  /\/(\.claude(?!\/worktrees\/)|\.git|\.vscode|\.idea|\.husky|\.mcp\.json|\.claude\.json|\.npmrc|\.gitconfig|\.gitmodules|\.ripgreprc|\.(bash|zsh)rc|\.(bash_|z)?profile|\.zshenv)(\/|$)/;

/** Whether the client would run a call without the prompt that a hook asked for, because the call writes this path. */
export function losesAsk(mode: PermissionMode, written: string): boolean {
  return (mode === 'bypass' || mode === 'auto' || mode === 'plan') && PROTECTED_PATH.test(written);
}

/** Calls whose prompt is the point, so that approving one would answer in the user's place. */
export function needsUser({ tool, input }: Call): boolean {
  return tool === 'AskUserQuestion' || tool === 'ExitPlanMode' || input.dangerouslyDisableSandbox === true;
}
