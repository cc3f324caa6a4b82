import { HOLE, type Word } from '../shell/word.ts';
import { vetCode } from './code.ts';
import type { Running } from './running.ts';

/**
 * A program whose name is not known is judged as what it most likely is: `$GIT` as git, `$X -rf dir` as rm, and any
 * other as if its variables were empty, which is what `$SUDO rm` is written for.
 */
export function readUnnamedProgram(step: Running, name: Word, isListed: (program: string) => boolean): void {
  const { stdin, words } = step.run;
  const args = words.slice(1);
  vetCode(step, name);
  if (stdin?.from) vetCode(step, stdin);

  const named = name.text === HOLE ? name.variables?.[0]?.toLowerCase().replace(/_(bin|cmd|exe|path)$/, '') : undefined;
  const emptied = name.text.replaceAll(HOLE, '');
  if (named && named !== 'command' && isListed(named)) step.start([{ text: named }, ...args]);
  else if (!emptied && /^-(rf|fr)$/i.test(args[0]?.text ?? '')) step.start([{ text: 'rm' }, ...args]);
  else if (emptied && !emptied.endsWith('/')) step.start([{ text: emptied }, ...args]);
  else if (name.splits && isListed(args[0]?.text ?? '')) step.start(args);
}
