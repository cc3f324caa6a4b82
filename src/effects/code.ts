import { derive, HOLE, type Input, isKnown, NUL, UNKNOWN, type Word } from '../shell/word.ts';
import type { Run } from './effect.ts';
import { isSecret } from './local/secrets.ts';
import type { Step } from './step.ts';

/** Shells whose language is close enough to bash's to be read as that. */
export const BOURNE_SHELLS = [
  'sh',
  'bash',
  'rbash',
  'dash',
  'ash',
  'hush',
  'zsh',
  'ksh',
  'mksh',
  'oksh',
  'yash',
  'posh',
];
/** Shells whose simple commands look the same, and whose other syntax does not. */
export const OTHER_SHELLS = ['fish', 'csh', 'tcsh', 'nu', 'xonsh', 'elvish', 'pwsh', 'powershell'];

export function isShell(program: string): boolean {
  return BOURNE_SHELLS.includes(program) || OTHER_SHELLS.includes(program);
}

/** The runs that text came from. */
export function producersOf({ from = [] }: Word | Input): readonly Run[] {
  return from as readonly Run[];
}

export const REMOTE_SHELL = 'A shell takes its commands from the network.';

/** Whether text is the output of a shell that was given no code, and so runs whatever arrives on its input. */
export function comesFromOpenShell(input: Input): boolean {
  return producersOf(input).some(
    ({ program, args, stdin }) => isShell(program) && args.operands.length === 0 && !(stdin && isKnown(stdin)),
  );
}

const ALL_UNKNOWN = /^\s*\0[\s\0]*$/;
const REWRITERS = /^(g?(sed|tr|cut|paste)|[gmn]?awk|perl|sd)$/;

/** Whether a run changes text that the command spells out, so that what is spelled is not what comes out. */
function rewritesLiteral({ program, stdin }: Run): boolean {
  return REWRITERS.test(program) && stdin !== undefined && !stdin.file && isKnown(stdin);
}

/** Reports text that is about to run as code, in any language, if it was downloaded, decoded or rewritten or is not known. */
export function vetCode(step: Step, code: Word | Input): void {
  const producers = producersOf(code);
  const downloader = producers.find(({ traits }) => traits.has('downloads'));
  const decoder = producers.find(({ traits }) => traits.has('decodes'));
  const rewriter = ALL_UNKNOWN.test(code.text) && producers.find(rewritesLiteral);
  if ('file' in code && /^\/dev\/(tcp|udp)\//.test(code.file ?? '')) {
    step.unknown('The code comes from a network connection.', ['downloaded-code']);
  } else if (downloader) step.unknown(`The code comes from ${downloader.chain.at(-1)}.`, ['downloaded-code']);
  else if (decoder) step.unknown(`The code comes out of ${decoder.chain.at(-1)}.`, ['decoded-code']);
  else if (rewriter) step.unknown(`The code is rewritten by ${rewriter.chain.at(-1)}.`, ['decoded-code']);
  else if (!isKnown(code)) step.unknown('Part of the code is not known until it runs.');
}

/** A filter runs its lines as commands: as they are, or changed into `line`, which is a hole if it is not known. */
export function runInput(step: Step, isVerbatim: boolean, line = HOLE): void {
  const { stdin = UNKNOWN } = step.run;
  const changed = derive(line, [stdin, { text: '', from: [step.run] }]);
  step.shell(isVerbatim ? stdin : changed, { stdin: null });
}

/** A file's text, to be read as code. That of a secret stays a hole: its values would reach reasons and the journal. */
export function codeIn({ contents, scene }: Step, path: Word): Input | undefined {
  const code = contents(path);
  const isHidden = code?.file && [code.file, scene.world.realPath(code.file)].some((file) => isSecret(file, scene));
  return code && isHidden ? derive(HOLE, [code]) : code;
}

/** Code that is the whole of a file, as in `sh < file` or `eval "$(cat file)"`, with that file's text. */
export function withFileText(step: Step, code: Input): Input {
  const last = producersOf(code).at(-1);
  const operands = last && /^(cat|head|tail)$/.test(last.program) ? last.args.operands : [];
  const paths = code.file
    ? [code.file]
    : operands.map(({ text }) => (text.startsWith('/') ? text : `${last?.cwd}/${text}`));
  const texts = code.text.startsWith(HOLE) ? paths.map((text) => codeIn(step, { text })?.text ?? HOLE) : [];
  const text = texts.length > 0 ? texts.join('') + (code.file ? '' : code.text.slice(1)) : code.text;
  const isPart = texts.length > 0 && !code.file && last?.program !== 'cat';
  return { ...code, text: text.replaceAll(NUL, '') + (isPart ? `\n${HOLE}` : '') };
}

/** What a client is given on its input, if anything, for a list of the places that its commands come from. */
export function inputCode(step: Step): Input[] {
  return step.run.stdin ? [withFileText(step, step.run.stdin)] : [];
}
