import { basename } from 'node:path';
import { isWithin, shortPath } from '../../core/paths.ts';
import { LIMITS, PastLimit } from '../../shell/limits.ts';
import { HOLE, type Input, UNKNOWN, type Word } from '../../shell/word.ts';
import { codeIn, isShell, OTHER_SHELLS, vetCode } from '../code.ts';
import type { Script } from '../effect.ts';
import { absolute, INPUT, recordUnknown } from '../frame.ts';
import { expandGlob } from '../local/globs.ts';
import type { Handover, Running } from '../running.ts';
import { fileKey } from '../written.ts';

/** How many folders of `PATH` are searched. */
const MOST_FOLDERS = 8;
/** Scripts that came with a tool or a package. They are programs like any other, and not the user's commands. */
const INSTALLED =
  /^\/(usr|opt|etc|nix|bin|sbin|snap|Library|Applications|System)\/|\/(node_modules|\.?venv|site-packages)\/|\/(bin\/activate|gradlew|mvnw)$/;

/**
 * Describes a script for the effects inside it. `text` is the whole file. For one entry of it, `essence` takes from
 * such a text the part that the entry depends on.
 */
export function scriptAt(
  { scene }: Running,
  file: string,
  text: string,
  entry?: string,
  essence = (whole: string): string | undefined => whole,
): Script {
  const isCommitted = () => {
    const committed = scene.world.ask('committedText', file);
    return typeof committed === 'string' && essence(plainText(committed)) === essence(plainText(text));
  };
  return { file, entry, isCommitted };
}

/** A file's text without the BOM and carriage returns that some editors add. */
export function plainText(text: string): string {
  return text.replace(/^\ufeff/, '').replaceAll('\r\n', '\n');
}

/** How a file is named in a chain. */
export function linkTo({ frame, scene }: Running, file: string): string {
  return frame.remote ? file : shortPath(file, scene.project, scene.locations.home);
}

/** Runs a script's code in a new shell. It is followed into itself only once. */
export function runScript(step: Running, code: Input, script: Script, how: Handover): void {
  const running = step.frame.scripts.filter(({ file, entry }) => file === script.file && entry === script.entry);
  if (running.length > 1) step.unknown(`${script.entry ?? basename(script.file)} starts itself.`);
  else withinLimits(step, script, () => step.shell(code, { transparent: true, ...how, script }));
}

/** A committed script that is too much to follow is no sign of anything, and must not hide the commands after it. */
export function withinLimits({ frame }: Running, script: Script, follow: () => void): void {
  const { budget } = frame.analysis;
  const { spent } = budget;
  try {
    follow();
  } catch (error) {
    if (!(error instanceof PastLimit) || !script.isCommitted()) throw error;
    budget.spent = spent + LIMITS.work.most / 3;
    recordUnknown({ ...frame, scripts: [...frame.scripts, script] }, `${basename(script.file)} is too much to follow.`);
  }
}

/** `sh file`. A pattern stands for each file that it matches, since it may have come from a loop over them. */
export function runShellFile(step: Running, path: Word, how: Handover): void {
  const pattern = path.glob && !step.frame.remote ? absolute({ text: path.text }, step.run.cwd) : undefined;
  for (const text of (pattern && expandGlob(pattern, step.scene.world)) || []) runShellFile(step, { text }, how);
  const found = load(step, path);
  if (found?.script) runScript(step, found.code, found.script, { ...how, ...found.how });
  else if (found) step.shell(found.code, { ...how, transparent: true, ...found.how });
}

/** `source file`. */
export function sourceScript(step: Running): void {
  const path = step.run.words.slice(1).find(({ text }) => text !== '--');
  const found = path && load(step, path);
  if (!found || step.frame.scripts.some(({ file }) => file === found.script?.file)) return;
  step.include(found.code, { ...found.how, script: found.script });
}

