import type { Word } from '../../../shell/word.ts';
import { type Grammar, hasOption, parseArguments, valuesOf } from '../../programs/arguments.ts';
import { hostOf, isRemotePath } from '../../programs/transfers.ts';
import type { Step } from '../../step.ts';

const COMMANDS = ['-I', '-F', '--use-compress-program', '--to-command', '--info-script', '--rsh-command'];
const VALUES = [
  ...COMMANDS,
  '-f',
  '-C',
  '-T',
  '-X',
  '-b',
  '--file',
  '--directory',
  '--files-from',
  '--exclude',
  '--exclude-from',
];
const ADDS = ['-c', '-r', '-u', '--create', '--append', '--update'];
const EXTRACTS = ['-x', '--extract', '--get'];
const GRAMMAR: Grammar = { values: VALUES, fullNames: [...VALUES, ...ADDS, ...EXTRACTS, '--list', '--remove-files'] };
const WHILE_LISTING = /^(-[tvfzjJa]|--(list|verbose|file|gzip|bzip2|xz|zstd|wildcards|exclude))$/;

export function readTar(step: Step): void {
  const { words, env } = step.run;
  const preset = env.TAR_OPTIONS?.text.split(/\s+/).map((text) => ({ text })) ?? [];
  const args = parseArguments([...preset, ...withDashes(words.slice(1))], GRAMMAR);
  const archive = valuesOf(args, '-f', '--file').at(-1) ?? env.TAPE;
  const folder = valuesOf(args, '-C', '--directory').at(-1);
  const inFolder = (word: Word) =>
    folder && word.text[0] !== '/' ? { ...word, text: `${folder.text}/${word.text}` } : word;
  // With no mode in sight it comes from a variable, and may be any.
  const adds = hasOption(args, ...ADDS) || !hasOption(args, ...EXTRACTS, '-t', '--list', '-d', '--diff', '--delete');

  for (const command of valuesOf(args, ...COMMANDS)) step.shell(command);
  for (const action of valuesOf(args, '--checkpoint-action')) {
    if (action.text.startsWith('exec=')) step.shell({ ...action, text: action.text.slice('exec='.length) });
  }
  if (adds) {
    for (const member of args.operands.map(inFolder)) {
      step.file('read', member, { recursive: true, traits: ['copied'] });
      if (hasOption(args, '--remove-files')) step.file('delete', member, { recursive: true, traits: ['moved'] });
    }
  } else if (hasOption(args, ...EXTRACTS)) {
    step.mark('edits');
    step.file('write', folder ?? { text: '.' }, { traits: ['in-place'] });
  } else if (hasOption(args, '-t', '--list') && args.options.every(({ name }) => WHILE_LISTING.test(name))) {
    step.mark('read-only');
  }

  if (!archive || archive.text === '-') return;
  if (isRemotePath(archive) && !hasOption(args, '--force-local')) step.network(hostOf(archive.text), adds);
  else step.file(adds ? 'write' : 'read', archive);
}

/** In the old style, `tar cfC a.tar dir`, the first word's letters take their values from the words that follow. */
function withDashes([first, ...rest]: readonly Word[]): Word[] {
  if (!first || !/^[A-Za-z]+$/.test(first.text)) return first ? [first, ...rest] : [];
  const options = [...first.text].flatMap((letter) => [
    { text: `-${letter}` },
    ...rest.splice(0, VALUES.includes(`-${letter}`) ? 1 : 0),
  ]);
  return [...options, ...rest];
}
