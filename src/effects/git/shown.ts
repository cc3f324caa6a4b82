import { isAbsolute, resolve } from 'node:path';
import { isWithin } from '../../core/paths.ts';
import type { Word } from '../../shell/word.ts';
import { hasOption, valuesOf } from '../programs/arguments.ts';
import type { Step } from '../step.ts';
import { fromFolder, type GitCall } from './call.ts';
import { isOnDisk, pathspecWord } from './pathspecs.ts';

const SHOWS_CONTENT = new Set(['show', 'diff', 'blame', 'annotate', 'grep', 'cat-file', 'archive', 'format-patch']);
const SHOWS_PATCHES = new Set(['log', 'whatchanged', 'reflog', 'stash', 'diff-files', 'diff-index', 'diff-tree']);
const PATCH_OPTIONS = [
  '-p',
  '-u',
  '-U',
  '-c',
  '--cc',
  '--patch',
  '--unified',
  '--patch-with-stat',
  '--patch-with-raw',
  '--binary',
  '--check',
  '--dd',
  '--diff-merges',
  '--remerge-diff',
  '--word-diff',
  '--color-words',
  '-L',
];
const SUMMARY_OPTIONS = [
  '--stat',
  '--numstat',
  '--shortstat',
  '--name-only',
  '--name-status',
  '--raw',
  '--summary',
  '--quiet',
  '--no-patch',
  '-s',
];
const SUMMARY_OPTIONS_OF: Readonly<Record<string, readonly string[]>> = {
  grep: ['-l', '-L', '-c', '-q', '--name-only', '--files-with-matches', '--files-without-match', '--count', '--quiet'],
  'cat-file': ['-e', '-s', '-t'],
  'format-patch': [],
  blame: [],
  annotate: [],
};

/** Reports the files that a call shows by name, and says whether it may show any tracked file besides. */
export function showFiles(step: Step, call: GitCall): 'named' | 'any' {
  const { name, args } = call;
  if (!SHOWS_CONTENT.has(name) && !SHOWS_PATCHES.has(name)) return showsChanges(call) ? 'any' : 'named';
  // Only these two take the options of a diff. To the others `-u` means untracked files.
  const makesStash = name === 'stash' && !/^(show|list)$/.test(args.operands[0]?.text ?? '');
  const shows = SHOWS_CONTENT.has(name) || hasOption(args, ...(makesStash ? ['-p', '--patch'] : PATCH_OPTIONS));
  const summarises = hasOption(args, ...(SUMMARY_OPTIONS_OF[name] ?? SUMMARY_OPTIONS));
  const own = name in SUMMARY_OPTIONS_OF;
  const hidden = !shows || (summarises && (own || !hasOption(args, ...PATCH_OPTIONS)));
  const searches = name === 'grep' || hasOption(args, '--no-index');
  const reach = hasOption(args, '--no-index', '--untracked', '--no-exclude-standard') ? [] : ['tracked-only'];
  const [{ world }, cwd] = [step.scene, call.run.cwd ?? '/'];
  const kindOf = ({ text }: Word) => world.kind(resolve(cwd, text));
  // Naming the whole checkout shows no more than naming nothing does.
  const isWhole = ({ text }: Word) => isWithin(call.layout?.root ?? '/', world.realPath(resolve(cwd, text)));
  const isPart = (word: Word) => kindOf(word) === 'folder' && !isWhole(word);
  const read = (word: Word | undefined, namesOnly: boolean) =>
    word &&
    step.file('read', word, {
      recursive: searches ? kindOf(word) !== 'file' : !namesOnly && isPart(word),
      traits: namesOnly ? ['names-only'] : reach,
    });

  const firstPath = name === 'grep' && !hasOption(args, '-e', '-f') ? 1 : 0;
  const named = { paths: [] as (Word | undefined)[], blobs: 0 };
  for (const [at, word] of args.operands.entries()) {
    if (at < firstPath) continue;
    const inRevision = /^(?:(?:[^:{]|\{[^}]*\})+|:\d|):([^/(!^].*)/.exec(word.text)?.[1];
    const isPath = at >= (args.beforeDashes ?? Infinity) || isAbsolute(word.text) || /^\.\.?\//.test(word.text);
    if (isPath || isOnDisk(call, word, step.scene.world)) named.paths.push(pathspecWord(call, word));
    else if (inRevision) {
      // A blob is printed whole, whatever the options say of patches.
      read(pathspecWord(call, { text: inRevision.replace(/^(?!\.\.?\/)/, ':/') }), hidden && name !== 'show');
      named.blobs++;
      // `:2:file` is one side of a conflict, and writing it to the file is how that is resolved.
      if (!/^:\d:/.test(word.text)) step.mark('prints-revision');
    }
  }
  for (const path of named.paths) read(path, hidden);
  // A search of tracked files comes upon no ignored secret, but it does upon files that a rule keeps from being read.
  if (name === 'grep' && !hidden && args.operands.length <= firstPath) read(fromFolder(call, { text: '.' }), false);
  for (const { text } of name === 'log' ? valuesOf(args, '-L') : []) {
    read(fromFolder(call, { text: text.slice(text.lastIndexOf(':') + 1) }), false);
  }
  const isNarrowed =
    named.paths.length > 0
      ? named.paths.every((path) => path && (searches || !isWhole(path)))
      : (named.blobs > 0 && named.blobs === args.operands.length) || hasOption(args, '-L');
  return hidden || isNarrowed ? 'named' : 'any';
}

/** These show patches that no operand narrows. */
function showsChanges({ name, args }: GitCall): boolean {
  const isVerbose = args.options.some((option) => /^(-v|--v.*)$/.test(option.name));
  return (
    name === 'range-diff' ||
    (name === 'status' && isVerbose) ||
    (name === 'rerere' && args.operands[0]?.text === 'diff')
  );
}