/** A program that is given by its path may be a script, and then its first line says what runs it. */
export function readProgramFile(step: Running, path: Word): void {
  const original = step.frame.analysis.written.get(fileKey(step.frame, path.text, step.run.cwd))?.after;
  // A copy of a system program, or a link to one, is that program under another name.
  if (original && /^(\/usr)?\/s?bin\/[^/]+$/.test(original) && basename(original) !== step.run.program) {
    step.start([{ text: original }, ...step.run.words.slice(1)], { transparent: true });
    return;
  }
  const code = isInstalled(step, path) ? undefined : (codeIn(step, path) ?? downloadedAs(step, path));
  if (!code) return;
  const shebang = /^\ufeff?#!(.{1,200})/.exec(code.text)?.[1]?.trim().split(/\s+/) ?? [];
  const [interpreter = 'sh', ...flags] = shebang.map((text) => text.replace(/^\/.*\//, ''));
  const command = interpreter === 'env' ? flags.filter((text, at) => at > 0 || text !== '-S') : [interpreter, ...flags];
  const [name = ''] = command;
  if (shebang.length === 0 && !code.from && /[\0\ufffd]/.test(code.text.slice(0, 200))) return;
  if (isShell(name)) {
    const options = command.some((flag) => /^-[a-z]*e/.test(flag)) ? ['errexit'] : [];
    runShellFile(step, path, { args: step.run.words, options, lenient: OTHER_SHELLS.includes(name) });
  } else {
    step.start([...command.map((text) => ({ text })), ...step.run.words], { transparent: true });
  }
}

/** A program may be a script in a folder that the command has put on `PATH`. */
export function searchPath(step: Running, name: string): void {
  const paths = (step.run.env.PATH?.text.split(':', MOST_FOLDERS) ?? []).map((folder) => ({
    text: `${folder || '.'}/${name}`,
  }));
  const found = paths.find((path) => !isInstalled(step, path) && step.contents(path));
  if (found) readProgramFile(step, found);
}

function load(step: Running, path: Word): { code: Input; script?: Script; how: Handover } | undefined {
  const { run } = step;
  if (path.text === '-' || INPUT.test(path.text)) return { code: run.stdin ?? UNKNOWN, how: { stdin: null } };
  const isPipe = path.text.startsWith('/dev/fd/');
  step.file('read', path, { traits: ['used'] });
  if (isInstalled(step, path)) return undefined;
  const code = codeIn(step, path) ?? downloadedAs(step, path);
  if (!code) {
    vetCode(step, { ...path, text: HOLE });
    return undefined;
  }
  const file = absolute(path, run.cwd);
  if (isPipe || !file) return { code, how: {} };
  const text = plainText(code.text);
  return {
    code: { ...code, text, file: undefined },
    script: scriptAt(step, file, code.text),
    how: { file: path.text, linkAt: lineLinks(linkTo(step, file), text) },
  };
}

function isInstalled({ run, frame, scene }: Running, path: Word): boolean {
  const file = absolute(path, run.cwd);
  if (!file || frame.analysis.written.has(fileKey(frame, file))) return false;
  if (isWithin(file, scene.project)) return INSTALLED.test(`.${file.slice(scene.project.length)}`);
  return INSTALLED.test(file) || file.startsWith(`${scene.locations.home}/.`);
}

/** A file that is not there yet, and has the name that an earlier download ends in, is that download. */
function downloadedAs({ earlier }: Running, path: Word): Input | undefined {
  const ending = `/${basename(path.text)}`;
  const run = earlier.findLast(
    (effect) =>
      effect.kind === 'run' &&
      effect.traits.has('downloads') &&
      effect.words.some(({ text }) => text.split('?', 1)[0]?.endsWith(ending)),
  );
  return run?.kind === 'run' ? { text: HOLE, from: [run] } : undefined;
}

/** Names the line at an offset. Commands mostly come in order, so it counts on from the last one. */
function lineLinks(name: string, text: string): (offset: number) => string {
  let [at, line] = [0, 1];
  return (offset) => {
    for (; at < offset; at++) if (text[at] === '\n') line++;
    for (; at > offset; at--) if (text[at - 1] === '\n') line--;
    return `${name}:${line}`;
  };
}
