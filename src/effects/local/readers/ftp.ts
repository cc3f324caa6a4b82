import { fromHome } from '../../../core/paths.ts';
import { inputCode } from '../../code.ts';
import { valuesOf } from '../../programs/arguments.ts';
import type { Step } from '../../step.ts';

const WORD = /"[^"]*"|'[^']*'|\S+/g;

/** sftp and its kin take commands from their input, a batch file or an option. Some send local files, and `!` starts a shell. */
export function readFtp(step: Step): void {
  const { args, program } = step.run;
  const scripts = [
    ...(program === 'sftp' ? [] : valuesOf(args, '-e', '-c', '--command')),
    ...valuesOf(args, program === 'lftp' ? '-f' : '-b').map((file) => step.contents(file)),
    ...inputCode(step),
  ];
  for (const line of scripts.flatMap((script) => script?.text.split(/[;\n]/) ?? [])) {
    const command = line.replace(/^[\s@-]+/, '');
    if (command.startsWith('!')) step.shell({ text: command.slice(1) }, { stdin: null });
    else for (const path of sentBy(command)) send(step, path);
  }
}

function sentBy(command: string): string[] {
  const [verb = '', ...words] = (command.match(WORD) ?? []).map((word) => word.replace(/^(["'])(.*)\1$/, '$2'));
  const paths = words.filter((word) => !word.startsWith('-'));
  if (verb === 'mput') return paths;
  const isUpload =
    verb === 'mirror' ? words.some((word) => /^(-\w*R|--reverse)/.test(word)) : /^((re)?put|send)$/.test(verb);
  return isUpload ? [paths[0] ?? '.'] : [];
}

function send(step: Step, path: string): void {
  const text = fromHome(path, step.scene.locations.home);
  step.file('read', { text, glob: /[*?[]/.test(text) }, { recursive: true, traits: ['sent'] });
}
