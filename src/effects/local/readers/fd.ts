import { HOLE, type Word } from '../../../shell/word.ts';
import { hasOption, parseArguments, valuesOf } from '../../programs/arguments.ts';
import { programNamed } from '../../programs/table.ts';
import type { Step } from '../../step.ts';

const PLACEHOLDER = /\{[/.]{0,2}\}/g;

/** fd's command is judged on a glob that takes in the files that fd would find. */
export function readFd(step: Step): void {
  const { words } = step.run;
  const at = words.findIndex(({ text }) => /^(-[a-zA-Z]*[xX]|--exec(-batch)?)$/.test(text));
  if (at < 0) return;
  const files = filesFound(words.slice(1, at + 1));
  const given = words.slice(at + 1);
  const command = given.some(({ text }) => text.match(PLACEHOLDER)) ? given : [...given, { text: '{}' }];
  step.start(
    command.flatMap((word) => (word.text === '{}' ? files : [{ ...word, text: word.text.replace(PLACEHOLDER, HOLE) }])),
  );
}

function filesFound(words: readonly Word[]): Word[] {
  const args = parseArguments(words, programNamed('fd'));
  const [pattern, ...roots] = args.operands;
  const name = hasOption(args, '-g', '--glob') ? pattern?.text : globFor(pattern?.text ?? '');
  const endings = valuesOf(args, '-e', '--extension').map(({ text }) => `.${text}`);
  return (roots.length > 0 ? roots : [{ text: '.' }]).flatMap((root) =>
    (endings.length > 0 ? endings : ['']).map((ending) => ({
      text: `${root.text}/${name === undefined ? HOLE : `**/${name}${ending}`}`,
      glob: true,
    })),
  );
}

/** The glob for a regular expression that is plain text between optional anchors. */
function globFor(regex: string): string | undefined {
  if (/^(\.\*?)?$/.test(regex)) return '*';
  const [, start, text, end] = /^(\^?)((?:[\w.-]|\\\.)+)(\$?)$/.exec(regex) ?? [];
  return text && `${start ? '' : '*'}${text.replaceAll('\\', '')}${end ? '' : '*'}`;
}
