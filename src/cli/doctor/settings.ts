import { HOOK_EVENTS } from '../../claude/events.ts';
import { settingsFilesAt } from '../../claude/permissions.ts';
import { checkSettings } from '../../claude/settings-check.ts';
import { installedEntries, withEntries } from '../../claude/settings-edits.ts';
import { fromFiles } from '../../core/file-cache.ts';
import type { Site } from '../../core/locations.ts';
import { describeProblem } from '../../core/problem.ts';
import { thisInstallation } from '../setup/installation.ts';
import { readExactly, settingsFile } from '../setup/settings-file.ts';
import { type Finding, note, ok, problem } from './finding.ts';

/** Whether hookgate is in Claude Code's settings, and whether any of the settings files keeps a hook from running. */
export function examineSettings(site: Site): Finding[] {
  const files = new Set(fromFiles((seen) => settingsFilesAt(site, seen))().map(({ file }) => file));
  const problems = [...files].flatMap((file) => checkSettings(file, readExactly(file)));
  const entries = [false, true].flatMap((forProject) => examineEntries(site, forProject));
  return [
    ...(entries.length > 0 ? entries : [problem('hookgate is not installed: run `hookgate install`')]),
    ...problems.map((each) => problem(describeProblem(each))),
  ];
}

function examineEntries(site: Site, forProject: boolean): Finding[] {
  const file = settingsFile(site, forProject);
  const text = readExactly(file);
  const entries = installedEntries(text);
  if (entries.length === 0) return [];
  const mend = `run \`hookgate install${forProject ? ' --project' : ''}\``;
  const missing = HOOK_EVENTS.filter((name) => !entries.some(({ event, narrowed }) => event === name && !narrowed));
  if (missing.length > 0) return [problem(`${file} does not send hookgate every ${missing.join(', ')} event: ${mend}`)];
  const isCurrent =
    checkSettings(file, text).some(({ fatal }) => fatal) || withEntries(text, thisInstallation(site)) === text;
  return [
    ok(`installed in ${file}`),
    ...(isCurrent
      ? []
      : [note(`its entries name another copy of hookgate, Node or folders. To use this one, ${mend}`)]),
  ];
}
