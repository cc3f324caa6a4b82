import { basename, isAbsolute, resolve } from 'node:path';
import { isWithin } from '../../core/paths.ts';
import { HOLE, type Word } from '../../shell/word.ts';
import type { FileEffect } from '../effect.ts';
import { hasOption, valuesOf } from '../programs/arguments.ts';
import { hostOf } from '../programs/transfers.ts';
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
  '--quiet',
  '--no-patch',
  '-s',
];
const SUMMARY_OPTIONS_OF: Readonly<Record<string, readonly string[]>> = {
  grep: ['-l', '-L', '-c', '-q', '--name-only', '--files-with-matches', '--files-without-match', '--count', '--quiet'],
  'cat-file': ['-e', '-s', '-t'],
  blame: [],
  annotate: [],
};
const CONTACTS = new Set(['clone', 'fetch', 'pull', 'push', 'ls-remote']);

/** Says which files a call shows, stages or rewrites by name, and which hosts it is pointed at. */
export function touchFiles(step: Step, call: GitCall): void {
  const { name, args, folder } = call;
  const checkout = step.file('read', { text: folder ?? HOLE }, { traits: ['names-only', 'checkout'] });
  if (SHOWS_CONTENT.has(name) || SHOWS_PATCHES.has(name)) showFiles(step, call, checkout);
  else if (name === 'add' || name === 'stage') stageFiles(step, call);
  else if (call.run.traits.has('edits')) rewriteFiles(step, call);

  const address = CONTACTS.has(name) && args.operands[0]?.text;
  if (address && /^[\w+]+:\/\/|^[^/@]+@[^/:]+:/.test(address)) step.network(hostOf(address), name === 'push');
}

function showFiles(step: Step, call: GitCall, checkout: readonly FileEffect[]): void {
  const { name, args } = call;
  const shows = SHOWS_CONTENT.has(name) || hasOption(args, ...PATCH_OPTIONS);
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
    }
  }
  for (const path of named.paths) read(path, hidden);
  const isNarrowed =
    named.paths.length > 0
      ? named.paths.every((path) => path && (searches || !isWhole(path)))
      : (named.blobs > 0 && named.blobs === args.operands.length) || hasOption(args, '-L');
  if (!hidden && !isNarrowed) for (const { traits } of checkout) traits.add('any-tracked');
  // A search of tracked files comes upon no ignored secret, but it does upon files that a rule keeps from being read.
  if (name === 'grep' && !hidden && args.operands.length <= firstPath) read(fromFolder(call, { text: '.' }), false);
  for (const { text } of name === 'log' ? valuesOf(args, '-L') : []) {
    read(fromFolder(call, { text: text.slice(text.lastIndexOf(':') + 1) }), false);
  }
}

function stageFiles(step: Step, call: GitCall): void {
  if (call.run.traits.has('read-only')) return;
  for (const word of call.args.operands) {
    const path = pathspecWord(call, word);
    // Without --force, a wildcard passes over what is ignored.
    if (!path || (path.glob && !hasOption(call.args, '-f', '--force'))) continue;
    const staged = step.file('read', path, { traits: ['names-only'] });
    if (staged.some(({ traits }) => traits.has('secret'))) step.mark('stages-secret');
  }
}

/** These writes are for the rules about places. What they would lose is for git's own rules to judge. */
function rewriteFiles(step: Step, call: GitCall): void {
  const { name, args } = call;
  const write = (word: Word | undefined) => word && step.file('write', word, { traits: ['in-place', 'by-tool'] });
  const removed = name === 'rm' ? args.operands : name === 'mv' ? args.operands.slice(0, -1) : [];
  for (const word of removed.flatMap((each) => pathspecWord(call, each) ?? [])) {
    // Only tracked files go, and the repository that holds them stays.
    for (const { traits } of step.file('delete', word, { recursive: true, traits: ['by-tool'] })) {
      for (const trait of ['whole-project', 'repository']) traits.delete(trait);
    }
  }
  if (name === 'mv' || name === 'restore' || name === 'checkout') {
    const isPath = (word: Word, at: number) =>
      name !== 'checkout' || at >= (args.beforeDashes ?? 1) || isOnDisk(call, word, step.scene.world);
    for (const word of args.operands.filter(isPath)) write(pathspecWord(call, word));
  }
  const [source, target] = args.operands;
  if (
    name === 'mv' &&
    source &&
    target &&
    step.scene.world.kind(resolve(call.folder ?? '/', target.text)) === 'folder'
  ) {
    write(fromFolder(call, { text: `${target.text}/${basename(source.text)}` }));
  }
  if (name === 'apply' || name === 'am') {
    const patches = source ? args.operands.map((word) => step.contents(fromFolder(call, word))) : [call.run.stdin];
    const names = patches.flatMap((patch) => [...(patch?.text.matchAll(/^(?:\+\+\+ b|--- a)\/([^\t\r\n]+)/gm) ?? [])]);
    for (const path of new Set(names.map(([, path]) => path))) write(pathspecWord(call, { text: `:/${path}` }));
  }
}
