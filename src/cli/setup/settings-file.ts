import { isUtf8 } from 'node:buffer';
import { existsSync, lstatSync, mkdirSync, readFileSync, readlinkSync, realpathSync, rmSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import * as z from 'zod';
import type { Installation } from '../../claude/hook-entries.ts';
import { emptyContainers, installedEntries, withEntries, withoutEntries } from '../../claude/settings-edits.ts';
import type { Site } from '../../core/locations.ts';
import { readStored, writeStored } from '../../core/stored.ts';

const NO_SETTINGS = '{}\n';

/** What cannot be told from a file with the entries in it, and is needed to give back the same bytes. */
const beforeSchema = z.object({ missing: z.boolean(), blank: z.string().optional(), empty: z.array(z.string()) });
const recordSchema = z.object({ version: z.literal(1), files: z.record(z.string(), beforeSchema) });

/** The file that `install` writes to. */
export function settingsFile({ locations, project }: Site, forProject: boolean): string {
  return forProject ? join(project, '.claude/settings.local.json') : join(locations.claude, 'settings.json');
}

/** A file's text with its byte order mark and line ends, for editing. It is empty if there is no such file. */
export function readExactly(file: string): string {
  if (!existsSync(file)) return '';
  const bytes = readFileSync(file);
  if (!isUtf8(bytes)) throw new Error(`${file} is not UTF-8 text. Save it as UTF-8 and try again.`);
  return bytes.toString('utf8');
}

/** Replaces a file in one step, behind any links, keeping its owner and mode. */
export function replaceFile(file: string, text: string): void {
  if (!existsSync(file) && lstatSync(file, { throwIfNoEntry: false })) {
    replaceFile(resolve(realpathSync(dirname(file)), readlinkSync(file)), text);
    return;
  }
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileAtomic.sync(file, text);
}

/** Writes `text` with the entries in it to a settings file. Says whether the file changed. */
export function addEntries(site: Site, file: string, text: string, installation: Installation): boolean {
  const blank = text.trim() === '' ? text : undefined;
  const edited = withEntries(blank === undefined ? text : NO_SETTINGS, installation);
  if (edited === readExactly(file)) return false;
  if (installedEntries(text).length === 0) {
    const missing = !lstatSync(file, { throwIfNoEntry: false });
    const files = { ...recorded(site), [file]: { missing, blank, empty: emptyContainers(text) } };
    try {
      writeStored(recordFile(site), { version: 1, files });
    } catch {
      // The guard works without a state folder, and `uninstall` then leaves equal settings in other bytes.
    }
  }
  replaceFile(file, edited);
  return true;
}

/** Takes the entries out of a settings file. Says whether there were any. */
export function removeEntries(site: Site, file: string): boolean {
  const text = readExactly(file);
  const before = recorded(site)[file];
  const edited = withoutEntries(text, before?.empty ?? []);
  if (edited === text) return false;
  if (edited === NO_SETTINGS && before?.missing && !lstatSync(file).isSymbolicLink()) rmSync(file);
  else replaceFile(file, edited === NO_SETTINGS ? (before?.blank ?? edited) : edited);
  return true;
}

function recordFile(site: Site): string {
  return join(site.locations.state, 'installed.json');
}

function recorded(site: Site) {
  return readStored(recordFile(site), recordSchema)?.files ?? {};
}
